package bench

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/keyrace/keyrace/internal/measure/stopwatch"
)

// sleeper is an op that takes so long, and then returns what outcome gives.
func sleeper(name string, length time.Duration, outcome func() error) Op {
	run := func() error { time.Sleep(length); return outcome() }
	return Op{name, func() (func() error, error) { return run, nil }}
}

func raceInWindows(ctx context.Context, options Options, ops ...Op) (*Results, error) {
	options.Time, options.Rounds, options.Windows = time.Millisecond, 1, 10*time.Second
	options.Clock = time.Now // The CPU clocks know nothing of synctest's time.
	return Run(ctx, []Implementation{{Scheme: Scheme{Name: "s"}, Name: "i", Ops: ops}}, options)
}

func TestWindowsAlternateWithIdleOnes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		fine, edges := func() error { return nil }, 0
		results, err := raceInWindows(t.Context(), Options{Threads: []int{2}, OnEdge: func() { edges++ }},
			sleeper("quick", 10*time.Millisecond, fine), sleeper("slow", 5*time.Second, fine))
		if err != nil {
			t.Fatal(err)
		}
		all := slices.Clone(results.Method.Idle)
		for i, want := range []struct {
			length time.Duration
			ops    int64
		}{{3 * time.Second, 600}, {5 * time.Second, 2}} {
			for _, w := range results.Results[i].Windows {
				if all = append(all, w); w.End.Sub(w.Start) != want.length || w.Ops != want.ops {
					t.Errorf("got %d ops in %v, want %v", w.Ops, w.End.Sub(w.Start), want)
				}
			}
		}
		if len(all) != 13 || edges != 2*len(all) {
			t.Fatalf("got %d windows and %d edges", len(all), edges)
		}
		slices.SortFunc(all, func(a, b Window) int { return a.Start.Compare(b.Start) })
		for i, w := range all {
			if (w.Ops == 0) != (i%2 == 0) || i > 0 && w.Start.Before(all[i-1].End) {
				t.Errorf("window %d is out of turn: %+v", i, w)
			}
		}
	})
}

func TestAFailureOrAnInterruptionInAWindow(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		// The first round of windows ends after 10 s, and the third begins after 13 s.
		start := time.Now()
		ctx, cancel := context.WithTimeout(t.Context(), 15500*time.Millisecond)
		defer cancel()
		results, err := raceInWindows(ctx, Options{},
			sleeper("sound", 10*time.Millisecond, func() error { return nil }),
			sleeper("frail", 10*time.Millisecond, func() error {
				if time.Since(start) > 10*time.Second {
					return errors.New("worn out")
				}
				return nil
			}))
		sound, frail := results.Results[0], results.Results[1]
		if !errors.Is(err, context.DeadlineExceeded) || len(sound.Windows) != 2 || sound.NS == nil || frail.Error == "" || len(frail.Windows) != 0 {
			t.Errorf("got %+v, %+v, %v", sound, frail, err)
		}
	})
}

// A sharedCore runs an op of 1 ms, and gives the same time again to other programs.
type sharedCore struct{ Timer }

func (sharedCore) TimeBatch(_ context.Context, _ string, n, _ int) (stopwatch.Batch, error) {
	own := time.Duration(n) * time.Millisecond
	time.Sleep(2 * own)
	return stopwatch.Batch{Time: own, Wall: 2 * own, CPU: true}, nil
}

func TestAWindowRecordsTheTimeThatOtherProgramsTook(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		impl := Implementation{Scheme: Scheme{Name: "s"}, Name: "i", Ops: []Op{sleeper("op", 0, func() error { return nil })}}
		impl.Timer = sharedCore{NewTimer(impl, time.Now)}
		results, err := Run(t.Context(), []Implementation{impl}, Options{Time: time.Millisecond, Rounds: 1, Windows: time.Second, Clock: time.Now})
		if err != nil {
			t.Fatal(err)
		}
		window := results.Results[0].Windows[0]
		warned := slices.ContainsFunc(results.WarningDetails, func(w Warning) bool { return w.Kind == WarnNoisy && w.Concerns("s/i/op") })
		if window.CPUShare == nil || *window.CPUShare != 0.5 || !warned {
			t.Errorf("got %+v, and the warnings %q", window, results.Warnings)
		}
	})
}
