// Package stopwatch times a batch of ops so that the time which the system gave to
// other programs is left out, while the op's own waiting and garbage collection stay in.
// docs/method.md explains the rules.
package stopwatch

import (
	"context"
	"runtime"
	"sync"
	"time"
)

// A Batch is the outcome of timing some ops.
type Batch struct {
	// Time is what the ops are charged. It is CPU time if CPU is set, and otherwise wall time.
	Time time.Duration
	CPU  bool
	// Wall is all the time that passed. Idle is the part of it in which the ops
	// are not known to have run, or to have been ready to run.
	Wall, Idle time.Duration
	// Cores is how many cores a batch on several threads had, or 0 if that is not known.
	Cores float64
	// Overhead is time that counts against the ops' rate, but is no part of an op.
	Overhead time.Duration
	// Garbage is set for a batch on one thread that was timed by the CPU clock.
	Garbage Garbage
}

// Garbage says how much a batch added to a Go heap, and how much collecting fell into it.
type Garbage struct {
	// Heap tells the heaps of different processes apart.
	Heap  int
	Bytes uint64
	// Collections counts a half for each that began in the batch, and for each that ended.
	Collections float64
}

// WallOnly returns the batch of which only the wall time is known.
func WallOnly(elapsed time.Duration) Batch {
	return Batch{Time: elapsed, Wall: elapsed, Idle: elapsed}
}

// A Timer is the part of a bench.Timer that times.
type Timer interface {
	Time(ctx context.Context, op string, n, threads int) (time.Duration, error)
}

// A BatchTimer can tell more of a batch than its time.
type BatchTimer interface {
	TimeBatch(ctx context.Context, op string, n, threads int) (Batch, error)
}

// TimeBatch times a batch with any timer. The time of a plain one counts as wall time.
func TimeBatch(ctx context.Context, timer Timer, op string, n, threads int) (Batch, error) {
	if detailed, ok := timer.(BatchTimer); ok {
		return detailed.TimeBatch(ctx, op, n, threads)
	}
	elapsed, err := timer.Time(ctx, op, n, threads)
	return WallOnly(elapsed), err
}

// A Watch times the batches of one op, and learns whether that op waits.
type Watch struct {
	system System
	// waits is set once the op is certain to wait in most of its calls.
	waits bool
	// locked is for how many more batches the goroutine is locked to its thread.
	locked int
	// Of so many batches, so many ran from start to end without a break.
	batches, unbroken int
}

// Only a goroutine that is locked to its thread can be told from the thread's counts to have
// waited. But locking makes garbage collection dearer, so it lasts only for so many batches
// after one that lost time, to other programs or to waiting.
const lockedBatches = 8

// New returns a watch that reads the system's clocks.
func New(system System) *Watch { return &Watch{system: system, locked: 1} }

// Time times run, which makes n calls of the op on the calling goroutine.
func (w *Watch) Time(n int, run func()) Batch {
	if w.waits || !w.system.HasCPUClock() {
		// The thread is not locked, since that makes each wait for another goroutine dearer.
		start := w.system.Wall()
		run()
		return WallOnly(w.system.Wall() - start)
	}
	runtime.Gosched() // The runtime's time limit on this goroutine starts afresh.
	locked := w.locked > 0 || threadID() == 0
	if locked {
		w.locked = max(w.locked-1, 0)
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
	}
	usage := w.system.Measure(run)
	lostTime := usage.Process < usage.Wall-usage.Wall/10
	if lostTime {
		w.locked = lockedBatches
	}
	switch {
	case usage.Moved || usage.Pauses > 0 && !locked:
		// The thread may have run other goroutines meanwhile, so its counts say nothing of the op.
		usage.Thread, usage.Scheduler = usage.Process, nil
		return usage.Batch(lostTime)
	case usage.Scheduler == nil:
		return usage.Batch(!w.seemsToCompute(usage))
	}
	w.waits = usage.waitsInMostCalls(n)
	return usage.Batch(usage.waited())
}

// seemsToCompute decides for a system that does not say why a thread stood still. An op
// that waits is off its core in nearly every batch. One that only computes gets
// through many short batches without a break, even on a busy machine.
func (w *Watch) seemsToCompute(usage Usage) bool {
	w.batches++
	if usage.Thread >= usage.Wall-usage.Wall/20 {
		w.unbroken++
	}
	return 3*w.unbroken >= w.batches
}

// TimeThreads calls each of runs on a goroutine of its own, and gives the wall time
// from the first start to the last finish. Throughput is what the machine delivers,
// and threads can slow each other in ways that no CPU clock shows.
func (w *Watch) TimeThreads(runs []func()) Batch {
	if !w.system.HasCPUClock() {
		start := w.system.Wall()
		runTogether(runs, func(int) {})
		return WallOnly(w.system.Wall() - start)
	}
	ends := make([]time.Duration, len(runs))
	cpuBefore := w.system.ProcessCPU()
	start := w.system.Wall()
	runTogether(runs, func(thread int) { ends[thread] = w.system.Wall() - start })
	return Threads(ends, w.system.ProcessCPU()-cpuBefore)
}

// runTogether calls each of runs, and then ended, on a goroutine of its own.
func runTogether(runs []func(), ended func(thread int)) {
	var others sync.WaitGroup
	for thread := 1; thread < len(runs); thread++ {
		others.Go(func() {
			runs[thread]()
			ended(thread)
		})
	}
	runs[0]()
	ended(0)
	others.Wait()
}

// Threads returns the batch of threads that ended so long after their common start,
// and used so much CPU time together.
func Threads(ends []time.Duration, cpu time.Duration) Batch {
	var last, sum time.Duration
	for _, end := range ends {
		last = max(last, end)
		sum += end
	}
	batch := WallOnly(last)
	if sum > 0 {
		// Dividing by the mean end keeps a thread that finished early from looking starved.
		batch.Cores = float64(cpu) * float64(len(ends)) / float64(sum)
		batch.Idle = max(last-cpu, 0)
	}
	return batch
}
