package bench_test

import (
	"context"
	"math"
	"runtime/debug"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/keyrace/keyrace/bench"
)

func opsOf(row *bench.Result) (total int) {
	for _, sample := range row.Samples {
		total += sample.Ops
	}
	return total
}

func warned(results *bench.Results, kind bench.WarningKind) []string {
	for _, warning := range results.WarningDetails {
		if warning.Kind == kind {
			return warning.Rows
		}
	}
	return nil
}

// stalling returns an op of 5 µs that takes pause longer in the calls that stalls picks.
func (c *fakeClock) stalling(pause time.Duration, stalls func(call int) bool) bench.Implementation {
	calls := 0
	return fakeOp("stalled", func() error {
		calls++
		if stalls(calls) {
			c.spend(pause)
		}
		c.spend(5 * time.Microsecond)
		return nil
	})
}

func TestEarlyStallsDoNotStarveARow(t *testing.T) {
	for _, pause := range []time.Duration{4 * time.Millisecond, 5 * time.Second} {
		clock := new(fakeClock)
		stalled := clock.stalling(pause, func(call int) bool { return call <= 2 })
		rows := clock.race(t, bench.Options{Time: 30 * time.Millisecond}, stalled, clock.op("twin", 5*time.Microsecond)).Results
		if got, twin := opsOf(rows[0]), opsOf(rows[1]); got < twin*9/10 || len(rows[0].Samples) != 30 {
			t.Errorf("after stalls of %v: %d ops in %d slices, and its twin %d", pause, got, len(rows[0].Samples), twin)
		}
		if math.Abs(rows[0].NS.Mean/5000-1) > 0.01 {
			t.Errorf("after stalls of %v, 5 µs reads %v ns", pause, rows[0].NS.Mean)
		}
	}
}

func TestABusyMachineDoesNotLengthenTheRace(t *testing.T) {
	clock := new(fakeClock)
	var impls []bench.Implementation
	for range 30 {
		impls = append(impls, clock.op("a", 100*time.Microsecond))
	}
	// Between any two slices, other programs run for three times as long as the slice did.
	done := 0.0
	progress := func(now float64, row *bench.Result) {
		if now < done || now > 1 {
			t.Fatalf("the progress went from %v to %v", done, now)
		}
		done = now
		if row != nil {
			last := row.Samples[len(row.Samples)-1]
			clock.spend(3 * time.Duration(last.NS) * time.Duration(last.Ops))
		}
	}
	clock.race(t, bench.Options{Progress: progress}, impls...)
	if clock.elapsed > 15*time.Second || done < 0.99 {
		t.Errorf("the race took %v, and reported %v of it done", clock.elapsed, done)
	}
}

func TestACoarseClock(t *testing.T) {
	const tick = 15600 * time.Microsecond
	// Without a cost of reading, the clock moves only while an op runs, as a child's own clock seems to.
	for readCost, costs := range map[time.Duration][]time.Duration{
		time.Microsecond: {time.Microsecond, 100 * time.Microsecond, 10 * time.Millisecond, 20 * time.Millisecond},
		0:                {time.Microsecond, 100 * time.Microsecond, 3 * time.Millisecond},
	} {
		for _, cost := range costs {
			clock := &fakeClock{readCost: readCost}
			coarse := func() time.Time { return clock.now().Truncate(tick) }
			options := bench.Options{Time: 30 * time.Millisecond, Rounds: 7, Clock: coarse}
			results, err := bench.Run(t.Context(), []bench.Implementation{clock.op("a", cost)}, options)
			if err != nil {
				t.Fatal(err)
			}
			row := results.Results[0]
			for _, sample := range row.Samples {
				if math.Abs(sample.NS/float64(cost)-1) > 0.07 {
					t.Errorf("reading costs %v: a slice of an op of %v reads %v ns", readCost, cost, sample.NS)
				}
			}
			if row.NS.Low == nil || clock.elapsed > 5*time.Second {
				t.Errorf("an op of %v got %d slices, in %v", cost, len(row.Samples), clock.elapsed)
			}
			if got := results.Method.Tick; readCost > 0 && (got == nil || *got != tick) {
				t.Errorf("the tick is recorded as %v", got)
			}
		}
	}
}

