package powerlog

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/keyrace/keyrace/internal/base/lazy"
)

// A track is one domain's figures: the sum of a column for each socket. They are
// in watts, in joules, or in amperes, to be multiplied by a voltage.
type track struct {
	domain  Domain
	columns []*column
	// volts and powerFactor, if not nil, are the columns that go with a current.
	volts, powerFactor *column
	meaning            meaning
	counter            energyCounter
}

// A meaning says what stretch of time a row's figure stands for.
type meaning int

const (
	reading      meaning = iota // the power at the row's time
	meanPower                   // the mean power since the row before
	rowEnergy                   // the energy since the row before
	runningTotal                // the energy since some earlier time
)

var (
	// notConsumption matches the bases of columns that are not what the machine draws.
	notConsumption = lazy.Regexp(`apparent|reactive|factor|limit|max|peak|^min|min$|rated|tdp|cap$|capacity|remaining|per$|ops$|gpu`)
	// powerFactorName matches that of the share of volts times amperes that is power.
	powerFactorName = lazy.Regexp(`^(pf|powerfactor|cosphi|cosφ)$`)
)

// isUsable reports whether the column's unit is one that joules can come from.
func (c *column) isUsable() bool {
	return c.unit.of == power || c.unit.of == energy || c.unit.of == current
}

// findTracks takes the user's column, else those of a known tool, else the only
// one that can be meant.
func (t *table) findTracks() error {
	if t.Column != "" {
		c, err := t.pick("--column", t.Column)
		if err != nil {
			return err
		}
		return t.useColumn(c)
	}
	for _, domain := range Domains {
		if columns := t.where(func(c *column) bool { return c.domain == domain }); columns != nil {
			t.tracks = append(t.tracks, &track{domain: domain, columns: columns})
		}
	}
	if t.tracks != nil && t.Unit != "" {
		return errors.New("--unit needs --column here, since the log's own columns have their units")
	}
	if t.tracks != nil {
		return nil
	}
	found := t.likelyColumns()
	switch {
	case len(found) == 1 && t.tool == toolCSV:
		return t.useColumn(found[0])
	case len(found) > 1:
		return fmt.Errorf("several columns may be the one to add up; choose with --column: %s", list(found))
	case t.times == nil || len(t.header) < 2:
		return errUnknown
	}
	return fmt.Errorf("no column is known to be the machine's power, energy or current; choose one with --column: %s", list(t.columns))
}

// likelyColumns returns the columns of power, or else of energy, or else of current.
func (t *table) likelyColumns() []*column {
	for _, q := range []quantity{power, energy, current} {
		plain := t.plain(q)
		if len(plain) > 0 && !slices.ContainsFunc(plain, func(c *column) bool { return c.unit.of == unknown }) {
			return plain
		}
		found := t.where(func(c *column) bool {
			return slices.Contains(plain, c) || c.unit.of == q && !notConsumption().MatchString(c.base)
		})
		if found != nil {
			return found
		}
	}
	return nil
}

// useColumn makes a column the only track, if its unit is known.
func (t *table) useColumn(c *column) error {
	k := &track{domain: cmp.Or(c.domain, System), columns: []*column{c}}
	isNamedPower := plainNames[power]().MatchString(c.base) || strings.HasSuffix(c.base, "power")
	switch {
	case t.Unit != "":
		c.unit = unitOf(t.Unit)
	case c.unit.of == unknown && isNamedPower:
		c.unit, t.assumesWatts = unit{power, 1}, true
	case !c.isUsable():
		return fmt.Errorf("the column %s is not known to be in a unit of power, energy or current; "+
			"choose another with --column, or give its unit with --unit, such as --unit mW", list(k.columns))
	}
	if c.unit.of == current && t.Volts == 0 {
		volts := t.voltagesOf(c)
		if len(volts) != 1 {
			return fmt.Errorf("the column %s is a current, and no one column is its voltage; give that with --volts", list(k.columns))
		}
		k.volts = volts[0]
		k.volts.unit = cmp.Or(k.volts.unit, unit{voltage, 1})
	}
	if factors := t.named(powerFactorName()); len(factors) == 1 && t.PowerFactor == 0 {
		k.powerFactor = factors[0]
	}
	t.tracks = []*track{k}
	return nil
}

// voltagesOf returns the columns that may be the voltage of a current: those named
// alike, as "Main Voltage" is for "Main Current", or else those with a plain name.
func (t *table) voltagesOf(amperes *column) []*column {
	rail := strings.Replace(amperes.base, "current", "", 1)
	alike := t.where(func(c *column) bool {
		return c.unit.of == voltage && strings.Replace(c.base, "voltage", "", 1) == rail
	})
	if alike != nil {
		return alike
	}
	return t.plain(voltage)
}

// figure returns the track's watts or joules in a row. ok is false if it has none.
func (k *track) figure(t *table, cells []string) (sum float64, ok bool, err error) {
	for _, c := range k.columns {
		x, ok, err := c.value(t, cells)
		if !ok {
			return 0, false, err
		}
		sum += x
	}
	if k.columns[0].unit.of != current {
		return sum, true, nil
	}
	perAmpere, ok, err := k.wattsPerAmpere(t, cells)
	return sum * perAmpere, ok, err
}

// wattsPerAmpere returns a row's voltage times its power factor.
func (k *track) wattsPerAmpere(t *table, cells []string) (watts float64, ok bool, err error) {
	const lowestMains = 90 // volts
	volts := t.Volts
	if k.volts != nil {
		volts, ok, err = k.volts.value(t, cells)
		if !ok {
			return 0, false, err
		}
	}
	switch {
	case k.powerFactor != nil:
		factor, ok, err := k.powerFactor.value(t, cells)
		if factor > 1 {
			return 0, false, fmt.Errorf("the power factor is %g, and cannot be over 1; give it with --power-factor", factor)
		}
		return volts * factor, ok, err
	case t.PowerFactor > 0:
		return volts * t.PowerFactor, true, nil
	case volts >= lowestMains:
		return 0, false, fmt.Errorf("%g V looks like mains, where volts times amperes is only apparent power; "+
			"give the power factor with --power-factor, which is 1 for direct current", volts)
	}
	return volts, true, nil
}

// sample turns a row's figure into power. The row before was at the time before.
// ok is false if a running total has taken no step.
func (k *track) sample(figure, before, now float64) (s sample, ok bool) {
	switch k.meaning {
	case runningTotal:
		return k.counter.step(counterValue{joules: figure, time: now})
	case rowEnergy:
		return sample{start: before, end: now, watts: figure / (now - before)}, true
	}
	return sample{start: before, end: now, watts: figure, isReading: k.meaning == reading}, true
}
