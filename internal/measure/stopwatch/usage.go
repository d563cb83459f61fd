package stopwatch

import "time"

const (
	// Go's runtime takes a goroutine off its thread after it has run for so long.
	preemptionPeriod = 10 * time.Millisecond
	// A garbage collection puts a thread to sleep a few times for each of its pauses.
	sleepsPerPause = 8
	// manySleeps is enough to be sure that an op waits.
	manySleeps = 16
)

// A Usage is what the system counted while one thread ran a batch.
type Usage struct {
	Wall time.Duration
	// Thread is the thread's CPU time, and Process that of all threads.
	Thread, Process time.Duration
	// Pauses counts those of Go's garbage collector, and is at least 1 if a collection was under way.
	Pauses int
	// Scheduler is nil where the system keeps no such counts.
	Scheduler *Scheduler
	// Moved is set if the goroutine ended on another thread.
	Moved   bool
	Garbage Garbage
}

// A Scheduler has the system's account of why a thread was not running.
type Scheduler struct {
	// Queued is how long the thread was ready to run, but had no core.
	Queued time.Duration
	// Sleeps is how often it gave its core up.
	Sleeps int
}

// Batch charges an op that waited its wall time, and any other its CPU time.
func (u Usage) Batch(waited bool) Batch {
	batch := Batch{Time: u.Wall, Wall: u.Wall, Idle: u.idle()}
	if !waited {
		// A collection on a spare core delays nobody, so the wall time is the most that can be due.
		batch.Time = min(u.Thread+u.collector(), u.Wall)
		batch.CPU = true
		batch.Garbage = u.Garbage
	}
	return batch
}

// collector is the CPU time of garbage collection on other threads.
func (u Usage) collector() time.Duration {
	if u.Pauses == 0 {
		return 0
	}
	return max(u.Process-u.Thread, 0)
}

// idle is how long the thread was neither running nor known to be ready to run.
func (u Usage) idle() time.Duration {
	idle := u.Wall - u.Thread
	if u.Scheduler != nil {
		idle -= u.Scheduler.Queued
	}
	return max(idle, 0)
}

// ownSleeps is how many of the thread's sleeps Go's runtime cannot have caused.
func (u Usage) ownSleeps() int {
	preemptions := int((u.Wall - u.idle()) / preemptionPeriod)
	return u.Scheduler.Sleeps - preemptions - sleepsPerPause*u.Pauses
}

// waited reports whether the op slept more often, or for longer, than Go's runtime
// explains. When the runtime puts the thread to sleep, it is for as long as another of
// its threads takes to collect garbage, or to get a core, as this one had to.
func (u Usage) waited() bool {
	if u.Scheduler.Sleeps == 0 {
		return false
	}
	explained := u.collector() + u.Scheduler.Queued*time.Duration(1+u.Pauses) + u.Wall/20
	return u.ownSleeps() > 0 || u.idle() > explained
}

func (u Usage) waitsInMostCalls(calls int) bool {
	return u.Pauses == 0 && u.ownSleeps() >= max(calls/2, manySleeps)
}
