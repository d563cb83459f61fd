package study

import (
	"strings"
	"testing"

	"github.com/keyrace/keyrace/bench"
)

// marks writes each claim's verdict as one character.
func marks(claims []bench.Claim) string {
	var text strings.Builder
	for _, claim := range claims {
		text.WriteString(map[bench.Verdict]string{
			bench.Holds: "+", bench.DoesNotHold: "-", bench.Inconclusive: "~", bench.NotMeasurable: "?",
		}[claim.Verdict])
	}
	return text.String()
}

// spreadRow makes up a row whose slices take low and high nanoseconds in turn.
func spreadRow(name string, slices int, low, high float64) *bench.Result {
	row := &bench.Result{ID: name, Scheme: name}
	for round := range slices {
		row.Samples = append(row.Samples, bench.Sample{Round: round, Ops: 1, NS: []float64{low, high}[round%2]})
	}
	row.NS = bench.Summarize(row.Samples)
	return row
}

func TestTheIntervalDecides(t *testing.T) {
	unit := cost{spreadRow("unit", 20, 1, 1)}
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
		slow := cost{spreadRow("slow", test.slices, test.low, test.high)}
		claims := []bench.Claim{faster("", slow, unit), speedUp("", 2, slow, unit), aboutTimes("", 2, slow, unit)}
		if got := marks(claims); got != test.want {
			t.Errorf("%d slices from %g to %g: got %s, want %s", test.slices, test.low, test.high, got, test.want)
		}
		for _, claim := range claims {
			if strings.Contains(claim.Reason, "raise --time") != (claim.Verdict == bench.Inconclusive) {
				t.Errorf("%s has the reason %q", claim.Verdict, claim.Reason)
			}
		}
	}
}

func TestAnInconclusiveClaimGivesItsIntervalAndBound(t *testing.T) {
	claim := speedUp("", 1.2, cost{spreadRow("slow", 20, 1.1, 1.4)}, cost{spreadRow("fast", 20, 1, 1)})
	const want = "the interval, 1.10x to 1.40x, includes the bound of 1.14x; raise --time and --rounds"
	if claim.Reason != want || *claim.Tolerance != 0.05 {
		t.Errorf("got %q, with a tolerance of %g", claim.Reason, *claim.Tolerance)
	}
}

func TestEveryPairCounts(t *testing.T) {
	one, two, three := spreadRow("one", 20, 1, 1), spreadRow("two", 20, 2, 2), spreadRow("three", 20, 3, 3)
	noisy := spreadRow("noisy", 20, 0.5, 50)
	got := marks([]bench.Claim{
		allFaster("", cost{two, three}, cost{one}),
		allFaster("", cost{two, noisy}, cost{one}),
		allFaster("", cost{one, noisy}, cost{two}),
		someFaster("", cost{two}, cost{noisy, one}),
		someFaster("", cost{two}, cost{noisy, three}),
		someFaster("", cost{one}, cost{two, three}),
	})
	if want := "+~-+~-"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestEveryPublishedFigureHasATolerance(t *testing.T) {
	for _, s := range All() {
		_, claims := s.Judge(new(bench.Results))
		for _, claim := range claims {
			if claim.Published != nil && (claim.Tolerance == nil || claim.Min == nil) {
				t.Errorf("%s: %q has none", s.Name, claim.Text)
			}
		}
	}
}
