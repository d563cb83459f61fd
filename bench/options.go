package bench

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"
)

// The limits of [Options].
const (
	MaxRounds  = 10_000
	MaxThreads = 1024
	// MaxMessageBytes keeps the rotating inputs of a race within a small machine's memory.
	MaxMessageBytes = 1 << 24
)

var errThreads = fmt.Errorf("bench: threads must be from 1 to %d", MaxThreads)

// Options shape a race. The zero value takes at most about 15 seconds, unless
// there are hundreds of rows or very slow ones.
type Options struct {
	// Ops names the ops to time, where an implementation has them. By default
	// each implementation's usual ops are timed.
	Ops []string
	// Time is how long to time each op, over all rounds. If it is zero, Total is
	// shared out instead, and no op gets over a second. An op of random cost
	// gets several shares.
	Time time.Duration
	// Total is how long the whole race should take. The default is 14 seconds.
	Total time.Duration
	// Rounds is how many slices each op's time is cut into. The default is 30.
	Rounds int
	// Repeats, if not zero, replaces the shuffled rounds by counted loops, as many
	// papers use them. Each op in turn runs so many slices in a row, and each slice
	// lasts until its share of Time, which must be set, is spent. Nothing then cancels drift.
	Repeats int
	// Threads lists the numbers of threads to time each op on. The default is 1.
	Threads []int
	// MessageBytes lists the lengths of message on which to time each op that
	// signs, verifies, encrypts or decrypts. The default is each implementation's own.
	MessageBytes []int
	// Windows, if not zero, is how much longer each op runs after the rounds, in
	// windows that are long enough for a power meter, with idle ones between. The
	// race records when each began and ended, and leaves the metering to the caller.
	Windows time.Duration
	// OnEdge, if set, is called just before each window begins or ends.
	OnEdge func()
	// Seed fixes the shuffled order. Zero gives a new order every time.
	Seed uint64
	// Clock, if set, replaces the system's wall clock and its CPU clocks.
	Clock Clock
	// Progress, if set, is told between slices how much of the race is done, from
	// 0 to 1. After a slice, row is the one whose last sample is new; else it is nil.
	Progress func(done float64, row *Result)
}

// complete checks the options and fills in the defaults.
func (o *Options) complete() error {
	switch {
	case o.Time < 0 || o.Total < 0 || o.Windows < 0:
		return errors.New("bench: the time must not be negative")
	case o.Rounds < 0 || o.Rounds > MaxRounds:
		return fmt.Errorf("bench: rounds must be from 1 to %d", MaxRounds)
	case o.Repeats < 0 || o.Repeats > MaxRounds:
		return fmt.Errorf("bench: repeats must be from 0 to %d", MaxRounds)
	case o.Repeats > 0 && o.Time == 0:
		return errors.New("bench: repeats need a time")
	case slices.ContainsFunc(o.Threads, func(n int) bool { return n < 1 || n > MaxThreads }):
		return errThreads
	case slices.ContainsFunc(o.MessageBytes, func(n int) bool { return n < 1 || n > MaxMessageBytes }):
		return fmt.Errorf("bench: a message must have from 1 to %d bytes", MaxMessageBytes)
	}
	o.MessageBytes = slices.Compact(slices.Sorted(slices.Values(o.MessageBytes)))
	o.Total = cmp.Or(o.Total, 14*time.Second)
	o.Rounds = cmp.Or(o.Rounds, 30)
	o.Seed = cmp.Or(o.Seed, rand.Uint64())
	o.Threads = slices.Compact(slices.Sorted(slices.Values(o.Threads)))
	if len(o.Threads) == 0 {
		o.Threads = []int{1}
	}
	if o.Progress == nil {
		o.Progress = func(float64, *Result) {}
	}
	return nil
}

// now returns the time of day.
func (o *Options) now() time.Time {
	if o.Clock != nil {
		return o.Clock()
	}
	return time.Now()
}
