package child

import (
	"errors"
	"fmt"
	"time"

	"github.com/keyrace/keyrace/internal/measure/stopwatch"
)

// A reading is what one process counted during a batch.
type reading struct {
	calls int
	// cpu is 0 if the child has no such clock. start is on a clock that all its processes share.
	start, wall, cpu time.Duration
	// queued is how long it was ready to run but had no core, and sleeps how often it gave its core up.
	queued  time.Duration
	sleeps  int64
	garbage stopwatch.Garbage
	// elapsed is how long the parent waited for the reading.
	elapsed time.Duration
}

func parseReading(fields Fields) (reading, error) {
	numbers, err := fields.Numbers("wall", "cpu", "start", "queued", "sleeps", "collections", "allocated")
	if err != nil {
		return reading{}, err
	}
	if _, present := numbers["wall"]; !present {
		return reading{}, errors.New("its reply to time lacks wall=NANOSECONDS")
	}
	r := reading{
		start: time.Duration(numbers["start"]), wall: time.Duration(numbers["wall"]), cpu: time.Duration(numbers["cpu"]),
		queued: time.Duration(numbers["queued"]), sleeps: numbers["sleeps"],
	}
	if collections, collects := numbers["collections"]; collects {
		allocated, counted := numbers["allocated"]
		if !counted {
			allocated = numbers["cpu"] // Each batch is taken to make garbage at the same rate.
		}
		r.garbage = stopwatch.Garbage{Bytes: uint64(allocated), Collections: float64(collections)}
	}
	return r, nil
}

// charged is the CPU time if there is one, but never more than the wall time.
func (r reading) charged() time.Duration {
	if r.cpu == 0 {
		return r.wall
	}
	return min(r.cpu, r.wall)
}

// batch returns the batch of a reading on one thread.
func (r reading) batch() stopwatch.Batch {
	if r.cpu == 0 || !stopwatch.OS.HasCPUClock() {
		return stopwatch.WallOnly(r.wall)
	}
	usage := stopwatch.Usage{Wall: r.wall, Thread: r.cpu, Scheduler: &stopwatch.Scheduler{Queued: r.queued}, Garbage: r.garbage}
	// Only C counts its sleeps. It has no runtime that could cause one, so any is the op's own.
	return usage.Batch(r.sleeps > 0)
}

const timeAdvice = "times must be in nanoseconds, from a fine clock, for all the calls together"

// checkPossible refuses more time than has passed, and less than any op can take.
func (r reading) checkPossible() error {
	switch {
	case r.wall > r.elapsed+r.elapsed/50+time.Millisecond:
		return fmt.Errorf("it reports an impossible time, %v for a batch that it answered in %v; %s", r.wall, r.elapsed, timeAdvice)
	case r.wall < time.Duration(r.calls):
		return fmt.Errorf("it reports an impossible time, %v for a batch of %d; %s", r.wall, r.calls, timeAdvice)
	}
	return nil
}
