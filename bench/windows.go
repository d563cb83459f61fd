package bench

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"
)

const (
	// An op's time is cut into at most so many windows: enough for an interval,
	// and each long enough for a slow meter.
	maxWindows = 3
	// minWindow is a hundred updates of a processor's energy counter.
	minWindow = 100 * time.Millisecond
	// A window is filled by batches of at most this length, so that it ends on time.
	windowBatch = 50 * time.Millisecond
	// A window is so many times as long as the rest after it.
	restsPerWindow = 9
)

// windowPlan returns how many windows each op gets, the length of one, and that
// of the rest after it.
func (r *race) windowPlan() (count int, length, rest time.Duration) {
	if r.Windows == 0 {
		return 0, 0, 0
	}
	count = int(max(min(r.Windows/minWindow, maxWindows), 1))
	length = max(r.Windows/time.Duration(count)/(restsPerWindow+1)*restsPerWindow, minWindow)
	return count, length, length / restsPerWindow
}

// windowsTime is how many nanoseconds all the windows should take.
func (r *race) windowsTime() float64 {
	count, length, rest := r.windowPlan()
	return float64(count*len(r.ready)) * float64(length+rest)
}

// runWindows gives each op its windows, in shuffled order, with idle ones between.
func (r *race) runWindows(ctx context.Context, progress *progress) {
	count, length, rest := r.windowPlan()
	if count == 0 || len(r.ready) == 0 {
		return
	}
	// A slow meter sees no idle power in the rests, so the first is as long as a window.
	r.idle(ctx, length)
	order, turns := rand.New(rand.NewPCG(r.Seed, 1)), slices.Clone(r.ready)
	for range count {
		order.Shuffle(len(turns), func(i, j int) { turns[i], turns[j] = turns[j], turns[i] })
		for _, t := range turns {
			if t.Error != "" {
				continue
			}
			r.runWindow(ctx, t, length)
			if ctx.Err() != nil {
				return
			}
			progress.advance(float64(length+rest), nil)
			r.idle(ctx, rest)
		}
	}
}

// runWindow adds a window to the row. One with a suspension in it is left out and
// run once more, since a meter would charge the op for the whole pause.
func (r *race) runWindow(ctx context.Context, t *timedRow, length time.Duration) {
	for range 2 {
		window, err := r.fill(ctx, t, length)
		switch {
		case ctx.Err() != nil:
			return
		case errors.Is(err, errSuspended):
			t.suspended = true
		case err != nil:
			t.fail(err)
			return
		default:
			t.Windows = append(t.Windows, window)
			return
		}
	}
}

var errSuspended = errors.New("the race was suspended")

// fill runs a row's op for length, or once if that takes longer.
func (r *race) fill(ctx context.Context, t *timedRow, length time.Duration) (Window, error) {
	// A child that another row has crashed makes its inputs afresh in this call.
	if t.cost < float64(windowBatch) {
		if _, err := t.time(ctx, 1); err != nil {
			return Window{}, err
		}
	}
	usualIdle := t.usualIdle()
	window := Window{Start: r.edge()}
	last := window.Start
	var lost time.Duration // to other programs
	for spent, done := time.Duration(0), false; !done; {
		n := int(max(min(float64(min(length-spent, windowBatch))/t.cost, maxBatch), 1))
		batch, err := t.time(ctx, n)
		if err != nil {
			return Window{}, err
		}
		window.Ops += int64(n) * int64(t.Threads)
		if batch.CPU {
			lost += batch.Wall - batch.Time
		}
		spent = max(spent+batch.Time, r.now().Sub(window.Start))
		done = spent >= length
		if done {
			window.End = r.edge()
		} else {
			window.End = r.now()
		}
		// A suspension may also fall between two batches, or stop only this process and not its child.
		idle := timeOfDayBetween(last, window.End) - (batch.Wall - batch.Idle)
		if t.isSuspension(idle-r.tick, n, usualIdle) {
			return Window{}, errSuspended
		}
		last = window.End
	}
	share := 1 - float64(lost)/float64(window.End.Sub(window.Start))
	if share > 0 && share < enoughCores {
		window.CPUShare = &share
	}
	return window, nil
}

// timeOfDayBetween is end.Sub(start) by the time of day, which unlike Go's monotonic
// clock runs on while the machine sleeps.
func timeOfDayBetween(start, end time.Time) time.Duration { return end.Round(0).Sub(start.Round(0)) }

// idle does nothing for length, and records when, unless the race was suspended meanwhile.
func (r *race) idle(ctx context.Context, length time.Duration) {
	window := Window{Start: r.edge()}
	select {
	case <-ctx.Done():
		return
	case <-time.After(length):
		window.End = r.edge()
	}
	if timeOfDayBetween(window.Start, window.End) < length+minSuspension {
		r.results.Method.Idle = append(r.results.Method.Idle, window)
	}
}

// edge returns the time at which a window begins or ends.
func (r *race) edge() time.Time {
	if r.OnEdge != nil {
		r.OnEdge()
	}
	return r.now()
}
