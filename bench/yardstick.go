package bench

import (
	"math/bits"
	"time"

	"github.com/keyrace/keyrace/internal/measure/stopwatch"
)

const (
	// The clock is read after every so many ops of the yardstick.
	yardstickBatch = 200
	// maxYardstickOps takes some tens of milliseconds. Longer would tell no more.
	maxYardstickOps = 100_000
)

// yardstick is a fixed computation, timed in every round. Like the code in a race
// it keeps several of a core's units busy, so it slows as that code does when
// the clock drops or a neighbour shares the core. Results files are compared by
// it: it must never change.
//
//go:noinline
func yardstick(state *[4]uint64) {
	a, b, c, d := state[0], state[1], state[2], state[3]
	for i := range uint64(512) {
		a = bits.RotateLeft64(a+i, 13) ^ b
		b = b*0x9e3779b97f4a7c15 + i
		c = bits.RotateLeft64(c^i, 29) + d
		d = d ^ d>>7 + i
	}
	*state = [4]uint64{a, b, c, d}
}

// timeYardstick runs the yardstick for the length of a slice. Since it watches the
// clock, it can begin and end on a tick, and so is exact even if those are far apart.
func (r *race) timeYardstick(round int, slice time.Duration) Sample {
	if r.tick > 0 {
		stopwatch.AwaitTick(r.system)
	}
	state := [4]uint64{1, 2, 3, 4}
	ops := 0
	batch := r.yardstickWatch.Time(1, func() {
		start := r.system.Wall()
		for ops < maxYardstickOps {
			for range yardstickBatch {
				yardstick(&state)
			}
			ops += yardstickBatch
			elapsed := r.system.Wall() - start
			standsStill := elapsed <= 0 && r.tick == 0
			if elapsed >= max(slice, minSlice) || standsStill {
				return
			}
		}
	})
	r.countShare(batch)
	return Sample{round, ops, float64(batch.Time) / float64(ops)}
}
