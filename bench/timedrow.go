package bench

import (
	"context"
	"slices"
	"time"

	"github.com/keyrace/keyrace/internal/measure/stopwatch"
)

const (
	// A trial batch this long tells an op's cost; one of slowTrial is not repeated.
	goodTrial, slowTrial = 500 * time.Microsecond, 150 * time.Millisecond
	maxTrial             = 1 << 24
	randomTrials         = 8
	// memoryCalls is the most calls over which memory is measured.
	memoryCalls = 16
	// An op's cost follows so many of its latest batches.
	recentBatches = 5
	// A slice that comes out far too short is planned anew, up to so many times.
	maxRetries = 4
)

// A timedRow is a row while it is being measured.
type timedRow struct {
	*Result
	timer Timer
	// sharesTotal is set if its time is a share of [Options.Total].
	sharesTotal bool
	// tick is the step of the timer's clock, if that is coarse.
	tick time.Duration
	// readZero is set when a batch took no time, until one that did has shown the tick.
	readZero bool
	// cost is roughly how many nanoseconds one op takes, and costs has what each batch showed.
	cost  float64
	costs []float64
	// batches has the batch behind each sample, and trial the last one before them.
	batches []timedBatch
	trial   timedBatch
	// suspended is set once a slice or a window has been left out.
	suspended bool
}

// A timedBatch is a batch of n ops on each thread.
type timedBatch struct {
	stopwatch.Batch
	n int
}

func (b timedBatch) perOp() float64 { return float64(b.Time) / float64(b.n) }

// time runs a batch. A timer may have a clock of its own, which shows itself to be
// coarse by reading zero. Its tick is then at most its next reading that is not zero.
func (t *timedRow) time(ctx context.Context, n int) (timedBatch, error) {
	batch, err := stopwatch.TimeBatch(ctx, t.timer, t.Op, n, t.Threads)
	switch {
	case err != nil:
	case batch.Time == 0:
		t.readZero = true
	case t.readZero:
		t.readZero = false
		if t.tick == 0 || batch.Time < t.tick {
			t.tick = batch.Time
		}
	}
	return timedBatch{batch, n}, err
}

// revise updates the cost. Stalls only ever lengthen a batch, so a steady op's cost is
// the lower median of the latest ones. A random op's is the mean of all.
func (t *timedRow) revise(batch timedBatch) {
	t.costs = append(t.costs, float64(max(batch.Time, t.tick))/float64(batch.n))
	if t.Random {
		t.cost += (t.costs[len(t.costs)-1] - t.cost) / float64(len(t.costs))
	} else {
		t.cost = lowerMedian(t.costs[max(len(t.costs)-recentBatches, 0):])
	}
	t.cost = max(t.cost, 1)
}

func lowerMedian(values []float64) float64 {
	return slices.Sorted(slices.Values(values))[(len(values)-1)/2]
}

// calibrate finds the op's rough cost, which also warms it up, and its memory.
// One call says little of a random op, so that gets more trials, for up to perOp.
func (t *timedRow) calibrate(ctx context.Context, perOp time.Duration) error {
	trial, err := t.time(ctx, 1)
	for err == nil && trial.Time < max(goodTrial, 2*t.tick) && trial.n < maxTrial {
		trial, err = t.time(ctx, 4*trial.n)
	}
	var total time.Duration
	for err == nil {
		t.trial = trial
		t.revise(trial)
		total += trial.Time
		// One trial may have been cold, or interrupted.
		needsSecond := len(t.costs) == 1 && total < slowTrial
		needsMore := t.Random && len(t.costs) < randomTrials && total < perOp
		if !needsSecond && !needsMore {
			t.Memory, err = t.timer.Memory(ctx, t.Op, min(trial.n, memoryCalls))
			break
		}
		trial, err = t.time(ctx, trial.n)
	}
	return err
}

// runSlice adds a sample and returns its result, or returns nil.
func (t *timedRow) runSlice(ctx context.Context, round int, perOp time.Duration, rounds int) *Result {
	for retries := 0; ; retries++ {
		p := t.plan(perOp, rounds)
		batch, err := t.runPlan(ctx, p)
		if err != nil {
			if ctx.Err() == nil {
				t.fail(err)
			}
			return nil
		}
		if retries < maxRetries && t.tooShort(batch) {
			// The cost was wrong, as after a stall in every trial, so the old batches tell nothing.
			t.costs = nil
			t.revise(batch)
			continue
		}
		t.addSample(round, batch)
		return t.Result
	}
}

func (t *timedRow) addSample(round int, batch timedBatch) {
	t.revise(batch)
	t.batches = append(t.batches, batch)
	t.Samples = append(t.Samples, Sample{round, batch.n, batch.perOp()})
}

func (t *timedRow) runPlan(ctx context.Context, p plan) (timedBatch, error) {
	if p.warmUp > 0 {
		if _, err := t.time(ctx, p.warmUp); err != nil {
			return timedBatch{}, err
		}
	}
	return t.time(ctx, p.batch)
}

// tooShort reports whether a slice took under a quarter of its planned time, and too
// little to hide the clock. A random op's short slice stays, or its mean would be too high.
func (t *timedRow) tooShort(batch timedBatch) bool {
	if t.Random && batch.Time > 0 {
		return false
	}
	hidesClock := batch.Time >= max(minSlice, ticksPerSlice*t.tick)
	return batch.perOp() < t.cost/4 && !hidesClock && batch.n < maxTrial
}

// fail withdraws the row. The times of code that went wrong mean nothing.
func (t *timedRow) fail(err error) {
	t.Error = err.Error()
	t.Samples, t.batches = []Sample{}, nil
	t.Windows, t.Memory = []Window{}, Memory{}
}

// finish turns the row's samples into figures.
func (t *timedRow) finish() {
	t.dropSuspendedSlices()
	t.NS = Summarize(t.Samples)
	if t.NS == nil {
		return
	}
	byCPU := 0
	var overheads []float64
	for _, batch := range t.batches {
		overheads = append(overheads, float64(batch.Overhead)/float64(batch.n))
		if batch.CPU {
			byCPU++
		}
	}
	t.Clock = WallClock
	if 2*byCPU > len(t.batches) {
		t.Clock = CPUClock
	}
	if period := t.Time().Value + lowerMedian(overheads); period > 0 {
		t.OpsPerSecond = new(float64(t.Threads) * 1e9 / period)
	}
}

// cores is how many the row's threads usually had, or 0 if that is not known.
func (t *timedRow) cores() float64 {
	if len(t.batches) == 0 {
		return 0
	}
	var cores []float64
	for _, batch := range t.batches {
		cores = append(cores, batch.Cores)
	}
	return lowerMedian(cores)
}
