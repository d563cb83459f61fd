package stopwatch

import (
	"os"
	"runtime"
	"runtime/metrics"
	"sync"
	"time"
)

// A System has the clocks. Tests make up their own.
type System interface {
	// Wall returns the time since some fixed moment.
	Wall() time.Duration
	// HasCPUClock reports whether ProcessCPU and Measure may be called.
	HasCPUClock() bool
	// ProcessCPU returns the CPU time of all threads so far.
	ProcessCPU() time.Duration
	// Measure calls run, and returns what was counted meanwhile.
	Measure(run func()) Usage
}

// OS is the operating system.
var OS System = operatingSystem{}

type operatingSystem struct{}

func (operatingSystem) Wall() time.Duration { return wallTime() }

func (operatingSystem) HasCPUClock() bool { return hasFineCPUClock() }

// hasFineCPUClock is false in some sandboxes, whose CPU clock moves in whole ticks.
var hasFineCPUClock = sync.OnceValue(func() bool {
	const tries, coarse = 1000, 10 * time.Microsecond
	for range tries {
		before := threadCPU()
		step := threadCPU() - before
		if 0 < step && step < coarse {
			return true
		}
	}
	return false
})

func (operatingSystem) ProcessCPU() time.Duration { return processCPU() }

// Measure reads the slow counters first and last, to keep their cost out of the times.
// While it reads, the goroutine must not move to another thread.
func (operatingSystem) Measure(run func()) Usage {
	runtime.LockOSThread()
	id := threadID()
	before, hasScheduler := readScheduler()
	pausesBefore, bytesBefore := readCollector()
	process := processCPU()
	wall := wallTime()
	thread := threadCPU()
	runtime.UnlockOSThread()

	run()

	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var usage Usage
	usage.Thread = threadCPU() - thread
	usage.Wall = wallTime() - wall
	usage.Process = processCPU() - process
	pauses, bytes := readCollector()
	after, stillHas := readScheduler()
	if hasScheduler && stillHas {
		usage.Scheduler = &Scheduler{Queued: after.Queued - before.Queued, Sleeps: after.Sleeps - before.Sleeps}
	}
	usage.Moved = threadID() != id
	// A collection begins and ends with a pause, so an odd count means that one was under way.
	usage.Pauses = pauses - pausesBefore + pausesBefore%2
	usage.Garbage = Garbage{Heap: os.Getpid(), Bytes: bytes - bytesBefore, Collections: float64(pauses-pausesBefore) / 2}
	return usage
}

// collectorMetrics is kept so that reading them allocates nothing.
var collectorMetrics = struct {
	sync.Mutex
	samples []metrics.Sample
}{samples: []metrics.Sample{{Name: "/sched/pauses/stopping/gc:seconds"}, {Name: "/gc/heap/allocs:bytes"}}}

// readCollector returns how often the garbage collector has paused the program, and how much was allocated.
func readCollector() (pauses int, bytes uint64) {
	collectorMetrics.Lock()
	defer collectorMetrics.Unlock()
	samples := collectorMetrics.samples
	metrics.Read(samples)
	for _, count := range samples[0].Value.Float64Histogram().Counts {
		pauses += int(count)
	}
	return pauses, samples[1].Value.Uint64()
}

// FromClock returns a system that has only the given wall clock.
func FromClock(now func() time.Time) System { return wallClock(now) }

type wallClock func() time.Time

// epoch has a monotonic reading, so differences from it ignore a change of the date.
var epoch = time.Now()

func (now wallClock) Wall() time.Duration {
	reading := now()
	if reading != reading.Round(0) {
		return reading.Sub(epoch)
	}
	// This may overflow, as for a made-up clock that starts in the year 1, but differences stay right.
	return time.Duration(reading.Unix())*time.Second + time.Duration(reading.Nanosecond())
}

func (wallClock) HasCPUClock() bool { return false }

func (wallClock) ProcessCPU() time.Duration { panic("stopwatch: there is no CPU clock") }

func (wallClock) Measure(func()) Usage { panic("stopwatch: there is no CPU clock") }
