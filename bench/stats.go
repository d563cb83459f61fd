package bench

import (
	"math"

	"golang.org/x/perf/benchmath"
	"gonum.org/v1/gonum/stat"

	"github.com/keyrace/keyrace/internal/base/student"
)

const (
	confidence = 0.95
	// minSlices is the fewest values whose range holds their median with that
	// confidence: 1 - 2/2^6 = 0.97.
	minSlices = 6
)

// An Estimate is a figure with its 95 % interval. Low and High are nil where
// there were too few values to give one.
type Estimate struct {
	Value     float64
	Low, High *float64
}

// Excludes reports whether there is an interval, and x lies outside it. A ratio
// that does not exclude 1 shows no difference.
func (e Estimate) Excludes(x float64) bool {
	return e.Low != nil && e.High != nil && (x < *e.Low || x > *e.High)
}

// Median returns the median of values, of which there must be some. Its interval
// comes from order statistics, and assumes nothing of their distribution.
func Median(values []float64) Estimate {
	sample := benchmath.NewSample(append([]float64(nil), values...), &benchmath.DefaultThresholds)
	summary := benchmath.AssumeNothing.Summary(sample, confidence)
	if len(values) < minSlices {
		return Estimate{Value: summary.Center}
	}
	return Estimate{summary.Center, &summary.Lo, &summary.Hi}
}

// Summarize returns the timing that the slices show, or nil if there are none.
func Summarize(samples []Sample) *Timing {
	if len(samples) == 0 {
		return nil
	}
	median := Median(times(samples))
	centre, spread := meanAndSpread(samples)
	mean := around(centre, spread, len(samples))
	return &Timing{median.Value, median.Low, median.High, mean.Value, mean.Low, mean.High}
}

// Time returns the row's figure in nanoseconds: the median, or for a random op
// the mean. The row must have been measured.
func (r *Result) Time() Estimate {
	if r.Random {
		return Estimate{r.NS.Mean, r.NS.MeanLow, r.NS.MeanHigh}
	}
	return Estimate{r.NS.Median, r.NS.Low, r.NS.High}
}

// Compare returns a's time divided by b's, for two rows of one race. It is the
// median over the rounds in which both ran, which cancels drift; if either op is
// random, it is the ratio of the means. It fails if there is nothing to divide.
func Compare(a, b *Result) (ratio Estimate, ok bool) {
	if len(a.Samples) == 0 || len(b.Samples) == 0 {
		return Estimate{}, false
	}
	if a.Random || b.Random {
		meanA, spreadA := meanAndSpread(a.Samples)
		meanB, spreadB := meanAndSpread(b.Samples)
		return around(meanA/meanB, math.Hypot(spreadA, spreadB), min(len(a.Samples), len(b.Samples))), meanB > 0
	}
	inRound := map[int]float64{}
	for _, s := range b.Samples {
		inRound[s.Round] = s.NS
	}
	var ratios []float64
	for _, s := range a.Samples {
		if divisor := inRound[s.Round]; divisor > 0 {
			ratios = append(ratios, s.NS/divisor)
		}
	}
	if len(ratios) == 0 {
		return Estimate{}, false
	}
	return Median(ratios), true
}

func times(samples []Sample) []float64 {
	values := make([]float64, len(samples))
	for i, s := range samples {
		values[i] = s.NS
	}
	return values
}

// meanAndSpread returns the slices' mean, and its standard error as a share of it.
func meanAndSpread(samples []Sample) (mean, spread float64) {
	mean, deviation := stat.MeanStdDev(times(samples), nil)
	if len(samples) < 2 || mean == 0 {
		return mean, 0
	}
	return mean, stat.StdErr(deviation, float64(len(samples))) / mean
}

// around gives value Student's interval for n slices. It is taken on a
// logarithmic scale, because times are skewed and never negative.
func around(value, spread float64, n int) Estimate {
	if n < minSlices {
		return Estimate{Value: value}
	}
	factor := math.Exp(student.HalfWidth(spread, n))
	return Estimate{value, new(value / factor), new(value * factor)}
}
