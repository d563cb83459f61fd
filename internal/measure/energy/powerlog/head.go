package powerlog

import (
	"fmt"
	"math"
	"slices"

	"github.com/keyrace/keyrace/internal/base/lazy"
)

// The head of a table is its first rows. They are looked at before any is added
// up, to settle what the header leaves open, or to refuse the log.
const headRows = 1000

func (t *table) readHead() {
	for _, line := range t.lines.peek(headRows) {
		if cells, closed := t.cells(line); closed && t.isTimed(cells) {
			t.head = append(t.head, cells)
		}
	}
	t.mark = commonMark(t.head, t.columns)
}

// headValues returns a column's figures in the head.
func (t *table) headValues(c *column) (values []float64, err error) {
	for _, cells := range t.head {
		x, ok, err := c.value(t, cells)
		if err != nil {
			return nil, err
		}
		if ok {
			values = append(values, x)
		}
	}
	return values, nil
}

var deviceName = lazy.Regexp(`(^|device|gpu|sensor|meter|bus|entity)(id|name|index|uuid)$|` +
	`^(device|gpu|card|sensor|meter|channel|ch|rail|socket|package|cpu|domain|zone|host|hostname|node|serial|outlet|port|metric)$`)

// findDevices looks for a column that shows the rows to be of several devices in
// turn. If Device is one of them, the head keeps only its rows.
func (t *table) findDevices() {
	for _, c := range t.columns {
		var cells, names []string
		for _, row := range t.head {
			cells = append(cells, c.cell(row))
			if len(names) <= maxDevices && !slices.Contains(names, c.cell(row)) {
				names = append(names, c.cell(row))
			}
		}
		if len(names) < 2 || len(names) > maxDevices || !t.tellsDevices(c, cells, len(names)) {
			continue
		}
		if slices.Contains(names, t.Device) && t.Device != "" {
			t.device, t.devices = c, nil
			t.head = slices.DeleteFunc(t.head, func(row []string) bool { return c.cell(row) != t.Device })
			return
		}
		if t.device == nil {
			t.device, t.devices = c, names
		}
	}
}

const maxDevices = 256

// tellsDevices reports whether a column's cells, of which count differ, name devices.
func (t *table) tellsDevices(c *column, cells []string, count int) bool {
	if len(cells) < 2*count || c.unit.of != unknown || slices.Contains(t.times, c) || t.holdsUnits(c) {
		return false
	}
	isFraction := func(cell string) bool { return numeral().MatchString(cell) && !allDigits(cell) }
	if slices.ContainsFunc(cells, isFraction) {
		return false
	}
	if deviceName().MatchString(c.base) {
		return len(slices.Compact(slices.Clone(cells))) > len(cells)/2
	}
	repeats := !slices.Contains(cells, "") && slices.Equal(cells[count:], cells[:len(cells)-count])
	if !allDigits(cells[0]) {
		return repeats
	}
	// Numbers that repeat may be figures or a digital input, but not if they count
	// from 0 or 1 and share their times.
	return repeats && parseDigits(cells[0]) <= 1 && t.times != nil && t.times[0].cell(t.head[0]) == t.times[0].cell(t.head[1])
}

// checkDevices refuses rows of several devices, which would be averaged as one.
func (t *table) checkDevices() error {
	switch {
	case t.devices != nil:
		var names []string
		for _, name := range t.devices {
			names = append(names, fmt.Sprintf("%.40q", name))
		}
		return fmt.Errorf("the rows are of several devices, with %s in the column %.40q; choose one with --device",
			abridge(names, 8), t.device.name)
	case t.Device != "" && t.device == nil:
		return fmt.Errorf("no column has the device %.40q in turn with others; leave out --device", t.Device)
	}
	return nil
}

// settleMeaning finds what stretch of time a track's figures stand for.
func (t *table) settleMeaning(k *track) error {
	c := k.columns[0]
	values, err := t.headValues(c)
	if err != nil || values == nil {
		return nil //nolint:nilerr // The fault is met again in its row, whose line is then known.
	}
	switch {
	case c.unit.of == energy:
		k.meaning, err = t.energyMeaning(c, values)
		return err
	case t.assumesWatts && median(values) > t.mostAssumedWatts(c):
		return fmt.Errorf("the column %.40q has no unit, and %g is a lot for watts; give the unit with --unit, such as --unit mW",
			c.name, median(values))
	case t.tool == toolGadget:
		k.meaning = meanPower
	case t.tool == toolCSV:
		return t.compareWithTotal(k)
	}
	return nil
}

// mostAssumedWatts returns the most that a column of power with no unit is believed to
// read in watts. It is less for a P, which may be a pressure in hPa, and beside a
// current, since sensors that give both often count in mA and mW.
func (t *table) mostAssumedWatts(c *column) float64 {
	const mostIfInDoubt = 500
	if c.base == "p" || t.plain(current) != nil {
		return mostIfInDoubt
	}
	return highWatts
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// compareWithTotal holds the power against the meter's own running total, if the
// log has one. The total shows whether the rows are means or readings, and gives
// away a wrong unit.
func (t *table) compareWithTotal(k *track) error {
	totals := t.plain(energy)
	if len(totals) != 1 {
		return nil
	}
	total := totals[0]
	var asMeans, asReadings, counted float64
	var lastWatts, lastJoules float64
	rises := 0
	clock := newAxis(t)
	for i, cells := range t.head {
		watts, hasPower, _ := k.figure(t, cells)
		joules, hasTotal, _ := total.value(t, cells)
		before, now, err := clock.advance(cells)
		if !hasPower || !hasTotal || err != nil || i > 0 && joules < lastJoules {
			break
		}
		if i > 0 {
			asMeans += watts * (now - before)
			asReadings += (lastWatts + watts) / 2 * (now - before)
			counted += joules - lastJoules
		}
		if i > 0 && joules > lastJoules {
			rises++
		}
		lastWatts, lastJoules = watts, joules
	}
	// A total that has risen only a few times is too coarse to contradict the power.
	const enoughRises = 10
	isContradicted := rises >= enoughRises && math.Abs(asReadings-counted) > counted/4
	switch miss := math.Abs(asMeans - counted); {
	case miss < counted/100 && miss < math.Abs(asReadings-counted):
		k.meaning = meanPower
	case isContradicted && total.unit.of == energy && t.Column == "":
		return fmt.Errorf("over the first rows, the power adds up to %.4g J but the meter's total to %.4g J; choose with --column: %s",
			asReadings, counted, list([]*column{k.columns[0], total}))
	}
	return nil
}
