// Package studytest makes up results for the tests of studies, and abbreviates verdicts.
package studytest

import (
	"strings"
	"time"

	"github.com/keyrace/keyrace/bench"
)

// Verdicts writes each claim's verdict as one character: + holds, - does not hold,
// ~ is inconclusive, and ? cannot be measured.
func Verdicts(claims []bench.Claim) string {
	symbols := map[bench.Verdict]string{
		bench.Holds: "+", bench.DoesNotHold: "-", bench.Inconclusive: "~", bench.NotMeasurable: "?",
	}
	var text strings.Builder
	for _, c := range claims {
		text.WriteString(symbols[c.Verdict])
	}
	return text.String()
}

// rounds is enough for an interval.
const rounds = 10

// AddRow adds a row to the results, with an ID and with slices that all take ns.
func AddRow(r *bench.Results, row bench.Result, ns float64) *bench.Result {
	row.ID = row.Scheme + "/" + row.Label() + "/" + row.Op
	row.Threads = 1
	for round := range rounds {
		row.Samples = append(row.Samples, bench.Sample{Round: round, Ops: 1, NS: ns})
	}
	row.NS = bench.Summarize(row.Samples)
	r.Results = append(r.Results, &row)
	return &row
}

// AddMeteredRow adds a row that takes ns, with windows at a power of watts, each
// give or take 1 %. If watts is zero, the windows have no energy.
func AddMeteredRow(r *bench.Results, template bench.Result, ns, watts float64) {
	row := AddRow(r, template, ns)
	for round := range row.Samples {
		row.Samples[round].NS *= 0.99 + 0.002*float64(round)
	}
	row.NS = bench.Summarize(row.Samples)
	for _, noise := range []float64{0.99, 1, 1.01} {
		window := bench.Window{End: time.Time{}.Add(time.Second), Ops: int64(1e9 / ns)}
		if watts > 0 {
			window.Joules = new(watts * noise)
		}
		row.Windows = append(row.Windows, window)
	}
	if watts > 0 {
		row.Energy = &bench.Energy{Joules: watts * ns / 1e9}
	}
}

// KeepOneSlice leaves a row with too few slices for an interval.
func KeepOneSlice(row *bench.Result) {
	row.Samples = row.Samples[:1]
	row.NS = bench.Summarize(row.Samples)
}
