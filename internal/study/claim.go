package study

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/quantity"
)

// The tolerances, as shares of a published figure.
const (
	// speedUpTolerance is how far a speed-up may fall short. The least that was
	// published is 1.09x, so code that gains nothing still fails.
	speedUpTolerance = 0.05
	// aboutTolerance is what "about" allows either way. It is the most that keeps
	// "about six times" apart from "about eight times".
	aboutTolerance = 1.0 / 7
)

const (
	rowMissing = "a row that it needs was not measured"
	// raiseTime is what narrows the interval of a time, or gives it one.
	raiseTime = "raise --time and --rounds"
)

// ratioAbove returns a claim, not yet judged, that a ratio is above least.
func ratioAbove(text string, least float64) bench.Claim {
	return bench.Claim{Text: text, Rows: ids(), Unit: "x", Min: &least, Verdict: bench.NotMeasurable, Reason: rowMissing}
}

// ratioAbout returns a claim, not yet judged, that a ratio is about the published one.
func ratioAbout(text string, published float64) bench.Claim {
	claim := ratioAbove(text, published*(1-aboutTolerance))
	claim.Max = new(published * (1 + aboutTolerance))
	claim.Published, claim.Tolerance = &published, new(aboutTolerance)
	return claim
}

// judge gives a claim its verdict. The interval alone decides, so a wider one can
// only make the claim inconclusive. advice says how to narrow it.
func judge(claim bench.Claim, ratio bench.Estimate, advice string) bench.Claim {
	claim.Measured, claim.Low, claim.High = &ratio.Value, ratio.Low, ratio.High
	claim.Verdict = bench.Inconclusive
	if ratio.Low == nil || ratio.High == nil {
		claim.Reason = "there are too few measurements for an interval; " + advice
		return claim
	}
	for _, bound := range []*float64{claim.Min, claim.Max} {
		if bound != nil && !ratio.Excludes(*bound) {
			claim.Reason = fmt.Sprintf("the interval, %sx to %sx, includes the bound of %sx; %s",
				quantity.Number(*ratio.Low), quantity.Number(*ratio.High), quantity.Number(*bound), advice)
			return claim
		}
	}
	claim.Verdict, claim.Reason = bench.Holds, ""
	if *ratio.High < *claim.Min || claim.Max != nil && *ratio.Low > *claim.Max {
		claim.Verdict = bench.DoesNotHold
	}
	return claim
}

// judgeTimes judges a claim by slow's time divided by fast's, if both were measured.
func judgeTimes(claim bench.Claim, slow, fast cost) bench.Claim {
	claim.Rows = ids(slices.Concat(slow, fast)...)
	ratio, ok := slow.over(fast)
	if !ok {
		return claim
	}
	return judge(claim, ratio, raiseTime)
}

// faster claims that fast takes less time than slow.
func faster(text string, slow, fast cost) bench.Claim {
	return judgeTimes(ratioAbove(text, 1), slow, fast)
}

// speedUp claims that slow's time over fast's reaches the published figure, less
// the tolerance.
func speedUp(text string, published float64, slow, fast cost) bench.Claim {
	claim := ratioAbove(text, published*(1-speedUpTolerance))
	claim.Published, claim.Tolerance = &published, new(speedUpTolerance)
	return judgeTimes(claim, slow, fast)
}

// aboutTimes claims that slow's time over fast's is about the published figure.
func aboutTimes(text string, published float64, slow, fast cost) bench.Claim {
	return judgeTimes(ratioAbout(text, published), slow, fast)
}

// allFaster claims that each of the fast rows beats each of the slow ones. Every
// pair is judged, because the closest pair need not be the least certain.
func allFaster(text string, slow, fast []*bench.Result) bench.Claim {
	var pairs []bench.Claim
	for _, s := range slow {
		for _, f := range fast {
			pair := faster(text, cost{s}, cost{f})
			if pair.Measured != nil {
				pair.Reason = strings.TrimSuffix(fmt.Sprintf("%s over %s; %s", rowName(s), rowName(f), pair.Reason), "; ")
			}
			pairs = append(pairs, pair)
		}
	}
	return allOf(text, pairs)
}

func rowName(row *bench.Result) string { return strings.TrimSpace(row.Scheme + " " + row.Variant) }

// allOf claims that every part holds. It has the verdict and figures of the weakest.
func allOf(text string, parts []bench.Claim) bench.Claim {
	return combine(text, parts, slices.MinFunc)
}

// anyOf claims that some part holds. It has the verdict and figures of the strongest.
func anyOf(text string, parts []bench.Claim) bench.Claim {
	return combine(text, parts, slices.MaxFunc)
}

// combine returns the part that choose picks, with the rows of all the parts.
func combine(text string, parts []bench.Claim, choose func([]bench.Claim, func(a, b bench.Claim) int) bench.Claim) bench.Claim {
	if len(parts) == 0 {
		return ratioAbove(text, 1)
	}
	claim := choose(parts, byStrength)
	claim.Rows = ids()
	for _, part := range parts {
		claim.Rows = append(claim.Rows, part.Rows...)
	}
	slices.Sort(claim.Rows)
	claim.Rows = slices.Compact(claim.Rows)
	return claim
}

// byStrength orders claims that a ratio is above 1, from one that fails by the
// most to one that holds by the most.
func byStrength(a, b bench.Claim) int {
	verdicts := []bench.Verdict{bench.DoesNotHold, bench.NotMeasurable, bench.Inconclusive, bench.Holds}
	if a.Verdict != b.Verdict || a.Verdict == bench.NotMeasurable {
		return slices.Index(verdicts, a.Verdict) - slices.Index(verdicts, b.Verdict)
	}
	return cmp.Compare(*a.Measured, *b.Measured)
}
