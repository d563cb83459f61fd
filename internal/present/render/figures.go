package render

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/analyse/history"
	"github.com/keyrace/keyrace/internal/base/quantity"
	"github.com/keyrace/keyrace/internal/present/chart"
)

// A Figure is a chart with its title and caption.
type Figure struct {
	// Name can serve as a file's name.
	Name, Title, Caption string
	*chart.Chart
}

var (
	timeAxis     = chart.Axis{Label: "time (log scale)", Format: quantity.Time}
	bytesAxis    = chart.Axis{Label: "bytes (log scale)", Format: func(n float64) string { return quantity.Scaled(n, quantity.SizeUnits...) }}
	exchangeAxis = chart.Axis{Label: "time per exchange (log scale)", Format: quantity.Time}
	energyAxis   = chart.Axis{Label: "energy (log scale)", Format: quantity.Joules}
	ratioAxis    = chart.Axis{Label: "times as fast (log scale)", Format: func(x float64) string { return quantity.Number(x) + "x" }}
)

// figures returns every chart for which a run has figures.
func figures(r *bench.Results) []Figure {
	const (
		fastest = "Each scheme's fastest implementation. Lines are 95 % intervals; shaded schemes are broken or weak."
		unnamed = " Names that have no room are left out."
	)
	if r.Study != nil && r.Study.Figures != nil {
		return studyFigures(r.Study)
	}
	keyExchanges := exchanges(r)
	others := where(entries(r), func(e entry) bool { return !e.isExchange() })
	return drawable([]Figure{
		{
			Name: "libraries", Title: "Each library's time", Caption: "Each library's fastest row. Lines are 95 % intervals.",
			Chart: libraryDots(r),
		},
		{
			Name: "exchange", Title: exchangeTitle(r), Caption: fastest,
			Chart: opDots(keyExchanges, timeAxis, timeMarks),
		},
		{
			Name: "ops", Title: "Time per op", Caption: fastest,
			Chart: opDots(others, timeAxis, timeMarks),
		},
		{
			Name: "bytes", Title: "Time against bytes",
			Caption: "Down and to the left is better. A ring marks a post-quantum scheme that is fit for use, " +
				"where no other of at least its level is both faster and smaller." + unnamed,
			Chart: timeAgainstBytes(keyExchanges),
		},
		{
			Name: "security", Title: "Security level against time", Caption: "Up and to the left is better." + unnamed,
			Chart: levelAgainstTime(keyExchanges),
		},
		{
			Name: "levels", Title: "keyrace's speed-up by level", Caption: "Against its own generic Go.",
			Chart: speedupDots(r, levelSpeedups(r), func(s speedup) string { return s.ours.ISA }),
		},
		{
			Name: "peers", Title: "keyrace's speed-up over each peer",
			Caption: "Right of the rule, keyrace is faster. Its row is the plain variant.",
			Chart:   peerDots(r),
		},
		{
			Name: "memory", Title: "Memory", Caption: "An op that allocates nothing has no mark for the heap.",
			Chart: memoryDots(r),
		},
		{
			Name: "energy", Title: "Energy per op", Caption: "Idle power is included.",
			Chart: opDots(entries(r), energyAxis, energyMarks),
		},
	})
}

func exchangeTitle(r *bench.Results) string {
	if (history.Run{Results: r}).IsHandshake() {
		return "Time per handshake"
	}
	return "Time per exchange"
}

// libraryDots gives each scheme's main op a line, if any has several libraries.
func libraryDots(r *bench.Results) *chart.Chart {
	dots := chart.Dots{Axis: timeAxis}
	for _, e := range entries(r) {
		rows := where(withOp(timed(r), e.main.Op), func(row *bench.Result) bool { return row.Scheme == e.Name })
		marks := mapped(bestOfEachLibrary(rows), func(row *bench.Result) chart.Mark {
			return chart.Mark{Series: Plain(library(row)), Estimate: row.Time()}
		})
		dots.Rows = append(dots.Rows, schemeRow(e.Scheme, ", "+task(e.main), marks))
	}
	if !slices.ContainsFunc(dots.Rows, func(row chart.Row) bool { return len(row.Marks) > 1 }) {
		return nil
	}
	return dots.Chart()
}

// peerDots is drawn only for several schemes. For one, it would repeat libraryDots.
func peerDots(r *bench.Results) *chart.Chart {
	speedups := peerSpeedups(r)
	if len(groupBy(speedups, speedupScheme)) < 2 {
		return nil
	}
	return speedupDots(r, speedups, func(s speedup) string { return s.other.Label() })
}

// drawable leaves out the figures that have nothing to show.
func drawable(all []Figure) []Figure {
	return where(all, func(f Figure) bool { return f.Chart != nil })
}

