package render

import (
	"strings"
	"testing"

	"github.com/keyrace/keyrace/bench"
)

func TestCellText(t *testing.T) {
	measured := func(unit bench.Unit, style bench.CellStyle) bench.Cell {
		return bench.Cell{Kind: bench.CellMeasured, Value: new(2000.0), Low: new(1950.0), High: new(2050.0), Unit: unit, Style: style}
	}
	for want, c := range map[string]bench.Cell{
		"words":            {Kind: bench.CellText, Text: "words"},
		"":                 {Kind: bench.CellText},
		"–":                {Kind: bench.CellMissing},
		"624236":           {Kind: bench.CellNumber, Value: new(624236.0), Unit: bench.UnitInstructions},
		"1.20x":            {Kind: bench.CellNumber, Value: new(1.2), Unit: bench.UnitRatio},
		"3.00 mJ estimate": {Kind: bench.CellEstimate, Value: new(0.003), Unit: bench.UnitJoules},
		"~5.00 ns ±?":      {Kind: bench.CellMeasured, Value: new(5.0), Unit: bench.UnitNanoseconds, Mean: true},
		"2.00 µs ±3%":      measured(bench.UnitNanoseconds, ""),
		"2.00 µs":          measured(bench.UnitNanoseconds, bench.StyleBrief),
		"2.00 kJ ±3%":      measured(bench.UnitJoules, ""),
		"2.00 kW ±3%":      measured(bench.UnitWatts, ""),
		"2000x ±3%":        measured(bench.UnitRatio, ""),
	} {
		if got := cellText(c); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestBarsAreLogarithmic(t *testing.T) {
	table := bench.Table{Header: []string{"time"}}
	for _, ns := range []*float64{new(1e4), new(1e5), new(1e6), new(1e8), nil} {
		table.Cells = append(table.Cells, []bench.Cell{{Value: ns, Style: bench.StyleLogBar}})
	}
	got := withText(table)
	if got.Header[0] != "0.01 to 100 ms, log" || table.Header[0] != "time" {
		t.Errorf("the header is %q, and the original's %q", got.Header, table.Header)
	}
	// On that axis, a quarter of the width is a factor of ten.
	for row, columns := range map[int]int{1: logBarWidth / 4, 2: logBarWidth / 2, 3: logBarWidth, 4: 0} {
		if got.Rows[row][0] != strings.Repeat("█", columns) {
			t.Errorf("%q should be a bar of %d columns", got.Rows[row], columns)
		}
	}
}

func TestTablesShowWithCellsAloneOrTextAlone(t *testing.T) {
	r := bench.NewResults()
	r.Results = []*bench.Result{}
	r.Study = &bench.Study{Tables: []bench.Table{
		{Header: []string{"a"}, Cells: [][]bench.Cell{{{Kind: bench.CellNumber, Value: new(1.25), Unit: bench.UnitRatio}}}},
		{Header: []string{"a"}, Rows: [][]string{{"7.77x"}}},
	}}
	for _, format := range []string{"table", "markdown", "html", "json"} {
		out := written(t, format, r)
		if !strings.Contains(out, "1.25x") || !strings.Contains(out, "7.77x") {
			t.Errorf("%s lacks a table:\n%s", format, out)
		}
	}
	if out := written(t, "json", r); !strings.Contains(out, `"value": 1.25`) {
		t.Errorf("json lacks the number:\n%s", out)
	}
	if r.Study.Tables[0].Rows != nil {
		t.Error("writing changed the results")
	}
}
