package render

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/keyrace/keyrace/bench"
)

// studyRecords returns a study's tables one below the other, and then its claims. Each
// has a header of its own, and its title in the first column. All records are as long as the longest.
func studyRecords(s *bench.Study) [][]string {
	var records [][]string
	for _, t := range s.Tables {
		records = append(records, tableRecords(withoutColumns(t, isBlankOrBar))...)
	}
	records = append(records, []string{"table", "claim", "verdict", "published", "measured", "low", "high", "min", "max", "unit", "reason"})
	for _, c := range s.Claims {
		records = append(records, slices.Concat(
			mapped([]string{"Claims", c.Text, string(c.Verdict)}, textCell),
			mapped([]*float64{c.Published, c.Measured, c.Low, c.High, c.Min, c.Max}, numberCell),
			mapped([]string{c.Unit, c.Reason}, textCell)))
	}
	longest := slices.Max(mapped(records, func(record []string) int { return len(record) }))
	return mapped(records, func(record []string) []string { return append(record, make([]string, longest-len(record))...) })
}

func tableRecords(t bench.Table) [][]string {
	records := [][]string{{"table"}}
	for range t.Cells {
		records = append(records, []string{textCell(t.Title)})
	}
	for i, name := range t.Header {
		cells := mapped(t.Cells, func(row []bench.Cell) bench.Cell {
			if i < len(row) {
				return row[i]
			}
			return bench.Cell{Kind: bench.CellMissing}
		})
		for _, column := range csvColumns(name, cells) {
			records[0] = append(records[0], textCell(column.header))
			for row, c := range cells {
				records[1+row] = append(records[1+row], column.text(c))
			}
		}
	}
	return records
}

type csvColumn struct {
	header string
	text   func(bench.Cell) string
}

// csvColumns splits a column of cells into its numbers, the ends of their intervals,
// and whether they are estimates. The first header gives the unit.
func csvColumns(name string, cells []bench.Cell) []csvColumn {
	value := csvColumn{name, func(c bench.Cell) string {
		if c.Value == nil {
			return textCell(c.Text)
		}
		return numberCell(c.Value)
	}}
	if i := slices.IndexFunc(cells, func(c bench.Cell) bool { return c.Unit != "" }); i >= 0 && string(cells[i].Unit) != name {
		value.header = fmt.Sprintf("%s (%s)", name, cells[i].Unit)
	}
	columns := []csvColumn{value}
	if slices.ContainsFunc(cells, func(c bench.Cell) bool { return c.Low != nil }) {
		columns = append(columns,
			csvColumn{name + " low", func(c bench.Cell) string { return numberCell(c.Low) }},
			csvColumn{name + " high", func(c bench.Cell) string { return numberCell(c.High) }})
	}
	isEstimate := func(c bench.Cell) bool { return c.Kind == bench.CellEstimate }
	if slices.ContainsFunc(cells, isEstimate) {
		columns = append(columns, csvColumn{name + " is an estimate", func(c bench.Cell) string { return strconv.FormatBool(isEstimate(c)) }})
	}
	return columns
}
