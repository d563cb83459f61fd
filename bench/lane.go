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

// A lane is one row while it is being measured.
type lane struct {
	*Result
	timer Timer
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
func (l *lane) time(ctx context.Context, n int) (timedBatch, error) {
	batch, err := stopwatch.TimeBatch(ctx, l.timer, l.Op, n, l.Threads)
	switch {
	case err != nil:
	case batch.Time == 0:
		l.readZero = true
	case l.readZero:
		l.readZero = false
		if l.tick == 0 || batch.Time < l.tick {
			l.tick = batch.Time
		}
	}
	return timedBatch{batch, n}, err
}

// revise updates the cost. Stalls only ever lengthen a batch, so a steady op's cost is
// the lower median of the latest ones. A random op's is the mean of all.
func (l *lane) revise(batch timedBatch) {
	l.costs = append(l.costs, float64(max(batch.Time, l.tick))/float64(batch.n))
	if l.Random {
		l.cost += (l.costs[len(l.costs)-1] - l.cost) / float64(len(l.costs))
	} else {
		l.cost = lowerMedian(l.costs[max(len(l.costs)-recentBatches, 0):])
	}
	l.cost = max(l.cost, 1)
}

func lowerMedian(values []float64) float64 {
	return slices.Sorted(slices.Values(values))[(len(values)-1)/2]
}

// calibrate finds the op's rough cost, which also warms it up, and its memory.
// One call says little of a random op, so that gets more trials, for up to perOp.
func (l *lane) calibrate(ctx context.Context, perOp time.Duration) error {
	trial, err := l.time(ctx, 1)
	for err == nil && trial.Time < max(goodTrial, 2*l.tick) && trial.n < maxTrial {
		trial, err = l.time(ctx, 4*trial.n)
	}
	var total time.Duration
	for err == nil {
		l.trial = trial
		l.revise(trial)
		total += trial.Time
		// One trial may have been cold, or interrupted.
		needsSecond := len(l.costs) == 1 && total < slowTrial
		needsMore := l.Random && len(l.costs) < randomTrials && total < perOp
		if !needsSecond && !needsMore {
			l.Memory, err = l.timer.Memory(ctx, l.Op, min(trial.n, memoryCalls))
			break
		}
		trial, err = l.time(ctx, trial.n)
	}
	return err
}

// runSlice adds a sample and returns the lane's row, or returns nil.
func (l *lane) runSlice(ctx context.Context, round int, perOp time.Duration, rounds int) *Result {
	for retries := 0; ; retries++ {
		p := l.plan(perOp, rounds)
		batch, err := l.runPlan(ctx, p)
		if err != nil {
			if ctx.Err() == nil {
				l.fail(err)
			}
			return nil
		}
		if retries < maxRetries && l.tooShort(batch) {
			// The cost was wrong, as after a stall in every trial, so the old batches tell nothing.
			l.costs = nil
			l.revise(batch)
			continue
		}
		l.addSample(round, batch)
		return l.Result
	}
}

func (l *lane) addSample(round int, batch timedBatch) {
	l.revise(batch)
	l.batches = append(l.batches, batch)
	l.Samples = append(l.Samples, Sample{round, batch.n, batch.perOp()})
}

func (l *lane) runPlan(ctx context.Context, p plan) (timedBatch, error) {
	if p.warmUp > 0 {
		if _, err := l.time(ctx, p.warmUp); err != nil {
			return timedBatch{}, err
		}
	}
	return l.time(ctx, p.batch)
}

// tooShort reports whether a slice took under a quarter of its planned time, and too
// little to hide the clock. A random op's short slice stays, or its mean would be too high.
func (l *lane) tooShort(batch timedBatch) bool {
	if l.Random && batch.Time > 0 {
		return false
	}
	hidesClock := batch.Time >= max(minSlice, ticksPerSlice*l.tick)
	return batch.perOp() < l.cost/4 && !hidesClock && batch.n < maxTrial
}

// fail withdraws the lane. The times of code that went wrong mean nothing.
func (l *lane) fail(err error) {
	l.Error = err.Error()
	l.Samples, l.batches = []Sample{}, nil
	l.Windows, l.Memory = []Window{}, Memory{}
}

// finish turns the lane's samples into figures.
func (l *lane) finish() {
	l.dropSuspendedSlices()
	l.NS = Summarize(l.Samples)
	if l.NS == nil {
		return
	}
	byCPU := 0
	var overheads []float64
	for _, batch := range l.batches {
		overheads = append(overheads, float64(batch.Overhead)/float64(batch.n))
		if batch.CPU {
			byCPU++
		}
	}
	l.Clock = WallClock
	if 2*byCPU > len(l.batches) {
		l.Clock = CPUClock
	}
	if period := l.Time().Value + lowerMedian(overheads); period > 0 {
		l.OpsPerSecond = new(float64(l.Threads) * 1e9 / period)
	}
}

// cores is how many the lane's threads usually had, or 0 if that is not known.
func (l *lane) cores() float64 {
	if len(l.batches) == 0 {
		return 0
	}
	var cores []float64
	for _, batch := range l.batches {
		cores = append(cores, batch.Cores)
	}
	return lowerMedian(cores)
}
