package claim

import (
	"cmp"
	"slices"
	"strings"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/study"
)

// AllFaster claims that each of the fast rows beats each of the slow ones. Every
// pair is judged, because the closest pair need not be the least certain.
func AllFaster(text string, slow, fast []*bench.Result) bench.Claim {
	var pairs []bench.Claim
	for _, slowRow := range slow {
		for _, fastRow := range fast {
			pairs = append(pairs, pairFaster(text, slowRow, fastRow))
		}
	}
	return AllOf(text, pairs)
}

// pairFaster is [Faster] for two rows, with their names in the reason.
func pairFaster(text string, slow, fast *bench.Result) bench.Claim {
	c := Faster(text, study.Cost{slow}, study.Cost{fast})
	if c.Measured == nil {
		return c
	}
	names := rowName(slow) + " over " + rowName(fast)
	if c.Reason == "" {
		c.Reason = names
	} else {
		c.Reason = names + "; " + c.Reason
	}
	return c
}

func rowName(row *bench.Result) string { return strings.TrimSpace(row.Scheme + " " + row.Variant) }

// SomeFaster claims that one of the fast rows beats each of the slow ones. It has
// the verdict and figures of the strongest of them.
func SomeFaster(text string, slow, fast []*bench.Result) bench.Claim {
	if len(fast) == 0 {
		return RatioAbove(text, 1)
	}
	var parts []bench.Claim
	for _, row := range fast {
		parts = append(parts, AllFaster(text, slow, []*bench.Result{row}))
	}
	strongest := slices.MaxFunc(parts, byStrength)
	strongest.Rows = rowsOf(parts)
	return strongest
}

// AllOf claims that every part holds. It has the verdict and figures of the weakest.
func AllOf(text string, parts []bench.Claim) bench.Claim {
	if len(parts) == 0 {
		return RatioAbove(text, 1)
	}
	weakest := slices.MinFunc(parts, byStrength)
	weakest.Rows = rowsOf(parts)
	return weakest
}

// rowsOf returns the distinct rows of all the claims, sorted.
func rowsOf(claims []bench.Claim) []string {
	ids := []string{}
	for _, c := range claims {
		ids = append(ids, c.Rows...)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// verdictStrength orders the verdicts from the weakest to the strongest.
var verdictStrength = map[bench.Verdict]int{
	bench.DoesNotHold: 0, bench.NotMeasurable: 1, bench.Inconclusive: 2, bench.Holds: 3,
}

// byStrength orders claims that a ratio is above 1, from one that fails by the
// most to one that holds by the most.
func byStrength(a, b bench.Claim) int {
	if a.Verdict != b.Verdict {
		return cmp.Compare(verdictStrength[a.Verdict], verdictStrength[b.Verdict])
	}
	if a.Verdict == bench.NotMeasurable {
		return 0
	}
	return cmp.Compare(*a.Measured, *b.Measured)
}
