package render

import (
	"fmt"
	"slices"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/analyse/history"
	"github.com/keyrace/keyrace/internal/base/quantity"
	"github.com/keyrace/keyrace/internal/present/chart"
)

// comparisons sets the races of different machines beside each other, and apart
// from them the handshakes, whose times are those of a link and a server.
func comparisons(runs []history.Run) (sections []section) {
	races := where(runs, func(run history.Run) bool { return !run.IsHandshake() })
	if slices.ContainsFunc(races, func(run history.Run) bool { return !history.SameMachine(run.Machine, races[0].Machine) }) {
		sections = append(sections, section{
			Title: "The machines compared", Findings: machineFindings(races),
			Figures: drawable([]Figure{{
				Name: "machines", Title: "Time on each machine", Caption: "Each scheme's fastest implementation on each.", Chart: runDots(races),
			}}),
		})
	}
	if handshakes := where(runs, history.Run.IsHandshake); len(handshakes) > 1 {
		sections = append(sections, section{
			Title: "The handshakes compared",
			Figures: drawable([]Figure{{
				Name: "handshakes", Title: "Time per handshake", Caption: "These times include each link and its server.", Chart: runDots(handshakes),
			}}),
		})
	}
	return sections
}

// machineFindings compares each other machine's run with the first, on the rows that they share.
func machineFindings(runs []history.Run) []string {
	first := runs[0]
	firstTimes := fastestTimes(first)
	var sentences []string
	for _, run := range runs[1:] {
		if history.SameMachine(run.Machine, first.Machine) {
			continue
		}
		var ratios []float64
		for key, ns := range fastestTimes(run) {
			if firstTimes[key] > 0 {
				ratios = append(ratios, ns/firstTimes[key])
			}
		}
		if len(ratios) == 0 {
			sentences = append(sentences, fmt.Sprintf("%s has no row in common with %s.", runTitle(run), runTitle(first)))
			continue
		}
		sentences = append(sentences, fmt.Sprintf("%s takes %s times as long as %s, at the median of %d shared rows.",
			runTitle(run), quantity.Number(bench.Median(ratios).Value), runTitle(first), len(ratios)))
	}
	return sentences
}

// A portableID identifies a row on any machine. It leaves out the ISA and the build.
type portableID struct{ scheme, impl, variant, task string }

// fastestTimes returns the least time of a run's rows for each portableID.
func fastestTimes(run history.Run) map[portableID]float64 {
	idOf := func(row *bench.Result) portableID { return portableID{row.Scheme, row.Impl, row.Variant, task(row)} }
	times := map[portableID]float64{}
	for _, rows := range groupBy(timed(run.Results), idOf) {
		fastest := ranked(rows)[0]
		times[idOf(fastest)] = fastest.Time().Value
	}
	return times
}

// runDots sets the runs beside each other, scheme by scheme.
func runDots(runs []history.Run) *chart.Chart {
	type schemeOp struct{ scheme, op string }
	dots := chart.Dots{Axis: timeAxis}
	line := map[schemeOp]int{}
	for _, run := range runs {
		for _, e := range entries(run.Results) {
			key := schemeOp{e.Name, e.main.Op}
			if _, seen := line[key]; !seen {
				line[key] = len(dots.Rows)
				dots.Rows = append(dots.Rows, schemeRow(e.Scheme, ", "+e.main.Op, nil))
			}
			row := &dots.Rows[line[key]]
			row.Marks = append(row.Marks, chart.Mark{Series: runTitle(run), Estimate: e.main.Time()})
		}
	}
	return dots.Chart()
}
