// Package claim gives verdicts on a study's claims. A claim sets bounds on a ratio,
// and the ratio's 95 % interval decides whether it holds.
package claim

import (
	"fmt"
	"slices"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/quantity"
	"github.com/keyrace/keyrace/internal/study"
)

// The tolerances, as shares of a published figure.
const (
	// speedUpTolerance is how far a speed-up may fall short. The smallest published
	// speed-up is 1.09x, so code that gains nothing still fails.
	speedUpTolerance = 0.05
	// aboutTolerance is what "about" allows either way. With any more, the ranges
	// of "about six times" and "about eight times" would overlap.
	aboutTolerance = 1.0 / 7
)

// TimeAdvice tells a user how to narrow the interval of a time.
const TimeAdvice = "raise --time and --rounds"

// RatioAbove returns a claim, not yet judged, that a ratio is above a bound.
func RatioAbove(text string, bound float64) bench.Claim {
	return bench.Claim{
		Text: text, Rows: []string{}, Unit: string(bench.UnitRatio), Min: &bound,
		Verdict: bench.NotMeasurable, Reason: "a row that it needs was not measured",
	}
}

// RatioAbout returns a claim, not yet judged, that a ratio is about the published one.
func RatioAbout(text string, published float64) bench.Claim {
	c := RatioAbove(text, published*(1-aboutTolerance))
	c.Max = new(published * (1 + aboutTolerance))
	c.Published = &published
	c.Tolerance = new(aboutTolerance)
	return c
}

// Judge gives a claim its verdict. The interval alone decides, so a wider one can
// only make the claim inconclusive. advice says how to narrow it.
func Judge(c bench.Claim, ratio bench.Estimate, advice string) bench.Claim {
	c.Measured, c.Low, c.High = &ratio.Value, ratio.Low, ratio.High
	if ratio.Low == nil || ratio.High == nil {
		c.Verdict = bench.Inconclusive
		c.Reason = "there are too few measurements for an interval; " + advice
		return c
	}
	for _, bound := range []*float64{c.Min, c.Max} {
		if bound != nil && !ratio.Excludes(*bound) {
			c.Verdict = bench.Inconclusive
			c.Reason = fmt.Sprintf("the interval, %sx to %sx, includes the bound of %sx; %s",
				quantity.Number(*ratio.Low), quantity.Number(*ratio.High), quantity.Number(*bound), advice)
			return c
		}
	}
	tooLow := *ratio.High < *c.Min
	tooHigh := c.Max != nil && *ratio.Low > *c.Max
	if tooLow || tooHigh {
		c.Verdict = bench.DoesNotHold
	} else {
		c.Verdict = bench.Holds
	}
	c.Reason = ""
	return c
}

// judgeTimes judges a claim by slow's time divided by fast's, if both were measured.
func judgeTimes(c bench.Claim, slow, fast study.Cost) bench.Claim {
	c.Rows = study.IDs(slices.Concat(slow, fast)...)
	ratio, ok := study.TimeRatio(slow, fast)
	if !ok {
		return c
	}
	return Judge(c, ratio, TimeAdvice)
}

// Faster claims that fast takes less time than slow.
func Faster(text string, slow, fast study.Cost) bench.Claim {
	return judgeTimes(RatioAbove(text, 1), slow, fast)
}

// SpeedUp claims that slow's time divided by fast's reaches the published figure,
// less the tolerance.
func SpeedUp(text string, published float64, slow, fast study.Cost) bench.Claim {
	c := RatioAbove(text, published*(1-speedUpTolerance))
	c.Published = &published
	c.Tolerance = new(speedUpTolerance)
	return judgeTimes(c, slow, fast)
}

// AboutTimes claims that slow's time divided by fast's is about the published figure.
func AboutTimes(text string, published float64, slow, fast study.Cost) bench.Claim {
	return judgeTimes(RatioAbout(text, published), slow, fast)
}
