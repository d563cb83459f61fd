package compare

import (
	"slices"
	"sort"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/keyrace/keyrace/bench"
)

const (
	// tail is the chance that a figure lies beyond one end of its 95 % interval.
	tail   = 0.025
	median = 0.5
	// enoughCalls is how many calls of a random op show its scatter.
	enoughCalls = 30
)

// An interval is a positive figure with the range in which it may truly lie.
type interval struct{ low, value, high float64 }

// over returns a divided by b. The range takes both at their worst, so it misses
// far more rarely than either, as it must where a run has a hundred rows.
func (a interval) over(b interval) interval {
	return interval{a.low / b.high, a.value / b.value, a.high / b.low}
}

// A series is the times of a row's slices, in order of size.
type series []float64

// seriesOf leaves out slices of no length, which come from a clock that did not tick.
func seriesOf(samples []bench.Sample) series {
	var s series
	for _, sample := range samples {
		if sample.NS > 0 {
			s = append(s, sample.NS)
		}
	}
	slices.Sort(s)
	return s
}

// quantile returns the time below which the share q of the slices lie. Its interval
// comes from order statistics. With too few slices for that, ok is false and the
// interval ends at the fastest or the slowest. There must be a slice.
func (s series) quantile(q float64) (_ interval, ok bool) {
	below := distuv.Binomial{N: float64(len(s)), P: q} // how many slices fall below the true quantile
	low := sort.Search(len(s), func(k int) bool { return below.CDF(float64(k)) > tail }) - 1
	high := sort.Search(len(s), func(k int) bool { return below.CDF(float64(k)) >= 1-tail })
	value := stat.Quantile(q, stat.Empirical, s, nil)
	return interval{s[max(low, 0)], value, s[min(high, len(s)-1)]}, low >= 0 && high < len(s)
}

// roughTime returns the figure of a random op, or of a row with few slices. A few
// values say little of their own scatter, and an op that became very slow may have
// only one. Their interval is therefore at least that of a mean of exponential
// times, which vary as much as a search that retries until it succeeds.
func roughTime(row *bench.Result) interval {
	figure := row.Time()
	t := interval{figure.Value, figure.Value, figure.Value}
	hasInterval := figure.Low != nil && figure.High != nil && *figure.Low > 0
	if hasInterval {
		t.low, t.high = min(t.low, *figure.Low), max(t.high, *figure.High)
	}
	n := draws(row)
	if !hasInterval || row.Random && n < enoughCalls {
		mean := distuv.Gamma{Alpha: n, Beta: n}
		t.low = min(t.low, t.value/mean.Quantile(1-tail))
		t.high = max(t.high, t.value/mean.Quantile(tail))
	}
	return t
}

// draws counts the values behind a row's figure, from 1 up to enoughCalls: a random
// op's calls, or any other's slices.
func draws(row *bench.Result) float64 {
	n := 0.0
	for _, sample := range row.Samples {
		if row.Random {
			n += float64(sample.Ops)
		} else {
			n++
		}
	}
	return min(max(n, 1), enoughCalls)
}