func TestASuspendedSliceIsLeftOut(t *testing.T) {
	for _, randomOps := range [][]string{nil, {"work"}} {
		clock := new(fakeClock)
		stalled := clock.stalling(time.Second, func(call int) bool { return call == 10_000 })
		stalled.Scheme.RandomOps = randomOps
		results := clock.race(t, bench.Options{Time: 300 * time.Millisecond}, stalled, clock.op("twin", 5*time.Microsecond))
		if row := results.Results[0]; len(row.Samples) != 29 || row.NS.Mean != 5000 {
			t.Errorf("%d slices, with a mean of %v ns", len(row.Samples), row.NS.Mean)
		}
		if rows := warned(results, bench.WarnSuspended); !slices.Equal(rows, []string{"fake/stalled/work"}) {
			t.Errorf("the warning names %q", rows)
		}
	}
}

func TestASuspendedWindowIsRunAgain(t *testing.T) {
	clock, edges := new(fakeClock), 0
	// The third edge begins the op's first window, after the two of an idle one.
	suspended := false
	stalled := clock.stalling(time.Second, func(int) bool {
		now := edges == 3 && !suspended
		suspended = suspended || now
		return now
	})
	options := bench.Options{Time: 6 * time.Millisecond, Rounds: 6, Windows: 200 * time.Millisecond, OnEdge: func() { edges++ }}
	results := clock.race(t, options, stalled)
	windows := results.Results[0].Windows
	if len(windows) != 2 || !suspended || warned(results, bench.WarnSuspended) == nil {
		t.Fatalf("%d windows, and the warnings %q", len(windows), results.Warnings)
	}
	for _, window := range windows {
		if perOp := window.End.Sub(window.Start) / time.Duration(window.Ops); perOp != 5*time.Microsecond {
			t.Errorf("a window gives an op %v", perOp)
		}
	}
}

func TestAnOpThatSleepsReadsItsWallTime(t *testing.T) {
	sleeper := fakeOp("a", func() error { time.Sleep(2 * time.Millisecond); return nil })
	results, err := bench.Run(t.Context(), []bench.Implementation{sleeper}, bench.Options{Time: 60 * time.Millisecond, Rounds: 7})
	if err != nil {
		t.Fatal(err)
	}
	if row := results.Results[0]; row.NS.Median < 2e6 || row.Clock != bench.WallClock {
		t.Errorf("a sleep of 2 ms reads %v ns, by the %s clock", row.NS.Median, row.Clock)
	}
}

func TestMoreThreadsThanCoresAreWarnedOf(t *testing.T) {
	clock := &fakeClock{readCost: time.Millisecond}
	results := clock.race(t, bench.Options{Time: time.Millisecond, Rounds: 1, Threads: []int{1, bench.MaxThreads}}, clock.op("a", 0))
	if rows := warned(results, bench.WarnCores); !slices.Equal(rows, []string{"fake/a/work/threads=1024"}) {
		t.Errorf("the warning names %q", rows)
	}
}

func gcPercent() int {
	percent := debug.SetGCPercent(100)
	debug.SetGCPercent(percent)
	return percent
}

// The first measurement turns the collector off, and ends while the second is under way.
func TestOverlappingMeasurementsRestoreTheCollector(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(77))
	firstBegan, secondBegan, firstEnded := make(chan bool), make(chan bool), make(chan bool)
	measure := func(run func()) {
		timer := bench.NewTimer(fakeOp("a", func() error { run(); return nil }), nil)
		if _, err := timer.Memory(context.Background(), "work", 1); err != nil {
			t.Error(err)
		}
	}
	var both sync.WaitGroup
	both.Go(func() {
		measure(func() { close(firstBegan); <-secondBegan })
		close(firstEnded)
	})
	both.Go(func() {
		<-firstBegan
		measure(func() { close(secondBegan); <-firstEnded })
	})
	both.Wait()
	if got := gcPercent(); got != 77 {
		t.Errorf("GOGC was 77, and is %d", got)
	}
}

func TestARandomOpGetsMoreOfASharedTotal(t *testing.T) {
	clock := new(fakeClock)
	steady, random := clock.op("steady", 10*time.Microsecond), clock.op("random", 10*time.Microsecond)
	random.Scheme.RandomOps = []string{"work"}
	for _, test := range []struct {
		options bench.Options
		want    float64
	}{{bench.Options{Total: time.Second}, 8}, {bench.Options{Time: 50 * time.Millisecond}, 1}} {
		calls := map[string]float64{}
		for _, row := range clock.race(t, test.options, steady, random).Results {
			for _, sample := range row.Samples {
				calls[row.Impl] += float64(sample.Ops)
			}
		}
		if got := calls["random"] / calls["steady"]; got < 0.95*test.want || got > 1.05*test.want {
			t.Errorf("it got %.1f times the calls, want %v", got, test.want)
		}
	}
}
