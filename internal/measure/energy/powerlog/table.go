package powerlog

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// maxColumns bounds the search for names. HWiNFO writes some hundreds.
const maxColumns = 5000

// A table is a log of separated values, under a header.
type table struct {
	*reader
	tool      string
	separator string
	header    []string
	columns   []*column
	// head has the first rows, and mark the decimal mark that they show, or zero.
	head [][]string
	mark byte
	// times are the columns that may hold the time. date, if not nil, holds the date apart.
	times []*column
	date  *column
	// device, if not nil, tells devices apart. devices has their names, until one is chosen.
	device  *column
	devices []string
	tracks  []*track

	hasUnitRow, assumesWatts bool
	// changed says that a second header has moved the columns.
	changed bool
}

// newTable takes line for a header, with the separator that splits it most.
func newTable(r *reader, line string) *table {
	t := &table{reader: r, tool: toolCSV}
	for _, separator := range []string{",", ";", "\t", "|"} {
		if cells, _ := splitCells(line, separator); len(cells) > len(t.header) && len(cells) <= maxColumns {
			t.separator, t.header = separator, cells
		}
	}
	if names := splitNames(line); len(t.header) == 1 && len(names) > 1 && len(names) <= maxColumns {
		t.separator, t.header = " ", names
	}
	return t
}

// cells splits a line. closed is false if it ends inside quotes.
func (t *table) cells(line string) (cells []string, closed bool) {
	if t.separator == " " {
		return splitFigures(line, len(t.header)), true
	}
	return splitCells(line, t.separator)
}

func (t *table) read() error {
	t.summary.Tool = t.tool
	if err := t.checkDevices(); err != nil {
		return err
	}
	for _, k := range t.tracks {
		if err := t.settleMeaning(k); err != nil {
			return err
		}
	}
	if t.hasUnitRow {
		t.lines.next()
	}
	axis := newAxis(t)
	for t.lines.next() {
		cells, err := t.split()
		if err != nil {
			return err
		}
		if err := t.readRow(axis, cells); err != nil {
			return t.lines.fault("%w", err)
		}
	}
	for _, k := range t.tracks {
		if s, ok := k.counter.rest(); ok {
			s.line, s.late = t.lines.number, axis.late()
			t.add(k.domain, s)
		}
	}
	return axis.finish()
}

// split returns the current row's cells. A quoted one may go on for several lines.
func (t *table) split() ([]string, error) {
	const mostLines = 100
	row, first := t.lines.text, t.lines.number
	for {
		if cells, closed := t.cells(row); closed {
			return cells, nil
		}
		more := t.lines.next()
		if !more && t.lines.number == first {
			return nil, nil // The logger was stopped in the middle of its last row.
		}
		row += "\n" + t.lines.text
		if !more || t.lines.number > first+mostLines || len(row) > maxLine {
			t.lines.number = first
			return nil, t.lines.fault("a quote is never closed")
		}
	}
}

// isTimed reports whether a row has a time, as those of data have.
func (t *table) isTimed(cells []string) bool {
	if len(cells) == 0 || strings.HasPrefix(cells[0], "#") {
		return false
	}
	if t.times == nil {
		return slices.ContainsFunc(cells, hasDigit)
	}
	return slices.ContainsFunc(t.times, func(c *column) bool { return hasDigit(c.cell(cells)) })
}

func (t *table) readRow(axis *axis, cells []string) error {
	switch {
	case t.isFiller(cells):
		return nil
	case !t.isTimed(cells):
		t.changed = t.changed || t.movesColumns(cells)
		t.skip()
		return nil
	case t.changed:
		return errors.New("the row is under a second header, with other columns; split the log there")
	case t.separator == " " && len(cells) < len(t.header):
		t.skip() // Nothing says which cell is the missing one.
		return nil
	case len(cells) > len(t.header) && cmp.Or(cells[len(t.header):]...) != "":
		return fmt.Errorf("the row has %d fields and the header %d; if the separator splits a number, "+
			"save the log with semicolons, or with decimal points and no thousands separators", len(cells), len(t.header))
	case t.device != nil && t.device.cell(cells) != t.Device:
		return nil
	}
	return t.readFigures(axis, cells)
}

func (t *table) readFigures(axis *axis, cells []string) error {
	before, now, timeErr := axis.advance(cells)
	for _, k := range t.tracks {
		figure, ok, err := k.figure(t, cells)
		switch {
		case err != nil:
			return err
		case !ok:
			t.skip()
			continue
		case timeErr != nil:
			return timeErr
		case k.meaning == rowEnergy && now == before && axis.rows > 1:
			return errors.New("the row has the time of the row before, so its energy has no place; log with finer times")
		}
		s, ok := k.sample(figure, before, now)
		if ok {
			s.line, s.late = t.lines.number, axis.late()
			t.add(k.domain, s)
		}
	}
	return nil
}

// isFiller reports whether a row is one of those that a sound log has beside its
// data: an empty one, the header again, HWiNFO's devices or Power Gadget's trailer.
func (t *table) isFiller(cells []string) bool {
	return cmp.Or(cells...) == "" || slices.Equal(cells, t.header) ||
		t.tool == toolHWiNFO && t.date.cell(cells) == "" ||
		t.tool == toolGadget && strings.Contains(cmp.Or(cells...), " = ")
}

// movesColumns reports whether a row is a header in which a track has another name.
func (t *table) movesColumns(cells []string) bool {
	isHeader := slices.ContainsFunc(t.times, func(c *column) bool { return slices.Contains(cells, t.header[c.index]) })
	return isHeader && slices.ContainsFunc(t.tracks, func(k *track) bool {
		return k.columns[0].cell(cells) != t.header[k.columns[0].index]
	})
}
