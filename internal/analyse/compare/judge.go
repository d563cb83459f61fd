package compare

import (
	"math"
	"slices"

	"github.com/keyrace/keyrace/bench"
)

// quantiles are those at which runs may be compared. The first is the lowest for
// which the default 30 slices give an interval.
var quantiles = []float64{0.125, 0.25, median, 0.75}

// What would decide an inconclusive row.
const (
	adviceCalls  = "Raise --time: the op's cost is random, and its mean needs more calls."
	adviceSlices = "Raise --rounds and --time: an interval needs at least six slices."
	adviceDrift  = "Repeat both runs on one quiet machine, one right after the other, or raise --threshold: the machine's speed differed too much."
	adviceCores  = "Close other programs, or lower --threads: the threads did not get a core each."
	adviceAlone  = "Repeat both runs, or raise --threshold: no other op of this code moved, and one alone can move with where its data lies in memory."
	adviceNoise  = "Raise --time and --rounds: the change is too near the threshold for the scatter of the slices."
)

// A judge gives the verdicts. Its changes are ratios of new time to old.
type judge struct {
	before, after *bench.Results
	// limit is the ratio that the threshold allows.
	limit        float64
	hasYardstick bool
	// drifts has, for each of the quantiles, how a row whose code is the same may have changed.
	drifts map[float64]interval
}

func newJudge(before, after *bench.Results, threshold float64) *judge {
	oldYardstick := seriesOf(before.Method.Yardstick)
	newYardstick := seriesOf(after.Method.Yardstick)
	j := &judge{
		before:       before,
		after:        after,
		limit:        1 + threshold,
		hasYardstick: len(oldYardstick) > 0 && len(newYardstick) > 0,
		drifts:       map[float64]interval{},
	}
	for _, q := range quantiles {
		j.drifts[q] = interval{1, 1, 1}
		if j.hasYardstick {
			j.drifts[q] = driftAt(q, oldYardstick, newYardstick)
		}
	}
	return j
}

// driftAt reads the drift from the yardstick. What slows one computation may spare
// another, or slow it more, so the drift is taken to be uncertain by its own size.
func driftAt(q float64, before, after series) interval {
	oldTime, _ := before.quantile(q)
	newTime, _ := after.quantile(q)
	drift := newTime.dividedBy(oldTime)
	size := max(drift.value, 1/drift.value)
	return interval{drift.low / size, drift.value, drift.high * size}
}

// driftOf returns the drift of a pair at the quantile q. A yardstick timed by the
// CPU clock does not see the waits for a core that stretch a row timed by the wall clock.
func (j *judge) driftOf(p pair, q float64) interval {
	drift := j.drifts[q]
	drift.low *= coreShare(j.before, p.before)
	drift.high /= coreShare(j.after, p.after)
	return drift
}

// coreShare returns a lower bound on the share of a row's time in which it had a
// core. That is 1 for a row timed by the CPU clock.
func coreShare(r *bench.Results, row *bench.Result) float64 {
	share := r.Method.CPUShare
	if row.Clock != bench.WallClock || share == nil || *share <= 0 {
		return 1
	}
	return min(*share, 1)
}

// lackedCores reports whether a row's threads had to share cores, by an unknown amount.
func lackedCores(r *bench.Results, row *bench.Result) bool {
	return row.Threads > 1 && slices.ContainsFunc(r.WarningDetails, func(w bench.Warning) bool {
		return w.Kind == bench.WarnCores && w.Concerns(row.ID)
	})
}

// A measurement is one pair's times, and how they changed beyond drift.
type measurement struct {
	before, after, drift, change interval
	// rough marks times that are not quantiles of the slices.
	rough bool
}

// measure compares a pair at the quantile q, or if it has too few slices for that at the median.
func (j *judge) measure(p pair, q float64) measurement {
	before, after := seriesOf(p.before.Samples), seriesOf(p.after.Samples)
	if !p.before.Random && !p.after.Random && len(before) > 0 && len(after) > 0 {
		for _, at := range []float64{q, median} {
			oldTime, oldOK := before.quantile(at)
			newTime, newOK := after.quantile(at)
			if oldOK && newOK {
				return newMeasurement(oldTime, newTime, j.driftOf(p, at))
			}
		}
	}
	m := newMeasurement(roughTime(p.before), roughTime(p.after), j.driftOf(p, median))
	m.rough = true
	return m
}

