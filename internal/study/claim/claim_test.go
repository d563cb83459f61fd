package claim

import (
	"strings"
	"testing"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/study"
	"github.com/keyrace/keyrace/internal/study/studytest"
)

// spreadRow makes up a row whose slices take low and high nanoseconds in turn.
func spreadRow(name string, slices int, low, high float64) *bench.Result {
	row := &bench.Result{ID: name, Scheme: name}
	for round := range slices {
		ns := low
		if round%2 == 1 {
			ns = high
		}
		row.Samples = append(row.Samples, bench.Sample{Round: round, Ops: 1, NS: ns})
	}
	row.NS = bench.Summarize(row.Samples)
	return row
}

func TestTheIntervalDecides(t *testing.T) {
	unit := study.Cost{spreadRow("unit", 20, 1, 1)}
	for _, test := range []struct {
		slices    int
		low, high float64
		want      string // faster; a speed-up of 2x, so over 1.9x; about 2x, so 1.71x to 2.29x
	}{
		{20, 0.8, 0.9, "---"},
		{20, 0.9, 1.1, "~--"},
		{20, 1, 1, "~--"},
		{20, 1.6, 1.8, "+-~"},
		{20, 1.75, 1.85, "+-+"},
		{20, 1.85, 1.95, "+~+"},
		{20, 1.92, 1.98, "+++"},
		{20, 2.2, 2.4, "++~"},
		{20, 2.4, 2.6, "++-"},
		{20, 0.34, 16.8, "~~~"},
		{1, 2, 2, "~~~"},
		{5, 0.5, 0.5, "~~~"},
		{0, 2, 2, "???"},
	} {
		slow := study.Cost{spreadRow("slow", test.slices, test.low, test.high)}
		claims := []bench.Claim{Faster("", slow, unit), SpeedUp("", 2, slow, unit), AboutTimes("", 2, slow, unit)}
		if got := studytest.Verdicts(claims); got != test.want {
			t.Errorf("%d slices from %g to %g: got %s, want %s", test.slices, test.low, test.high, got, test.want)
		}
		for _, c := range claims {
			if strings.Contains(c.Reason, "raise --time") != (c.Verdict == bench.Inconclusive) {
				t.Errorf("%s has the reason %q", c.Verdict, c.Reason)
			}
		}
	}
}

func TestAnInconclusiveClaimGivesItsIntervalAndBound(t *testing.T) {
	c := SpeedUp("", 1.2, study.Cost{spreadRow("slow", 20, 1.1, 1.4)}, study.Cost{spreadRow("fast", 20, 1, 1)})
	const want = "the interval, 1.10x to 1.40x, includes the bound of 1.14x; raise --time and --rounds"
	if c.Reason != want || *c.Tolerance != 0.05 {
		t.Errorf("got %q, with a tolerance of %g", c.Reason, *c.Tolerance)
	}
}

func TestEveryPairCounts(t *testing.T) {
	one, two, three := spreadRow("one", 20, 1, 1), spreadRow("two", 20, 2, 2), spreadRow("three", 20, 3, 3)
	noisy := spreadRow("noisy", 20, 0.5, 50)
	got := studytest.Verdicts([]bench.Claim{
		AllFaster("", study.Cost{two, three}, study.Cost{one}),
		AllFaster("", study.Cost{two, noisy}, study.Cost{one}),
		AllFaster("", study.Cost{one, noisy}, study.Cost{two}),
		SomeFaster("", study.Cost{two}, study.Cost{noisy, one}),
		SomeFaster("", study.Cost{two}, study.Cost{noisy, three}),
		SomeFaster("", study.Cost{one}, study.Cost{two, three}),
	})
	if want := "+~-+~-"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
