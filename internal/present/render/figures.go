package render

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/quantity"
	"github.com/keyrace/keyrace/internal/present/chart"
)

// A Figure is a chart with its words.
type Figure struct {
	// Name can serve as a file's name.
	Name, Title, Caption string
	*chart.Chart
}

var (
	timeAxis  = chart.Axis{Label: "time (log scale)", Format: quantity.Time}
	bytesAxis = chart.Axis{Label: "bytes (log scale)", Format: func(n float64) string { return quantity.Scaled(n, "B", "kB", "MB", "GB") }}
	ratioAxis = chart.Axis{Label: "times as fast (log scale)", Format: func(x float64) string { return quantity.Number(x) + "x" }}
)

// figures returns every chart for which a run has figures.
func figures(r *bench.Results) []Figure {
	const (
		fastest = "Each scheme's fastest implementation. Lines are 95 % intervals; shaded schemes are broken or weak."
		unnamed = " Names that have no room are left out."
	)
	all, kex := entries(r), exchanges(r)
	overLevels, overPeers := leads(r)
	return drawable([]Figure{
		{"exchange", "Time per exchange", fastest, opDots(kex, timeAxis, timeMarks)},
		{"ops", "Time per op", fastest, opDots(slices.DeleteFunc(slices.Clone(all), entry.isExchange), timeAxis, timeMarks)},
		{"bytes", "Time against bytes", "Down and to the left is better. A ring marks a post-quantum scheme that is fit for use, " +
			"where no other of at least its level is both faster and smaller." + unnamed, timeAgainstBytes(kex)},
		{"security", "Security level against time", "Up and to the left is better." + unnamed, levelAgainstTime(kex)},
		{"levels", "keyrace's speed-up by level", "Against its own generic Go.",
			leadDots(r, overLevels, func(l lead) string { return l.ours.ISA })},
		{"peers", "keyrace's speed-up over each peer", "Right of the rule, keyrace is faster. Its row is the plain variant.",
			leadDots(r, overPeers, func(l lead) string { return l.other.Label() })},
		{"memory", "Memory", "For Go code only. An op that allocates nothing has no mark for the heap.", memoryDots(r)},
		{"energy", "Energy per op", "Idle power is included.", energyDots(r)},
	})
}

func drawable(all []Figure) []Figure {
	return slices.DeleteFunc(all, func(f Figure) bool { return f.Chart == nil })
}

func schemeRow(s bench.Scheme, detail string, marks []chart.Mark) chart.Row {
	return chart.Row{Label: Plain(fmt.Sprintf("%s (%s)%s", s.Name, status(s), detail)), Unsafe: unsafe(s), Marks: marks}
}

func timeMarks(row *bench.Result) []chart.Mark {
	return []chart.Mark{{Series: Plain(row.Op), Estimate: row.Time()}}
}

// opDots gives each entry a line, with the marks of its lead row first.
func opDots(list []entry, axis chart.Axis, marks func(*bench.Result) []chart.Mark) *chart.Chart {
	return chart.Dots{Axis: axis, Rows: mapped(list, func(e entry) chart.Row {
		others := where(e.rows, func(row *bench.Result) bool { return row != e.lead })
		return schemeRow(e.Scheme, ", "+e.lead.Impl, slices.Concat(marks(e.lead), slices.Concat(mapped(others, marks)...)))
	})}.Chart()
}

// points puts the best trade-offs first, and then the standards, so that those get a name.
func points(list []entry, y func(entry) float64) []chart.Point {
	all := mapped(list, func(e entry) chart.Point {
		return chart.Point{Label: Plain(e.Name), Status: e.Status, X: e.time(), Y: y(e), Ringed: e.bestTradeOff(list)}
	})
	rank := func(p chart.Point) int {
		return slices.Index([]bool{p.Ringed, p.Status == bench.StatusStandard, true}, true)
	}
	slices.SortStableFunc(all, func(a, b chart.Point) int { return rank(a) - rank(b) })
	return all
}