func newMeasurement(before, after, drift interval) measurement {
	return measurement{before: before, after: after, drift: drift, change: after.dividedBy(before).dividedBy(drift)}
}

// steadiestQuantile returns the quantile that gives the narrowest intervals. Other
// programs only add time, so it is usually a low one. On a machine that was nearly
// always busy, fast slices are rare and a higher one is steadier. The choice depends
// on the intervals' widths alone, so a slowdown cannot bias it.
func (j *judge) steadiestQuantile(pairs []pair) float64 {
	best, least := median, math.Inf(1)
	for _, q := range quantiles {
		width := 0.0
		for _, p := range pairs {
			if measured(p.after) {
				change := j.measure(p, q).change
				width += math.Log(change.high / change.low)
			}
		}
		// At equal widths the median wins, since short runs fall back on it.
		if width < least || (width == least && q == median) {
			best = q
			least = width
		}
	}
	return best
}

func (j *judge) row(p pair, q float64) *Row {
	row := &Row{ID: p.after.ID, OldID: p.before.ID}
	if !measured(p.after) {
		row.OldNS = p.before.Time().Value
		row.Verdict = Failed
		row.Regression = true
		return row
	}
	m := j.measure(p, q)
	row.Verdict = j.verdict(m.change)
	row.Regression = m.change.low > j.limit
	// A new cost that only some slices pay can raise the median and leave a low quantile as it is.
	typical := j.measure(p, median)
	if !row.Regression && typical.change.low > j.limit {
		row.Verdict = Inconclusive
		m.change.high = max(m.change.high, typical.change.high)
	}
	row.OldNS = m.before.value
	row.NewNS = new(m.after.value)
	row.Change = new(m.change.value - 1)
	row.Low = new(m.change.low - 1)
	row.High = new(m.change.high - 1)
	switch {
	case lackedCores(j.before, p.before) || lackedCores(j.after, p.after):
		row.setInconclusive(adviceCores)
	case row.Verdict == Inconclusive:
		row.Advice = j.advice(p, m)
	}
	return row
}

func (row *Row) setInconclusive(advice string) {
	row.Verdict = Inconclusive
	row.Regression = false
	row.Advice = advice
}

// withdrawIsolatedRegressions makes a regression inconclusive if no other op of the
// same code is slower, unless it passes the threshold twice over. Where a process's
// data lies in memory can slow one op in all of its slices, which no interval shows.
// rows[i] is the row of pairs[i].
func (j *judge) withdrawIsolatedRegressions(pairs []pair, rows []*Row) {
	type code struct{ scheme, label string }
	rowsOf := map[code][]*Row{}
	for i, p := range pairs {
		if rows[i].Low != nil && !p.after.Random {
			c := code{p.after.Scheme, p.after.Label()}
			rowsOf[c] = append(rowsOf[c], rows[i])
		}
	}
	for _, ops := range rowsOf {
		var slower []*Row
		for _, row := range ops {
			if 1+*row.Low > j.halfLimit() {
				slower = append(slower, row)
			}
		}
		if len(ops) == 1 || len(slower) != 1 {
			continue
		}
		row := slower[0]
		if row.Regression && 1+*row.Low <= j.limit*j.limit {
			row.setInconclusive(adviceAlone)
		}
	}
}

// halfLimit is the ratio that, applied twice, reaches the threshold.
func (j *judge) halfLimit() float64 { return math.Sqrt(j.limit) }

// verdict places a change against the threshold. A change that is surely over half
// of the threshold is reported as slower or faster, though it is no regression.
func (j *judge) verdict(change interval) Verdict {
	half := j.halfLimit()
	switch {
	case change.low > j.limit:
		return Slower
	case change.high > j.limit:
		return Inconclusive
	case change.low > half:
		return Slower
	case change.high < 1/half:
		return Faster
	case change.low < 1/j.limit:
		return Inconclusive
	}
	return Within
}

// advice names the main reason why a measurement decides nothing.
func (j *judge) advice(p pair, m measurement) string {
	scatter := m.after.dividedBy(m.before)
	switch {
	case p.before.Random || p.after.Random:
		return adviceCalls
	case m.rough:
		return adviceSlices
	case m.drift.high/m.drift.low > max(j.limit, scatter.high/scatter.low):
		return adviceDrift
	}
	return adviceNoise
}
