package powerlog

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/keyrace/keyrace/internal/base/lazy"
)

// A column is one of a table's, with what the log says about it.
type column struct {
	index int
	// name is as in the header, and base is that without the unit, normalized.
	name, base string
	// unit is of no quantity if the log gives none that is known.
	unit unit
	// unitColumn, if not nil, gives the unit row by row.
	unitColumn *column
	// domain is empty unless the name is one that a known tool gives.
	domain Domain
	// mark is the decimal mark that cells have been read with, or zero.
	mark byte
}

// These match a column's base.
var (
	dateName  = lazy.Regexp(`^(date|day|datum)$`)
	unitName  = lazy.Regexp(`(units?|unitofmeasure(ment)?|uom|einheit)$`)
	valueName = lazy.Regexp(`^(value|reading|state|wert)$`)
	// sensorPath is what Open Hardware Monitor writes above each name.
	sensorPath = lazy.Regexp(`(?i)^/(.+)/([a-z]+)/\d+$`)
)

func (t *table) nameColumns() {
	for i, name := range t.header {
		if !utf8.ValidString(name) {
			// Windows code pages agree on µ, and no other letter of theirs is in a unit.
			name, _ = charmap.Windows1252.NewDecoder().String(name)
		}
		c := &column{index: i, name: name}
		c.base, c.unit = splitUnit(name)
		t.columns = append(t.columns, c)
	}
}

// where returns the columns that pass a test.
func (t *table) where(test func(*column) bool) (found []*column) {
	for _, c := range t.columns {
		if test(c) {
			found = append(found, c)
		}
	}
	return found
}

func (t *table) named(name *regexp.Regexp) []*column {
	return t.where(func(c *column) bool { return name.MatchString(c.base) })
}

// plain returns the columns that have a quantity's plain name, or only its unit.
func (t *table) plain(q quantity) []*column {
	return t.where(func(c *column) bool {
		if c.unit.of == q && c.base == "" {
			return true
		}
		return plainNames[q]().MatchString(c.base) && (c.unit.of == q || c.unit.of == unknown)
	})
}

// pick returns the one column that a flag names: by its number, or by its name
// with or without the unit.
func (t *table) pick(flag, name string) (*column, error) {
	var found []*column
	number, err := strconv.Atoi(name)
	if err == nil {
		found = t.where(func(c *column) bool { return c.index+1 == number })
	} else {
		found = t.where(func(c *column) bool { return normalize(c.name) == normalize(name) })
		if found == nil {
			found = t.where(func(c *column) bool { return c.base == normalize(name) })
		}
	}
	switch len(found) {
	case 0:
		return nil, fmt.Errorf("there is no column %.40q; give %s one of %s", name, flag, list(t.columns))
	case 1:
		return found[0], nil
	}
	return nil, fmt.Errorf("several columns are named %.40q; give %s the number of one: %s", name, flag, list(found))
}

// list returns the numbers and names of columns.
func list(columns []*column) string {
	var names []string
	for _, c := range columns {
		if c.name != "" {
			names = append(names, fmt.Sprintf("%d %.60q", c.index+1, c.name))
		}
	}
	return abridge(names, 30)
}

// abridge joins the first items of a list, and counts the others.
func abridge(items []string, most int) string {
	if len(items) <= most {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), len(items)-most)
}

// findColumns reads the header. Its error is errUnknown for a line that is none.
func (t *table) findColumns(above string) error {
	if slices.ContainsFunc(t.header, func(cell string) bool { return allDigits(normalize(cell)) && hasDigit(cell) }) {
		return errUnknown
	}
	t.nameColumns()
	if err := t.findTimes(); err != nil {
		return err
	}
	if (t.separator == " " || t.times == nil) && !t.isAboveFigures() {
		return errUnknown // It is a title, such as "Power over time".
	}
	if t.times == nil && (t.separator == " " || strings.Contains(t.lines.text, ": ")) {
		return errUnknown // It is prose that mentions watts, as turbostat writes first.
	}
	hasPower := t.plain(power) != nil || slices.ContainsFunc(t.columns, (*column).isUsable)
	if t.times == nil && !hasPower && (t.Column == "" || t.Interval == 0) {
		return errUnknown
	}
	if t.times == nil && t.Interval == 0 {
		return errors.New("the log has no times: no column has a name such as time or timestamp; " +
			"name one with --time-column, or give the time between rows with --interval")
	}
	t.candidates++
	t.readHead()
	t.findDevices()
	t.findUnits()
	t.findTool(above)
	return t.findTracks()
}

func isNumber(cell string) bool {
	return numeral().MatchString(cell) && len(numeral().FindStringSubmatch(cell)[4]) <= len("kWh")
}

// isAboveFigures reports whether a full row of figures is about to follow.
func (t *table) isAboveFigures() bool {
	return slices.ContainsFunc(t.lines.peek(3), func(line string) bool {
		cells, _ := t.cells(line)
		return len(cells) == len(t.header) && slices.ContainsFunc(cells, isNumber)
	})
}

// findTimes looks for the columns that may hold the time. Short names come last,
// since T is also a temperature, and S apparent power.
func (t *table) findTimes() error {
	dates := t.named(dateName())
	if dates != nil {
		t.date = dates[0]
	}
	if t.TimeColumn != "" {
		c, err := t.pick("--time-column", t.TimeColumn)
		t.times = []*column{c}
		return err
	}
	t.times = t.named(plainNames[duration]())
	if t.times == nil && !t.dateHasClock() {
		t.times = t.where(func(c *column) bool { return c.base == "t" || c.base == "ts" })
		if t.times == nil {
			t.times = t.plain(duration)
		}
	}
	if t.times == nil && t.date != nil {
		t.times, t.date = dates[:1], nil
	}
	return nil
}