var exchangeAxis = chart.Axis{Label: "time per exchange (log scale)", Format: quantity.Time}

func timeAgainstBytes(list []entry) *chart.Chart {
	y := bytesAxis
	y.Label = "bytes, both ways (log scale)"
	return chart.Scatter{X: exchangeAxis, Y: y, Points: points(list, entry.bytes), RingKey: "best trade-off"}.Chart()
}

func levelAgainstTime(list []entry) *chart.Chart {
	level := func(e entry) bench.Count { return min(max(e.NISTLevel, 0), 5) }
	levels := slices.Compact(slices.Sorted(slices.Values(mapped(list, level))))
	y := chart.Axis{Label: "NIST level", Steps: mapped(levels, func(l bench.Count) string {
		return cmp.Or(countCell(l), "none")
	})}
	step := func(e entry) float64 { return float64(slices.Index(levels, level(e))) }
	return chart.Scatter{X: exchangeAxis, Y: y, Points: points(list, step), RingKey: "best trade-off with bytes"}.Chart()
}

func leadDots(r *bench.Results, list []lead, series func(lead) string) *chart.Chart {
	dots := chart.Dots{Axis: ratioAxis, Baseline: 1}
	for i, l := range list {
		if i == 0 || list[i-1].ours.Scheme != l.ours.Scheme {
			dots.Rows = append(dots.Rows, schemeRow(r.Scheme(l.ours.Scheme), ", "+l.ours.Op, nil))
		}
		row := &dots.Rows[len(dots.Rows)-1]
		row.Marks = append(row.Marks, chart.Mark{Series: Plain(series(l)), Estimate: l.ratio})
	}
	return dots.Chart()
}

func memoryDots(r *bench.Results) *chart.Chart {
	dots := chart.Dots{Axis: bytesAxis}
	for _, e := range entries(r) {
		for _, row := range where(timed(r), func(row *bench.Result) bool { return row.Scheme == e.Name && row.Op == e.lead.Op }) {
			var marks []chart.Mark
			if row.StackBytes != nil {
				marks = append(marks, chart.Mark{Series: "stack depth", Estimate: bench.Estimate{Value: float64(*row.StackBytes)}})
			}
			if row.HeapBytes != nil && *row.HeapBytes >= 1 {
				marks = append(marks, chart.Mark{Series: "heap allocated", Estimate: bench.Estimate{Value: *row.HeapBytes}})
			}
			label := Plain(fmt.Sprintf("%s %s, %s", e.Name, row.Op, row.Label()))
			dots.Rows = append(dots.Rows, chart.Row{Label: label, Unsafe: unsafe(e.Scheme), Marks: marks})
		}
	}
	return dots.Chart()
}

func energyDots(r *bench.Results) *chart.Chart {
	return opDots(entries(r), chart.Axis{Label: "energy (log scale)", Format: quantity.Joules}, func(row *bench.Result) []chart.Mark {
		e, series := row.Energy, Plain(row.Op)
		if e == nil {
			return nil
		} else if e.Estimate {
			series += " (estimate)"
		}
		return []chart.Mark{{Series: series, Estimate: bench.Estimate{Value: e.Joules, Low: e.Low, High: e.High}}}
	})
}

// machinesFigure sets the runs beside each other, scheme by scheme.
func machinesFigure(runs []Run) Figure {
	dots, line := chart.Dots{Axis: timeAxis}, map[[2]string]int{}
	for _, run := range runs {
		for _, e := range entries(run.Results) {
			key := [2]string{e.Name, e.lead.Op}
			if _, seen := line[key]; !seen {
				line[key], dots.Rows = len(dots.Rows), append(dots.Rows, schemeRow(e.Scheme, ", "+e.lead.Op, nil))
			}
			row := &dots.Rows[line[key]]
			row.Marks = append(row.Marks, chart.Mark{Series: run.title(), Estimate: e.lead.Time()})
		}
	}
	return Figure{"machines", "The machines compared", "Each scheme's fastest implementation on each.", dots.Chart()}
}
