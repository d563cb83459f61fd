package powerlog

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A track is one domain's figures: the sum of a column for each socket. They are
// in watts, in joules, or in amperes, to be multiplied by a voltage.
type track struct {
	domain  Domain
	columns []*column
	// factors are the columns of voltage and power factor that go with a current.
	factors []*column
	meaning meaning

	// The last row with a figure had lastFigure at lastTime.
	lastFigure, lastTime float64
	started              bool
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
	// notUse matches the bases of columns that are not what the machine draws.
	notUse = regexp.MustCompile(`apparent|reactive|factor|limit|max|peak|^min|min$|rated|tdp|cap$|capacity|remaining|per$|ops$|gpu`)
	// powerFactorName matches that of the share of volts times amperes that is power.
	powerFactorName = regexp.MustCompile(`^(pf|powerfactor)$`)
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
	} else if t.tracks != nil {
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
			return slices.Contains(plain, c) || c.unit.of == q && !notUse.MatchString(c.base)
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
	isNamedPower := plainNames[power].MatchString(c.base) || strings.HasSuffix(c.base, "power")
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
		volts := t.plain(voltage)
		if len(volts) != 1 {
			return fmt.Errorf("the column %s is a current, and no one column is its voltage; give that with --volts", list(k.columns))
		}
		volts[0].unit = cmp.Or(volts[0].unit, unit{voltage, 1})
		k.factors = append(volts, t.named(powerFactorName)...)
	}
	t.tracks = []*track{k}
	return nil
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
	for _, c := range k.factors {
		x, ok, err := c.value(t, cells)
		if !ok {
			return 0, false, err
		}
		sum *= x
	}
	if k.columns[0].unit.of == current && k.factors == nil {
		sum *= t.Volts
	}
	return sum, true, nil
}

// sample turns a row's figure into power. The row before was at the time before.
// ok is false for the first row of a running total.
func (k *track) sample(figure, before, now float64) (s sample, ok bool) {
	s = sample{start: before, end: now, watts: figure, isReading: k.meaning == reading}
	switch k.meaning {
	case rowEnergy:
		s.watts = figure / (now - before)
	case runningTotal:
		s.start, s.watts = k.lastTime, (figure-k.lastFigure)/(now-k.lastTime)
	}
	ok = k.started || k.meaning != runningTotal
	if !k.started || now > k.lastTime {
		k.started, k.lastFigure, k.lastTime = true, figure, now
	}
	return s, ok
}
