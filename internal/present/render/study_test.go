package render

import (
	"strings"
	"testing"

	"github.com/keyrace/keyrace/bench"
)

func TestEveryFormatShowsAnInconclusiveClaim(t *testing.T) {
	r := bench.NewResults()
	samples := []bench.Sample{{Ops: 1, NS: 100}}
	r.Results = []*bench.Result{{ID: "a", Scheme: "a", Op: "op", Threads: 1, Samples: samples, NS: bench.Summarize(samples)}}
	r.Study = &bench.Study{Claims: []bench.Claim{{
		Text: "Faster", Rows: []string{"a"}, Unit: "x", Published: new(1.2), Min: new(1.14), Tolerance: new(0.05),
		Measured: new(1.2), Low: new(1.1), High: new(1.3), Verdict: bench.Inconclusive, Reason: "raise --time",
	}}}
	for _, format := range Names() {
		bound := "over 1.14x"
		if format == "json" {
			bound = `"tolerance"`
		}
		out := strings.ReplaceAll(written(t, format, r), `\`, "")
		for _, want := range []string{"inconclusive", "raise --time", bound} {
			if !strings.Contains(out, want) {
				t.Errorf("%s lacks %q", format, want)
			}
		}
	}
}
