package powerlog

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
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

var deviceName = regexp.MustCompile(`(^|device|gpu|sensor|meter|bus|entity)(id|name|index|uuid)$|` +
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
	if len(cells) < 2*count || c.unit.of != unknown || slices.Contains(t.times, c) {
		return false
	}
	isFraction := func(cell string) bool { return numeral.MatchString(cell) && !allDigits(cell) }
	if slices.ContainsFunc(cells, isFraction) {
		return false
	}
	if deviceName.MatchString(c.base) {
		return len(slices.Compact(slices.Clone(cells))) > len(cells)/2
	}
	return !allDigits(cells[0]) && !slices.Contains(cells, "") && slices.Equal(cells[count:], cells[:len(cells)-count])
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
	case t.assumesWatts && median(values) > highWatts:
		return fmt.Errorf("the column %.40q has no unit, and %g is a lot for watts; give the unit with --unit, such as --unit mW",
			c.name, median(values))
	case t.tool == toolGadget:
		k.meaning = meanPower
	case t.tool == toolCSV:
		return t.compareWithTotal(k)
	}
	return nil
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// energyMeaning tells a running total from the energy of each row. A total rises
// in most rows, and falls only when it wraps. The other goes up and down.
func (t *table) energyMeaning(c *column, values []float64) (meaning, error) {
	var rises, falls, wraps int
	for i := 1; i < len(values); i++ {
		switch {
		case values[i] > values[i-1]:
			rises++
		case values[i] < values[i-1]/2:
			wraps++
		case values[i] < values[i-1]:
			falls++
		}
	}
	steps := len(values) - 1
	switch {
	case t.Counts == perRow:
		return rowEnergy, nil
	case t.Counts == running || t.tool == toolEnergiBridge || strings.Contains(c.base, "cumul"):
		return runningTotal, nil
	case strings.Contains(c.base, "delta") || strings.Contains(c.base, "interval"):
		return rowEnergy, nil
	case falls == 0 && rises >= 2 && 4*rises >= 3*steps:
		return runningTotal, nil
	case falls > 0 && 4*falls >= steps:
		return rowEnergy, nil
	}
	return 0, fmt.Errorf("the column %.40q may be a running total or the energy of each row; say which with --counts %s or --counts %s",
		c.name, running, perRow)
}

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
