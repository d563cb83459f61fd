package stopwatch

import "time"

// A clock that stands still for maxReadings, some 20 ms, is taken never to move.
const maxReadings = 1 << 19

// Tick returns the step of a wall clock that can be read more than once between two
// steps. It returns 0 for a clock that moves between any two readings, or never.
func Tick(system System) time.Duration {
	const tries = 3
	var tick time.Duration
	for range tries {
		step, readings := AwaitTick(system)
		if step == 0 {
			return 0
		}
		if readings > 1 && (tick == 0 || step < tick) {
			tick = step
		}
	}
	return tick
}

// AwaitTick reads the wall clock until it moves. It returns by how much, and after how many readings.
func AwaitTick(system System) (step time.Duration, readings int) {
	start := system.Wall()
	for step == 0 && readings < maxReadings {
		step = system.Wall() - start
		readings++
	}
	return step, readings
}
