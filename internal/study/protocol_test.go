package study

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/keyrace/keyrace/bench"
)

// A loopFixture runs a protocol of three loops, two at a time, on a clock that only its ops advance.
type loopFixture struct {
	now time.Time
	log strings.Builder
}

// entrant returns a contestant whose op takes so long, and then returns what check does.
func (f *loopFixture) entrant(name string, takes time.Duration, check func() error) bench.Implementation {
	run := func() error {
		f.now = f.now.Add(takes)
		return check()
	}
	return bench.Implementation{
		Scheme: bench.Scheme{Name: name, Status: bench.StatusBroken}, Name: "fake",
		Ops: []bench.Op{{Name: "op", Prepare: func() (func() error, error) { return run, nil }}},
	}
}

func (f *loopFixture) run(ctx context.Context, entrants ...bench.Implementation) (*bench.Results, error) {
	protocol := Protocol{Loop: time.Second, Loops: 3, Repeats: 2, Clock: func() time.Time { return f.now }}
	return protocol.Run(ctx, entrants, &f.log)
}

func fine() error { return nil }

func TestLoopsAreCountedInThePapersOrder(t *testing.T) {
	f := new(loopFixture)
	r, err := f.run(context.Background(), f.entrant("quick", time.Millisecond, fine), f.entrant("slow", 700*time.Millisecond, fine))
	const quick, slow = "quick,1000,1.000000,broken\n", "slow,2,1.400000,broken\n"
	if want := "name,count,seconds,status\n" + quick + quick + slow + slow + quick + slow; err != nil || f.log.String() != want {
		t.Fatalf("error %v, and the log\n%s", err, &f.log)
	}
	for i, ns := range []float64{1e6, 7e8} {
		if row := r.Results[i]; len(row.Samples) != 3 || row.NS.Median != ns {
			t.Errorf("%s has %+v", row.ID, row.Samples)
		}
	}
}

func TestAFailureEndsOnlyItsOwnLoops(t *testing.T) {
	f := new(loopFixture)
	failing := f.entrant("failing", time.Millisecond, func() error {
		if strings.Contains(f.log.String(), "failing") {
			return errors.New("worn out")
		}
		return nil
	})
	r, err := f.run(context.Background(), failing, f.entrant("sound", time.Millisecond, fine))
	if err != nil || r.Results[0].Error != "worn out" || r.Results[0].NS != nil || len(r.Results[1].Samples) != 3 {
		t.Errorf("error %v, and the rows %+v and %+v", err, r.Results[0], r.Results[1])
	}
}

func TestAnInterruptionKeepsTheFinishedLoops(t *testing.T) {
	f := new(loopFixture)
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	// The second entrant cancels once it sees the first's rows, which shows that each is written at once.
	second := f.entrant("second", time.Millisecond, func() error {
		if strings.Count(f.log.String(), "first") == 2 {
			cancel()
		}
		return nil
	})
	r, err := f.run(ctx, f.entrant("first", time.Millisecond, fine), second)
	if !errors.Is(err, context.Canceled) || len(r.Results) != 1 || len(r.Results[0].Samples) != 2 || !hasWarning(r, bench.WarnInterrupted) {
		t.Errorf("error %v, with %d rows and the warnings %q", err, len(r.Results), r.Warnings)
	}
}

func TestAnInterruptionBeforeAnyLoopLeavesNoRow(t *testing.T) {
	f := new(loopFixture)
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	calls := 0
	r, err := f.run(ctx, f.entrant("only", time.Millisecond, func() error {
		calls++
		if calls == 500 {
			cancel()
		}
		return nil
	}))
	if !errors.Is(err, context.Canceled) || len(r.Results) != 0 || r.WarningDetails[0].Kind != bench.WarnInterrupted {
		t.Errorf("error %v, with %d rows and the warnings %q", err, len(r.Results), r.Warnings)
	}
}

func TestASuspensionIsLeftOutOfALoop(t *testing.T) {
	f := new(loopFixture)
	calls := 0
	r, err := f.run(context.Background(), f.entrant("only", time.Millisecond, func() error {
		calls++
		if calls == 500 {
			f.now = f.now.Add(time.Second)
		}
		return nil
	}))
	if err != nil || !hasWarning(r, bench.WarnSuspended) || len(r.Results[0].Samples) != 3 || r.Results[0].NS.Mean != 1e6 {
		t.Errorf("error %v, with the loops %+v and the warnings %q", err, r.Results[0].Samples, r.Warnings)
	}
}

func TestALogThatFailsStopsTheProtocol(t *testing.T) {
	f := new(loopFixture)
	reader, log := io.Pipe()
	full := errors.New("full")
	reader.CloseWithError(full)
	r, err := Protocol{Loop: time.Hour, Loops: 1, Repeats: 1}.Run(t.Context(), []bench.Implementation{f.entrant("only", 0, fine)}, log)
	if !errors.Is(err, full) || len(r.Results) != 0 {
		t.Errorf("error %v, with %d rows", err, len(r.Results))
	}
}

func hasWarning(r *bench.Results, kind bench.WarningKind) bool {
	return slices.ContainsFunc(r.WarningDetails, func(w bench.Warning) bool { return w.Kind == kind })
}
