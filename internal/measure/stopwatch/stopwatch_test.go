package stopwatch

import (
	"testing"
	"time"
)

const ms = time.Millisecond

// A scripted system reports the given usage for every batch.
type scripted struct {
	System
	usage Usage
}

func (*scripted) HasCPUClock() bool { return true }

func (s *scripted) Measure(func()) Usage { return s.usage }

func usageOf(wall, thread, process time.Duration, pauses int, scheduler *Scheduler) Usage {
	return Usage{Wall: wall, Thread: thread, Process: process, Pauses: pauses, Scheduler: scheduler}
}

func TestAGoroutineThatMovedIsChargedForAllThreads(t *testing.T) {
	for process, want := range map[time.Duration]time.Duration{15 * ms: 10 * ms, 9500 * time.Microsecond: 9500 * time.Microsecond, 2 * ms: 10 * ms} {
		usage := Usage{Wall: 10 * ms, Thread: -time.Hour, Process: process, Moved: true, Scheduler: &Scheduler{}}
		if got := New(&scripted{usage: usage}).Time(1, func() {}); got.Time != want {
			t.Errorf("with %v of CPU time: charged %v, want %v", process, got.Time, want)
		}
	}
}

func TestWhatABatchIsCharged(t *testing.T) {
	for _, c := range []struct {
		name  string
		usage Usage
		want  time.Duration
	}{
		{"quiet", usageOf(4*ms, 4*ms, 4*ms, 0, &Scheduler{}), 4 * ms},
		{"beside other programs", usageOf(24*ms, 4*ms, 4*ms, 0, &Scheduler{20 * ms, 0}), 4 * ms},
		{"time stolen by the host", usageOf(24*ms, 4*ms, 4*ms, 0, &Scheduler{}), 4 * ms},
		{"preempted by Go's runtime", usageOf(200*ms, 30*ms, 31*ms, 0, &Scheduler{130 * ms, 12}), 30 * ms},
		{"beside another goroutine", usageOf(24*ms, 4*ms, 9*ms, 0, &Scheduler{20 * ms, 0}), 4 * ms},
		{"collecting on another thread", usageOf(40*ms, 4*ms, 7*ms, 2, &Scheduler{20 * ms, 5}), 7 * ms},
		{"collecting on a spare core", usageOf(4*ms, 4*ms, 7*ms, 2, &Scheduler{0, 3}), 4 * ms},
		{"sleeping in each call", usageOf(10*ms, ms/10, ms/5, 0, &Scheduler{0, 9}), 10 * ms},
		{"sleeping briefly, beside other programs", usageOf(9*ms, ms, ms, 0, &Scheduler{6 * ms, 4}), 9 * ms},
		{"computing, then sleeping once", usageOf(100*ms, 50*ms, 50*ms, 0, &Scheduler{0, 4}), 100 * ms},
	} {
		if got := New(&scripted{usage: c.usage}).Time(9, func() {}); got.Time != c.want {
			t.Errorf("%s: charged %v, want %v", c.name, got.Time, c.want)
		}
	}
}

func TestWithoutTheSchedulersCounts(t *testing.T) {
	unbroken := Usage{Wall: ms, Thread: ms}
	broken := Usage{Wall: 9 * ms, Thread: 2 * ms}
	for want, history := range map[time.Duration][]Usage{
		2 * ms: {unbroken, broken, unbroken, broken, broken},
		9 * ms: {broken, broken, unbroken, broken, broken},
	} {
		system := new(scripted)
		watch := New(system)
		var last Batch
		for _, system.usage = range history {
			last = watch.Time(1, func() {})
		}
		if last.Time != want {
			t.Errorf("charged %v, want %v", last.Time, want)
		}
	}
}

func TestCores(t *testing.T) {
	for want, batch := range map[float64]Batch{
		2:   Threads([]time.Duration{2 * ms, 6 * ms}, 8*ms),
		0.5: Threads([]time.Duration{16 * ms, 16 * ms}, 8*ms),
	} {
		if batch.Cores != want {
			t.Errorf("got %v cores, want %v", batch.Cores, want)
		}
	}
}

func TestTick(t *testing.T) {
	for _, c := range []struct{ readCost, step, want time.Duration }{
		{time.Microsecond, 15600 * time.Microsecond, 15600 * time.Microsecond},
		{time.Microsecond, 1, 0},
		{0, 1, 0},
	} {
		var now time.Time
		clock := func() time.Time {
			now = now.Add(c.readCost)
			return now.Truncate(c.step)
		}
		if got := Tick(FromClock(clock)); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestTheSystemTellsComputingFromSleeping(t *testing.T) {
	if !OS.HasCPUClock() {
		t.Skip("this system has no fine CPU clock")
	}
	computing, sleeping := New(OS), New(OS)
	byCPU := 0
	for range 21 {
		batch := computing.Time(1, func() {
			for start := threadCPU(); threadCPU()-start < ms/5; {
				continue
			}
		})
		if batch.CPU {
			byCPU++
		}
		if batch := sleeping.Time(1, func() { time.Sleep(ms) }); !batch.CPU && batch.Time < ms {
			t.Errorf("a sleep of 1 ms reads %v", batch.Time)
		} else if batch.CPU {
			byCPU--
		}
	}
	if byCPU < 11 {
		t.Errorf("the CPU clock timed only %d more batches of computing than of sleeping", byCPU)
	}
}
