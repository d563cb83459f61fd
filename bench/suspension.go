package bench

import "time"

// A suspension is Ctrl-Z, a closed lid or a paused virtual machine. It shows as a
// batch that stood idle for far longer than the op's batches usually do.
const (
	minSuspension = 100 * time.Millisecond
	// By how many times a batch's idle time may exceed the usual. Where a random op's
	// time is exponential, 20 times the median happens once in a million calls.
	steadyIdleFactor, randomIdleFactor = 4, 20
)

// usualIdle is how many nanoseconds one op usually stands idle.
func (t *timedRow) usualIdle() float64 {
	return usualIdle(append([]timedBatch{t.trial}, t.batches...))
}

func usualIdle(batches []timedBatch) float64 {
	var idle []float64
	for _, batch := range batches {
		idle = append(idle, float64(batch.Idle)/float64(batch.n))
	}
	return lowerMedian(idle)
}

// isSuspension reports whether n ops cannot have stood idle for so long by themselves.
func (t *timedRow) isSuspension(idle time.Duration, n int, usual float64) bool {
	factor := float64(steadyIdleFactor)
	if t.Random {
		factor = randomIdleFactor
	}
	return float64(idle) > float64(minSuspension)+factor*usual*float64(n)
}

// dropSuspendedSlices leaves out those whose wall time has a suspension in it.
// CPU time has none.
func (t *timedRow) dropSuspendedSlices() {
	usual := t.usualIdle()
	samples, batches := []Sample{}, []timedBatch(nil)
	for i, batch := range t.batches {
		if !batch.CPU && t.isSuspension(batch.Idle, batch.n, usual) {
			continue
		}
		samples = append(samples, t.Samples[i])
		batches = append(batches, batch)
	}
	// If every slice is unlike the trial, it is the trial that was odd.
	if 0 < len(samples) && len(samples) < len(t.Samples) {
		t.Samples, t.batches, t.suspended = samples, batches, true
	}
}
