package render

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/quantity"
	"github.com/keyrace/keyrace/internal/present/units"
)

// logBarWidth is the length, in terminal columns, of a bar that fills its axis.
const logBarWidth = 20

const nanosecondsPerMillisecond = 1e6

// withStudyText returns the results with the text of their study's tables filled
// in. It does not change r.
func withStudyText(r *bench.Results) *bench.Results {
	if r.Study == nil {
		return r
	}
	results, s := *r, *r.Study
	s.Tables = mapped(s.Tables, withText)
	s.Figures = mapped(s.Figures, func(f bench.Figure) bench.Figure {
		f.Table = withText(f.Table)
		return f
	})
	results.Study = &s
	return &results
}

// withText returns the table with its cells formatted as Rows. A table from a file
// may have text alone.
func withText(t bench.Table) bench.Table {
	if t.Cells == nil {
		return t
	}
	t.Rows = nil
	axis := newLogAxis(t.Cells)
	t.Header = slices.Clone(t.Header)
	for _, cells := range t.Cells {
		row := make([]string, len(cells))
		for column, c := range cells {
			if c.Style != bench.StyleLogBar {
				row[column] = cellText(c)
				continue
			}
			row[column] = axis.bar(c)
			if column < len(t.Header) {
				t.Header[column] = axis.label()
			}
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

// withCells returns a table that has text alone with a cell for each text.
func withCells(t bench.Table) bench.Table {
	if t.Cells != nil {
		return t
	}
	for _, row := range t.Rows {
		t.Cells = append(t.Cells, mapped(row, func(text string) bench.Cell {
			if text == units.Missing {
				return bench.Cell{Kind: bench.CellMissing}
			}
			return bench.Cell{Kind: bench.CellText, Text: text}
		}))
	}
	return t
}

func isBlank(c bench.Cell) bool { return c.Value == nil && c.Text == "" }

func isBlankOrBar(c bench.Cell) bool { return isBlank(c) || c.Style == bench.StyleLogBar }

// withoutColumns leaves out each column in which every cell is unwanted, from the
// table's cells and from its text.
func withoutColumns(t bench.Table, unwanted func(bench.Cell) bool) bench.Table {
	t = withCells(t)
	wanted := map[int]bool{}
	for _, cells := range t.Cells {
		for column, c := range cells {
			wanted[column] = wanted[column] || !unwanted(c)
		}
	}
	t.Header = keepColumns(t.Header, wanted)
	t.Cells = mapped(t.Cells, func(cells []bench.Cell) []bench.Cell { return keepColumns(cells, wanted) })
	return withText(t)
}

func keepColumns[T any](row []T, wanted map[int]bool) (kept []T) {
	for column, value := range row {
		if wanted[column] {
			kept = append(kept, value)
		}
	}
	return kept
}

// cellText formats a cell for people.
func cellText(c bench.Cell) string {
	switch {
	case c.Kind == bench.CellText:
		return c.Text
	case c.Value == nil:
		return units.Missing
	case c.Kind == bench.CellNumber || c.Style == bench.StyleBrief:
		return valueText(*c.Value, c.Unit)
	case c.Kind == bench.CellEstimate:
		return valueText(*c.Value, c.Unit) + " estimate"
	case c.Mean:
		return "~" + measuredText(c)
	}
	return measuredText(c)
}

// valueText formats a number without its interval. The header names the unit of a count.
func valueText(value float64, unit bench.Unit) string {
	switch unit {
	case bench.UnitNanoseconds:
		return quantity.Time(value)
	case bench.UnitJoules:
		return quantity.Joules(value)
	case bench.UnitWatts:
		return quantity.Watts(value)
	case bench.UnitRatio:
		return quantity.Number(value) + "x"
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}

// measuredText formats a number with its interval.
func measuredText(c bench.Cell) string {
	figure := cellEstimate(c)
	switch c.Unit {
	case bench.UnitNanoseconds:
		return units.TimeWithSpread(figure)
	case bench.UnitJoules:
		return units.JoulesWithSpread(figure)
	case bench.UnitRatio:
		return units.Ratio(figure)
	case bench.UnitWatts:
		return units.Power(figure)
	}
	return valueText(figure.Value, c.Unit) + " " + units.Spread(figure)
}

// A logAxis runs from 10^low to 10^high milliseconds.
type logAxis struct{ low, high int }

// newLogAxis returns the shortest axis that holds every bar, and 0.1 to 10 ms.
func newLogAxis(rows [][]bench.Cell) logAxis {
	axis := logAxis{low: -1, high: 1}
	for _, c := range slices.Concat(rows...) {
		if c.Style == bench.StyleLogBar && c.Value != nil {
			exponent := log10Milliseconds(*c.Value)
			axis.low = min(axis.low, int(math.Floor(exponent)))
			axis.high = max(axis.high, int(math.Ceil(exponent)))
		}
	}
	return axis
}

func log10Milliseconds(ns float64) float64 {
	return math.Log10(max(ns, 1) / nanosecondsPerMillisecond)
}

func (a logAxis) label() string {
	return fmt.Sprintf("%g to %g ms, log", math.Pow10(a.low), math.Pow10(a.high))
}

func (a logAxis) bar(c bench.Cell) string {
	if c.Value == nil {
		return ""
	}
	share := (log10Milliseconds(*c.Value) - float64(a.low)) / float64(a.high-a.low)
	return units.Bar(share, logBarWidth)
}
