package submission

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/ops"
	"github.com/keyrace/keyrace/internal/base/rotation"
	"github.com/keyrace/keyrace/internal/measure/stopwatch"
	"github.com/keyrace/keyrace/internal/race/child"
)

// driverSteps are the driver's names for the three steps of any kind of scheme.
var driverSteps = []string{"keygen", "seal", "open"}

// A timer has a program's processes time their own batches.
type timer struct {
	*Program
	// costs has each op's latest time, from which a long batch's limit follows.
	costs map[string]time.Duration
}

func (t *timer) Ops() []string {
	kind := t.record.Facts.Kind
	if kind == bench.KindKEM {
		return append(ops.Steps(kind), bench.OpExchange, bench.OpDecapsStored)
	}
	return ops.Steps(kind)
}

func (t *timer) Memory(context.Context, string, int) (bench.Memory, error) {
	return bench.Memory{}, nil
}

func (t *timer) Time(ctx context.Context, op string, n, threads int) (time.Duration, error) {
	batch, err := t.TimeBatch(ctx, op, n, threads)
	return batch.Time, err
}

func (t *timer) TimeBatch(ctx context.Context, op string, n, threads int) (batch stopwatch.Batch, err error) {
	if t.fault != nil {
		return batch, t.fault
	}
	if op == bench.OpDecapsStored {
		op = bench.OpDecaps // A private key is never anything but bytes.
	}
	step := "exchange"
	if i := slices.Index(ops.Steps(t.record.Facts.Kind), op); i >= 0 {
		step = driverSteps[i]
	}
	if step == "seal" || step == "open" {
		if err := t.onEach(threads, func(_ int, th *thread) error { return t.fill(ctx, th) }); err != nil {
			return batch, err
		}
	}
	limit := child.Leeway(n, t.costs[op])
	if step == "exchange" {
		limit += 2 * t.builder.timeout // It is three calls.
	}
	readings := make([]reading, threads)
	err = t.onEach(threads, func(i int, th *thread) error {
		reply, err := th.Call(ctx, limit, 1, "time", []byte(step), strconv.AppendInt(nil, int64(n), 10))
		if err != nil {
			return err
		}
		r := &readings[i]
		_, err = fmt.Sscan(string(reply[0]), &r.start, &r.wall, &r.cpu, &r.queued, &r.sleeps)
		return err
	})
	if err != nil {
		return batch, err
	}
	batch = batchOf(readings)
	t.costs[op] = batch.Wall / time.Duration(n)
	return batch, nil
}

// A reading is what one process counted during a batch. All read one wall clock.
type reading struct {
	start, wall, cpu time.Duration
	// queued is how long it was ready to run but had no core, and sleeps how often it gave its core up.
	queued time.Duration
	sleeps int
}

func batchOf(readings []reading) stopwatch.Batch {
	if len(readings) == 1 {
		r := readings[0]
		if !stopwatch.OS.HasCPUClock() {
			return stopwatch.WallOnly(r.wall)
		}
		usage := stopwatch.Usage{Wall: r.wall, Thread: r.cpu, Scheduler: &stopwatch.Scheduler{Queued: r.queued}}
		// C has no runtime that could put the thread to sleep, so any sleep is the op's own.
		return usage.Batch(r.sleeps > 0)
	}
	first := slices.MinFunc(readings, func(a, b reading) int { return cmp.Compare(a.start, b.start) })
	var ends []time.Duration
	var cpu time.Duration
	for _, r := range readings {
		ends = append(ends, r.start+r.wall-first.start)
		cpu += r.cpu
	}
	return stopwatch.Threads(ends, cpu)
}

// onEach calls f for the given number of threads, all at once.
func (t *timer) onEach(threads int, f func(int, *thread) error) error {
	errs := make([]error, threads)
	var group sync.WaitGroup
	for i := range threads {
		th := t.thread(i)
		group.Go(func() {
			errs[i] = f(i, th)
			if errs[i] != nil {
				th.Close() // What it holds cannot be trusted.
				th.kept = false
			}
		})
	}
	group.Wait()
	return cmp.Or(errs...)
}

// fill gives a process checked inputs, unless it has some. Each makes its own,
// as some code sets itself up while making a key.
func (t *timer) fill(ctx context.Context, th *thread) error {
	if th.kept {
		return nil
	}
	start := time.Now()
	elapsed := func() time.Duration { return time.Since(start) }
	err := rotation.Fill(elapsed, func(number int) error {
		r, err := t.roundTrip(ctx, th, bytes.Repeat([]byte{byte(number + 1)}, messageBytes))
		if err != nil {
			return err
		}
		_, err = th.Call(ctx, 0, 0, "keep", r.public, r.private, r.sealed, r.plain)
		return err
	})
	th.kept = err == nil
	return err
}
