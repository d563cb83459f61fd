package render

import (
	"slices"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/present/units"
)

const (
	barWidth = 7
	// maxSteps is how many other ops fit on a line beside "exchange".
	maxSteps = 3
)

// A column is one column of a race's table, which has a line for each contestant.
type column struct {
	header string
	cell   func(*bench.Result) string
}

// schemeGrids lays out one scheme's rows. A key exchange gets one line for each
// contestant, ranked by "exchange". Any other op gets a table of its own.
func schemeGrids(rows []*bench.Result) []*grid {
	ops := rankings(rows)
	i := slices.IndexFunc(ops, func(op ranking) bool { return op[0].Op == bench.OpExchange })
	if i >= 0 && len(ops) > 1 && len(ops) <= 1+maxSteps && ops[i].hasLineForEach(rows) {
		steps := slices.Concat(ops[:i], ops[i+1:])
		return exchangeGrids(ops[i], steps)
	}
	return slices.Concat(mapped(ops, opGrids)...)
}

// hasLineForEach reports whether each of the rows is on one thread, and by a
// contestant of the ranking.
func (rk ranking) hasLineForEach(rows []*bench.Result) bool {
	for _, row := range rows {
		if row.Threads > 1 || rk.sameContestant(row) == nil {
			return false
		}
	}
	return true
}

// exchangeGrids puts the steps of an exchange beside the whole. If a line would
// wrap, as it does where noise turns each "±" into a range, they go above it.
func exchangeGrids(exchange ranking, steps []ranking) []*grid {
	stepTimes := mapped(steps, ranking.timeColumn)
	whole := []column{exchange.timeColumn(), exchange.ratioColumn()}
	oneTable := exchange.gridWithBar(slices.Concat(stepTimes, whole))
	if fits(oneTable.widths) {
		return []*grid{oneTable}
	}
	return []*grid{exchange.grid(stepTimes), exchange.gridWithBar(whole)}
}

// opGrids gives an op's times with their details. If a line would wrap, the
// details go below the times.
func opGrids(op ranking) []*grid {
	var detailColumns []column
	for i, header := range detailHeader(op[0]) {
		if header == peakHeapHeader && !slices.ContainsFunc(op, hasPeakHeap) {
			continue // Go code has none, and a terminal has little room.
		}
		detailColumns = append(detailColumns, column{header, func(row *bench.Result) string {
			// A file from elsewhere may mix handshakes, which have one more detail, with other rows.
			if cells := details(row); i < len(cells) {
				return cells[i]
			}
			return ""
		}})
	}
	oneTable := op.gridWithBar(slices.Concat([]column{op.timeColumn()}, detailColumns, []column{op.ratioColumn()}))
	if fits(oneTable.widths) {
		return []*grid{oneTable}
	}
	return []*grid{op.gridWithBar([]column{op.timeColumn(), op.ratioColumn()}), op.grid(detailColumns)}
}

// grid returns a line for each contestant, with its label and the columns.
func (rk ranking) grid(columns []column) *grid {
	header := []string{""}
	for _, c := range columns {
		header = append(header, c.header)
	}
	var lines [][]string
	for _, row := range rk {
		line := []string{row.Label()}
		for _, c := range columns {
			line = append(line, c.cell(row))
		}
		lines = append(lines, line)
	}
	return newGrid(header, lines)
}

// gridWithBar is grid with a bar at the end of each line, if there is room for one.
func (rk ranking) gridWithBar(columns []column) *grid {
	withBar := rk.grid(slices.Concat(columns, []column{rk.barColumn()}))
	if fits(withBar.widths) {
		return withBar
	}
	return rk.grid(columns)
}

// timeColumn gives each contestant's time for the ranking's op.
func (rk ranking) timeColumn() column {
	return column{task(rk[0]), func(row *bench.Result) string { return units.Timing(rk.sameContestant(row)) }}
}

func (rk ranking) ratioColumn() column {
	return column{"vs fastest", func(row *bench.Result) string {
		if row.NS == nil || len(rk) == 1 {
			return units.Missing
		}
		return rk.versus(row)
	}}
}

func (rk ranking) barColumn() column {
	return column{"", func(row *bench.Result) string {
		if row.NS == nil || len(rk) == 1 {
			return ""
		}
		return units.Bar(rk.shareOfSlowest(row), barWidth)
	}}
}

// sameContestant returns the ranking's row by the same contestant as row, or nil.
func (rk ranking) sameContestant(row *bench.Result) *bench.Result {
	if slices.Contains(rk, row) {
		return row
	}
	for _, other := range rk {
		if other.Label() == row.Label() {
			return other
		}
	}
	return nil
}
