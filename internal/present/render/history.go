package render

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/analyse/compare"
	"github.com/keyrace/keyrace/internal/analyse/history"
	"github.com/keyrace/keyrace/internal/base/quantity"
	"github.com/keyrace/keyrace/internal/present/chart"
	"github.com/keyrace/keyrace/internal/present/units"
)

// historySection shows how one machine's times changed from run to run.
func historySection(h history.History) section {
	s := section{
		Title:   fmt.Sprintf("History of %d runs on %s", len(h.Runs), Plain(h.Latest().Machine.CPU)),
		Figures: drawable([]Figure{historyFigure(h)}),
		Tables:  []htmlTable{newHTMLTable(historyTable(h))},
	}
	for i, change := range h.Changes {
		s.Findings = append(s.Findings, fmt.Sprintf("From %s to %s, %s.", h.Runs[i].Name, h.Runs[i+1].Name, describeChange(change)))
		for _, warning := range h.Runs[i].Warnings {
			s.Warnings = append(s.Warnings, h.Runs[i].Name+": "+warning)
		}
	}
	return s
}

// describeChange gives compare's verdicts in a clause.
func describeChange(c *compare.Comparison) string {
	if c == nil {
		return "no row is the same"
	}
	var parts []string
	for _, kind := range []struct {
		verdict compare.Verdict
		words   string
	}{
		{compare.Failed, "failed"}, {compare.Slower, "got slower"}, {compare.Faster, "got faster"}, {compare.Inconclusive, "are too noisy to judge"},
	} {
		rows := where(c.Rows, func(row *compare.Row) bool { return row.Verdict == kind.verdict })
		if len(rows) == 0 {
			continue
		}
		part := fmt.Sprintf("%d of %d rows %s", len(rows), len(c.Rows), kind.words)
		if kind.verdict == compare.Slower || kind.verdict == compare.Faster {
			most := slices.MaxFunc(rows, func(a, b *compare.Row) int { return cmp.Compare(math.Abs(*a.Change), math.Abs(*b.Change)) })
			part += fmt.Sprintf(" (%s the most: %+.0f %%)", most.ID, 100**most.Change)
		}
		parts = append(parts, part)
	}
	if parts == nil {
		return fmt.Sprintf("no row changed by more than %.0f %%", 100*history.Threshold)
	}
	return strings.Join(parts, "; ")
}

// A track is one id's row in each run of a history, or nil where a run lacks it.
type track struct {
	id   string
	rows []*bench.Result
}

func tracks(h history.History) []track {
	var all []track
	position := map[string]int{}
	for i, run := range h.Runs {
		for _, row := range run.Results.Results {
			if _, seen := position[row.ID]; !seen {
				position[row.ID] = len(all)
				all = append(all, track{row.ID, make([]*bench.Result, len(h.Runs))})
			}
			all[position[row.ID]].rows[i] = row
		}
	}
	return all
}

func (t track) times() []float64 {
	measured := where(t.rows, func(row *bench.Result) bool { return row != nil && row.NS != nil })
	return mapped(measured, func(row *bench.Result) float64 { return row.Time().Value })
}

// sureChange is how many times as slow the track's slowest run is as its fastest, at the least.
func (t track) sureChange() float64 {
	fastest, slowest := math.Inf(1), 0.0
	for _, row := range t.rows {
		if row == nil || row.NS == nil {
			continue
		}
		time := row.Time()
		fastest = min(fastest, *cmp.Or(time.High, &time.Value))
		slowest = max(slowest, *cmp.Or(time.Low, &time.Value))
	}
	return slowest / fastest
}

// historyFigure follows the rows that changed most, beside the machine's own drift.
func historyFigure(h history.History) Figure {
	const most = 5
	followed := where(tracks(h), func(t track) bool { return len(t.times()) > 1 })
	slices.SortStableFunc(followed, func(a, b track) int { return cmp.Compare(b.sureChange(), a.sureChange()) })
	followed = followed[:min(most, len(followed))]
	dots := chart.Dots{Baseline: 1, Joined: true, Axis: ratioAxis}
	dots.Axis.Label = "times as long as at first (log scale)"
	firstYardstick := bench.Summarize(h.Runs[0].Method.Yardstick)
	for i, run := range h.Runs {
		line := chart.Row{Label: Plain(run.Name)}
		for _, t := range followed {
			if row := t.rows[i]; row != nil && row.NS != nil {
				line.Marks = append(line.Marks, chart.Mark{Series: Plain(t.id), Estimate: dividedBy(row.Time(), t.times()[0])})
			}
		}
		if yardstick := bench.Summarize(run.Method.Yardstick); yardstick != nil && firstYardstick != nil {
			drift := bench.Estimate{Value: yardstick.Median / firstYardstick.Median}
			line.Marks = append(line.Marks, chart.Mark{Series: "the yardstick", Estimate: drift})
		}
		dots.Rows = append(dots.Rows, line)
	}
	return Figure{
		Name: "history", Title: "The rows that changed most", Chart: dots.Chart(),
		Caption: "The oldest run is at the top. The yardstick is a fixed computation, so it shows how the machine itself drifted.",
	}
}

func dividedBy(e bench.Estimate, divisor float64) bench.Estimate {
	quotient := bench.Estimate{Value: e.Value / divisor}
	if e.Low != nil && e.High != nil {
		quotient.Low, quotient.High = new(*e.Low/divisor), new(*e.High/divisor)
	}
	return quotient
}

// historyTable has a column for each of the latest runs, and for the first.
func historyTable(h history.History) bench.Table {
	const mostColumns = 6
	isShown := func(run int) bool { return run == 0 || run > len(h.Runs)-mostColumns }
	t := bench.Table{Title: "Every row", Header: []string{"row", "status"}, Note: intervalLegend}
	for i, run := range h.Runs {
		if isShown(i) {
			t.Header = append(t.Header, run.Name)
		}
	}
	t.Header = append(t.Header, "last over first")
	for _, tr := range tracks(h) {
		first := slices.IndexFunc(tr.rows, func(row *bench.Result) bool { return row != nil })
		cells := []string{tr.id, status(h.Runs[first].Scheme(tr.rows[first].Scheme))}
		for i, row := range tr.rows {
			if isShown(i) {
				cells = append(cells, units.Timing(row))
			}
		}
		ratio := units.Missing
		if times := tr.times(); len(times) > 1 {
			ratio = quantity.Number(times[len(times)-1]/times[0]) + "x"
		}
		t.Rows = append(t.Rows, append(cells, ratio))
	}
	return t
}