func (t *table) dateHasClock() bool {
	return t.date != nil && slices.ContainsFunc(t.lines.peek(3), func(line string) bool {
		cells, _ := t.cells(line)
		return strings.Contains(t.date.cell(cells), ":")
	})
}

// findUnits looks below the header for the units that its names lack: in a row of
// units, in the cells, and in a column of units.
func (t *table) findUnits() {
	for _, line := range t.lines.peek(1) {
		cells, _ := t.cells(line)
		t.readUnitRow(cells)
	}
	if t.head == nil {
		return
	}
	first := t.head[0]
	for _, c := range t.columns {
		if parts := numeral().FindStringSubmatch(c.cell(first)); parts != nil && c.unit.of == unknown {
			c.unit = unitOf(parts[4])
		}
	}
	for _, unitColumn := range t.where(t.holdsUnits) {
		u := unitOf(unitColumn.cell(first))
		if c := t.describedBy(unitColumn, u); c != nil {
			c.unit, c.unitColumn = u, unitColumn
		}
	}
}

// readUnitRow takes the units from a row, if it is one of units.
func (t *table) readUnitRow(cells []string) {
	isUnit := func(cell string) bool { return unitOf(cell).of != unknown }
	if slices.ContainsFunc(cells, hasDigit) || !slices.ContainsFunc(cells, isUnit) {
		return
	}
	t.hasUnitRow = true
	for _, c := range t.columns {
		switch cell := c.cell(cells); {
		case isUnit(cell):
			c.unit = unitOf(cell)
		case normalize(cell) != "" && c.unit.of == unknown && plainNames[power]().MatchString(c.base):
			c.unit = unit{of: unsupported}
		}
	}
}

// holdsUnits reports whether a column gives another's unit, by its name or its first cell.
func (t *table) holdsUnits(c *column) bool {
	return unitName().MatchString(c.base) || t.head != nil && unitOf(c.cell(t.head[0])).of == power
}

// describedBy returns the column whose unit, u, stands in unitColumn, or nil.
func (t *table) describedBy(unitColumn *column, u unit) *column {
	var found []*column
	if u.of != unknown {
		found = append(t.plain(u.of), t.named(valueName())...)
	}
	if unitColumn.index > 0 {
		left := t.columns[unitColumn.index-1]
		if found == nil || slices.Contains(found, left) {
			found = []*column{left}
		}
	}
	if found == nil || slices.Contains(t.times, found[0]) != (u.of == duration) {
		return nil
	}
	return found[0]
}

const (
	toolCSV          = "CSV"
	toolGadget       = "Intel Power Gadget"
	toolHWiNFO       = "HWiNFO"
	toolMonitor      = "Open Hardware Monitor"
	toolEnergiBridge = "EnergiBridge"
)

// toolDomains has the bases of each tool's columns, without a socket's number.
var toolDomains = map[string]map[string]Domain{
	toolGadget: {"processorpower": Package, "iapower": Cores, "gtpower": GPU, "drampower": DRAM},
	toolHWiNFO: {
		"cpupackagepower": Package, "iacorespower": Cores, "gtcorespower": GPU, "totaldrampower": DRAM, "totalsystempower": System,
	},
	toolMonitor: {
		"cpupackage": Package, "package": Package, "cpucores": Cores, "cpugraphics": GPU, "cpudram": DRAM, "cpumemory": DRAM,
	},
	toolEnergiBridge: {
		"packageenergy": Package, "cpuenergy": Package, "pp0energy": Cores, "pp1energy": GPU, "dramenergy": DRAM, "systempower": System,
	},
}

// findTool tells which program wrote the log, and gives that program's columns
// their domains. above is the line before the header.
func (t *table) findTool(above string) {
	has := func(base string) bool {
		return slices.ContainsFunc(t.columns, func(c *column) bool { return c.base == base })
	}
	paths, _ := t.cells(above)
	switch {
	case slices.ContainsFunc(paths, sensorPath().MatchString):
		t.tool = toolMonitor
		t.readSensorPaths(paths)
	case has("processorpower0"):
		t.tool = toolGadget
	case has("delta") && has("time"):
		t.tool = toolEnergiBridge
	case t.date != nil:
		t.tool = toolHWiNFO
	}
	for _, c := range t.where((*column).isUsable) {
		// A graphics card has a "Package" too.
		if t.tool != toolMonitor || strings.Contains(strings.ToLower(c.cell(paths)), "cpu/") {
			c.domain = toolDomains[t.tool][strings.TrimRight(c.base, "0123456789")]
		}
	}
	if t.tool != toolMonitor && !slices.ContainsFunc(t.columns, func(c *column) bool { return c.domain != "" }) {
		t.tool = toolCSV
	}
}

// readSensorPaths takes the units from paths such as /intelcpu/0/power/1, since
// the names below them repeat: "CPU Package" is a temperature too.
func (t *table) readSensorPaths(paths []string) {
	for _, c := range t.columns {
		if parts := sensorPath().FindStringSubmatch(c.cell(paths)); parts != nil {
			c.unit = map[string]unit{"power": {power, 1}, "current": {current, 1}, "voltage": {voltage, 1}}[strings.ToLower(parts[2])]
		}
	}
}