func schemeRow(s bench.Scheme, detail string, marks []chart.Mark) chart.Row {
	return chart.Row{Label: Plain(fmt.Sprintf("%s (%s)%s", s.Name, status(s), detail)), Unsafe: isUnsafe(s), Marks: marks}
}

func timeMarks(row *bench.Result) []chart.Mark {
	return []chart.Mark{{Series: Plain(task(row)), Estimate: row.Time()}}
}

func energyMarks(row *bench.Result) []chart.Mark {
	e := row.Energy
	if e == nil {
		return nil
	}
	series := Plain(task(row))
	if e.Estimate {
		series += " (estimate)"
	}
	return []chart.Mark{{Series: series, Estimate: bench.Estimate{Value: e.Joules, Low: e.Low, High: e.High}}}
}

// opDots gives each entry a line, with the marks of its main row first.
func opDots(list []entry, axis chart.Axis, marksOf func(*bench.Result) []chart.Mark) *chart.Chart {
	dots := chart.Dots{Axis: axis}
	for _, e := range list {
		marks := marksOf(e.main)
		for _, row := range e.rows {
			if row != e.main {
				marks = append(marks, marksOf(row)...)
			}
		}
		dots.Rows = append(dots.Rows, schemeRow(e.Scheme, ", "+e.main.Impl, marks))
	}
	return dots.Chart()
}

// points puts the best trade-offs first, and then the standards, because earlier
// points have the first choice of room for a label.
func points(list []entry, y func(entry) float64) []chart.Point {
	var best, standards, others []chart.Point
	for _, e := range list {
		p := chart.Point{Label: Plain(e.Name), Status: e.Status, X: e.time(), Y: y(e), Ringed: e.bestTradeOff(list)}
		switch {
		case p.Ringed:
			best = append(best, p)
		case p.Status == bench.StatusStandard:
			standards = append(standards, p)
		default:
			others = append(others, p)
		}
	}
	return slices.Concat(best, standards, others)
}

func timeAgainstBytes(list []entry) *chart.Chart {
	y := bytesAxis
	y.Label = "bytes, both ways (log scale)"
	return chart.Scatter{X: exchangeAxis, Y: y, Points: points(list, entry.bytes), RingKey: "best trade-off"}.Chart()
}

// levelAgainstTime has a step on its vertical axis for each NIST level that occurs.
// It says something only if two schemes have different levels.
func levelAgainstTime(list []entry) *chart.Chart {
	levelOf := func(e entry) bench.Count { return min(max(e.NISTLevel, 0), 5) }
	levels := sortedSet(mapped(list, levelOf))
	if len(where(levels, func(level bench.Count) bool { return level > 0 })) < 2 {
		return nil
	}
	y := chart.Axis{Label: "NIST level"}
	for _, level := range levels {
		y.Steps = append(y.Steps, cmp.Or(countCell(level), "none"))
	}
	step := func(e entry) float64 { return float64(slices.Index(levels, levelOf(e))) }
	return chart.Scatter{X: exchangeAxis, Y: y, Points: points(list, step), RingKey: "best trade-off with bytes"}.Chart()
}

// speedupDots gives each scheme a line, with a mark for each of its speedups.
func speedupDots(r *bench.Results, list []speedup, seriesOf func(speedup) string) *chart.Chart {
	dots := chart.Dots{Axis: ratioAxis, Baseline: 1}
	for _, ofScheme := range groupBy(list, speedupScheme) {
		var marks []chart.Mark
		for _, s := range ofScheme {
			marks = append(marks, chart.Mark{Series: Plain(seriesOf(s)), Estimate: s.ratio})
		}
		row := ofScheme[0].ours
		dots.Rows = append(dots.Rows, schemeRow(r.Scheme(row.Scheme), ", "+task(row), marks))
	}
	return dots.Chart()
}

func memoryDots(r *bench.Results) *chart.Chart {
	dots := chart.Dots{Axis: bytesAxis}
	for _, e := range entries(r) {
		for _, row := range withOp(timed(r), e.main.Op) {
			if row.Scheme != e.Name {
				continue
			}
			var marks []chart.Mark
			if row.StackBytes != nil {
				marks = append(marks, chart.Mark{Series: "stack depth", Estimate: bench.Estimate{Value: float64(*row.StackBytes)}})
			}
			if row.HeapBytes != nil && *row.HeapBytes >= 1 {
				marks = append(marks, chart.Mark{Series: "heap allocated", Estimate: bench.Estimate{Value: *row.HeapBytes}})
			}
			label := Plain(fmt.Sprintf("%s %s, %s", e.Name, task(row), row.Label()))
			dots.Rows = append(dots.Rows, chart.Row{Label: label, Unsafe: isUnsafe(e.Scheme), Marks: marks})
		}
	}
	return dots.Chart()
}
