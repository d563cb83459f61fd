package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/keyrace/keyrace/internal/measure/stopwatch"
)

// A Clock tells the time. Where one is given, as in a test, it alone times the
// ops, so they read their wall time.
type Clock func() time.Time

// A Timer runs one implementation's ops and says how long they took. It is all
// that the race knows of a contestant once the checks have passed.
type Timer interface {
	// Ops names the ops that the implementation provides.
	Ops() []string
	// Time runs op n times on each of so many threads at once, and returns how
	// long that took. Making inputs is left out. On one thread, so is the time that
	// the system gave to other programs, if the timer can tell. On several, the time
	// runs from the first start to the last finish.
	Time(ctx context.Context, op string, n, threads int) (time.Duration, error)
	// Memory runs op n times, and returns what one call uses.
	Memory(ctx context.Context, op string, n int) (Memory, error)
	// Close releases the inputs. A later call makes them afresh.
	Close() error
}

var errNoSuchOp = errors.New("the implementation has no such op")

// NewTimer returns the implementation's Timer if it has one, and otherwise one
// that runs its code in this process. A nil clock means the real one.
func NewTimer(impl Implementation, clock Clock) Timer {
	if impl.Timer != nil {
		return impl.Timer
	}
	return &localTimer{impl: &impl, system: clock.system(), watches: map[string]*stopwatch.Watch{}}
}

// system returns what times the ops.
func (c Clock) system() stopwatch.System {
	if c == nil {
		return stopwatch.OS
	}
	return stopwatch.FromClock(c)
}

// A localTimer runs ops in this process.
type localTimer struct {
	impl    *Implementation
	system  stopwatch.System
	watches map[string]*stopwatch.Watch // by op
	workers []*worker
}

func (t *localTimer) worker(thread int) *worker {
	for len(t.workers) <= thread {
		t.workers = append(t.workers, newWorker(t.impl, t.system))
	}
	return t.workers[thread]
}

func (t *localTimer) Ops() []string {
	var names []string
	for _, op := range t.worker(0).ops {
		names = append(names, op.Name)
	}
	return names
}

func (t *localTimer) Time(ctx context.Context, op string, n, threads int) (time.Duration, error) {
	batch, err := t.TimeBatch(ctx, op, n, threads)
	return batch.Time, err
}

func (t *localTimer) TimeBatch(ctx context.Context, op string, n, threads int) (batch stopwatch.Batch, err error) {
	if threads < 1 || threads > MaxThreads {
		return batch, errThreads
	}
	defer catch(&err)
	var stop atomic.Bool
	errs := make([]error, threads)
	loops := make([]func(), threads)
	for i := range loops {
		run, err := t.worker(i).prepare(op)
		if err != nil {
			return batch, err
		}
		loops[i] = func() { errs[i] = repeat(run, n, &stop) }
	}
	release := context.AfterFunc(ctx, func() { stop.Store(true) })
	defer release()

	if t.watches[op] == nil {
		t.watches[op] = stopwatch.New(t.system)
	}
	if threads == 1 {
		batch = t.watches[op].Time(n, loops[0])
	} else {
		batch = t.watches[op].TimeThreads(loops)
	}
	return batch, cmp.Or(ctx.Err(), cmp.Or(errs...))
}

func (t *localTimer) Memory(_ context.Context, op string, n int) (_ Memory, err error) {
	defer catch(&err)
	run, err := t.worker(0).prepare(op)
	if err != nil {
		return Memory{}, err
	}
	return measureMemory(run, n)
}

func (t *localTimer) Close() error {
	for _, w := range t.workers {
		w.close()
	}
	t.workers = nil
	return nil
}

// repeat is the timed loop.
func repeat(run func() error, n int, stop *atomic.Bool) (err error) {
	defer catch(&err)
	for ; n > 0 && err == nil && !stop.Load(); n-- {
		err = run()
	}
	return err
}

// catch, when deferred, turns a contestant's panic into its error.
func catch(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("panic: %v", cause)
	}
}
