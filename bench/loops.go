package bench

import (
	"context"
	"time"

	"github.com/keyrace/keyrace/internal/measure/stopwatch"
)

// loopBatch is about how long a loop goes between looks at the time.
const loopBatch = 100 * time.Millisecond

// runLoops takes the place of the shuffled rounds where [Options.Repeats] is set.
func (r *race) runLoops(ctx context.Context, progress *progress) {
	r.results.Method.Time = r.Time
	length := max(r.Time/time.Duration(r.Rounds), 1)
	progress.left = float64(r.Time)*float64(len(r.ready)) + r.windowsTime()
	for first := 0; first < r.Rounds; first += r.Repeats {
		for _, t := range r.ready {
			for round := first; round < min(first+r.Repeats, r.Rounds) && t.Error == ""; round++ {
				batches, err := t.loop(ctx, length)
				if ctx.Err() != nil {
					return
				}
				if err != nil {
					t.fail(err)
					break
				}
				t.addSample(round, t.addUp(batches))
				progress.advance(float64(length), t.Result)
			}
		}
	}
}

// loop runs the op until it has taken length. It finishes the call that is then under way.
func (t *timedRow) loop(ctx context.Context, length time.Duration) ([]timedBatch, error) {
	var batches []timedBatch
	var spent time.Duration
	for count, n := 0, 1; spent < length; {
		batch, err := t.time(ctx, n)
		if err != nil {
			return nil, err
		}
		batches = append(batches, batch)
		count += n
		spent += batch.Time
		// A batch at most doubles the count, so a few lucky calls cannot make it long.
		fits := float64(min(length-spent, loopBatch)) * float64(count) / float64(max(spent, 1))
		n = int(max(min(fits, float64(count), maxBatch), 1))
	}
	return batches, nil
}

// addUp adds up a loop's batches, but for those whose wall time has a suspension in it.
func (t *timedRow) addUp(batches []timedBatch) timedBatch {
	usual := usualIdle(batches)
	sum := timedBatch{Batch: stopwatch.Batch{Cores: batches[len(batches)-1].Cores}}
	var byCPU time.Duration
	for _, batch := range batches {
		if !batch.CPU && t.isSuspension(batch.Idle-t.tick, batch.n, usual) {
			t.suspended = true
			continue
		}
		sum.n += batch.n
		sum.Time += batch.Time
		sum.Wall += batch.Wall
		sum.Idle += batch.Idle
		sum.Overhead += batch.Overhead
		if batch.CPU {
			byCPU += batch.Time
		}
	}
	sum.CPU = 2*byCPU > sum.Time
	return sum
}
