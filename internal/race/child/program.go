package child

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/measure/stopwatch"
)

// A Program is a child that runs on one thread, and is timed by the request time. It
// gets a process for each thread of a race, so its code may keep static state.
type Program struct {
	// First is the process that serves the checks. The others are made like it.
	First Process
	// WarmUp, if not zero, is for how long a process runs an op before that is timed. It marks
	// a program whose loop is not keyrace's, and whose readings are checked too.
	WarmUp time.Duration

	others []*Process
}

func (p *Program) process(thread int) *Process {
	if thread == 0 {
		return &p.First
	}
	for len(p.others) < thread {
		p.others = append(p.others, &Process{Command: p.First.Command, Timeout: p.First.Timeout, MaxReply: p.First.MaxReply})
	}
	return p.others[thread-1]
}

// onEach calls f for the processes of so many threads, all at once.
func (p *Program) onEach(threads int, f func(thread int, process *Process) error) error {
	errs := make([]error, threads)
	var group sync.WaitGroup
	for thread := range threads {
		process := p.process(thread)
		group.Go(func() {
			errs[thread] = f(thread, process)
			if errs[thread] != nil {
				process.Close() // What it holds cannot be trusted.
			}
		})
	}
	group.Wait()
	return cmp.Or(errs...)
}

// Close ends the processes. A later call starts them afresh.
func (p *Program) Close() {
	p.First.Close()
	for _, process := range p.others {
		process.Close()
	}
}

// NewRemote returns one of the program's schemes.
func (p *Program) NewRemote(scheme string) *Remote { return &Remote{Process: &p.First, Scheme: scheme} }

// NewTimer returns the timer of one of the program's schemes, which has the given ops.
func (p *Program) NewTimer(remote *Remote, ops []string) bench.Timer {
	return &programTimer{newProxy(remote, ops, bench.DefaultMessageBytes), p}
}

type programTimer struct {
	proxy
	program *Program
}

func (t *programTimer) WithMessageBytes(n int) bench.Timer {
	return &programTimer{newProxy(t.Remote, t.ops, n), t.program}
}

// Memory lets a user's program refuse the request in either way, as it is optional.
func (t *programTimer) Memory(ctx context.Context, op string, n int) (bench.Memory, error) {
	memory, err := t.proxy.Memory(ctx, op, n)
	if t.program.WarmUp > 0 && IsRefusal(err) {
		return bench.Memory{}, nil
	}
	return memory, err
}

// Close has nothing to do. The inputs go with the processes, which other timers share.
func (t *programTimer) Close() error { return nil }

func (t *programTimer) Time(ctx context.Context, op string, n, threads int) (time.Duration, error) {
	batch, err := t.TimeBatch(ctx, op, n, threads)
	return batch.Time, err
}

func (t *programTimer) TimeBatch(ctx context.Context, op string, n, threads int) (batch stopwatch.Batch, err error) {
	if err := t.faultInChecks(); err != nil {
		return batch, err
	}
	// The threads must start together, so all are made ready first.
	err = t.program.onEach(threads, func(_ int, process *Process) error { return t.makeReady(ctx, process, op, threads) })
	if err != nil {
		return batch, err
	}
	readings := make([]reading, threads)
	err = t.program.onEach(threads, func(thread int, process *Process) (err error) {
		readings[thread], err = t.read(ctx, process, op, n, t.leeway(n, t.costs[op]))
		return err
	})
	if err != nil {
		return batch, err
	}
	batch = batchOf(readings)
	t.costs[op] = batch.Wall / time.Duration(n)
	return batch, nil
}

// A task is an op of a scheme, on one length of message.
type task struct {
	scheme, op   string
	messageBytes int
}

func (t *programTimer) task(op string) task { return task{t.Scheme, op, t.messageBytes} }

// makeReady starts a process, and has it warm op up if it needs that and has not done so.
func (t *programTimer) makeReady(ctx context.Context, process *Process, op string, threads int) error {
	if _, err := process.Greeting(ctx); err != nil {
		return err
	}
	if _, ready := process.running.warmed[t.task(op)]; ready {
		return nil
	}
	var learnt warmedOp
	var err error
	if t.program.WarmUp > 0 {
		learnt, err = warmUp(t.program.WarmUp, func(n int, cost time.Duration) (reading, error) {
			return t.read(ctx, process, op, n, t.leeway(n, cost))
		})
	} else if threads > 1 {
		// Making inputs in the batch's request would delay this thread's start.
		_, err = t.read(ctx, process, op, 1, t.leeway(1, 0))
	}
	if err != nil {
		return err
	}
	process.running.warmed[t.task(op)] = learnt
	return nil
}

// read has a running process time n calls. extra is added to the time limit.
func (t *programTimer) read(ctx context.Context, process *Process, op string, n int, extra time.Duration) (reading, error) {
	learnt, ready := process.running.warmed[t.task(op)]
	if !ready && n == 1 {
		const inputs, steps = 16, 3
		extra += inputs * steps * t.slowest
	}
	sent := stopwatch.OS.Wall()
	fields, err := process.CallForFields(ctx, extra, t.request("time", op, n)...)
	received := stopwatch.OS.Wall()
	if err != nil {
		return reading{}, err
	}
	r, err := parseReading(fields)
	if err != nil {
		return reading{}, err
	}
	r.calls, r.elapsed, r.garbage.Heap = n, received-sent, process.running.cmd.Process.Pid
	if t.program.WarmUp == 0 {
		return r, nil
	}
	// A user's program shares no clock with the others, but replies as soon as it has finished.
	r.start = received - r.wall
	if learnt.wallOnly || r.cpu < time.Duration(n) {
		r.cpu = 0
	}
	return r, r.checkPossible()
}

func batchOf(readings []reading) stopwatch.Batch {
	if len(readings) == 1 {
		return readings[0].batch()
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
