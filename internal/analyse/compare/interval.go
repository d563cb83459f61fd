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
	tail = 0.025
	// median is the middle quantile.
	median = 0.5
	// enoughCalls is how many calls of a random op show its scatter.
	enoughCalls = 30
)

// An interval is a positive figure with the range in which it may truly lie.
type interval struct{ low, value, high float64 }

// dividedBy returns the interval of a/b. Its ends come from the opposite ends of
// the two, so it holds the true ratio far more often than 95 % of the time. That
// keeps false alarms rare in a run of a hundred rows.
func (a interval) dividedBy(b interval) interval {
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
	// This is the distribution of the number of slices below the true quantile.
	below := distuv.Binomial{N: float64(len(s)), P: q}
	low := sort.Search(len(s), func(k int) bool { return below.CDF(float64(k)) > tail }) - 1
	high := sort.Search(len(s), func(k int) bool { return below.CDF(float64(k)) >= 1-tail })
	value := stat.Quantile(q, stat.Empirical, s, nil)
	ok = low >= 0 && high < len(s)
	low = max(low, 0)
	high = min(high, len(s)-1)
	return interval{s[low], value, s[high]}, ok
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
		t.low = min(t.low, *figure.Low)
		t.high = max(t.high, *figure.High)
	}
	n := sampleSize(row)
	if !hasInterval || (row.Random && n < enoughCalls) {
		mean := distuv.Gamma{Alpha: n, Beta: n}
		t.low = min(t.low, t.value/mean.Quantile(1-tail))
		t.high = max(t.high, t.value/mean.Quantile(tail))
	}
	return t
}

// sampleSize counts the values behind a row's figure, from 1 up to enoughCalls: a random
// op's calls, or any other's slices.
func sampleSize(row *bench.Result) float64 {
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
