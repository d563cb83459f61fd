package handshake

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/measure/link"
	"github.com/keyrace/keyrace/internal/measure/stopwatch"
)

// Op is the name of the op that a client times.
const Op = "handshake"

// After maxFailuresInARow, a thread stops trying a scheme.
const maxFailuresInARow = 3

// A Client makes contestants that do handshakes with one server, and races them.
type Client struct {
	Address string
	// Link is the slow link to imitate, if any.
	Link link.Link
	// Timeout limits connecting, and then the waiting in one handshake.
	Timeout time.Duration

	abort context.CancelCauseFunc
	// tls is nil for keyrace's protocol, and chain is what the server sent in the first TLS handshake.
	tls       *tls.Config
	chain     []bench.Certificate
	chainOnce sync.Once
}

// Exchanges returns a contestant for each of impls that can take part in keyrace's protocol.
func (c *Client) Exchanges(impls []bench.Implementation) []bench.Implementation {
	impls = Exchanges(impls)
	for i, impl := range impls {
		impls[i] = c.contestant(impl, func(s *session) error { return s.timeExchange(impl) })
	}
	return impls
}

func (c *Client) contestant(impl bench.Implementation, handshake func(*session) error) bench.Implementation {
	return bench.Implementation{
		Scheme: impl.Scheme, Name: impl.Name, Version: impl.Version, Variant: impl.Variant, ISA: impl.ISA,
		Timer: &timer{client: c, handshake: handshake, logs: map[int]*log{}},
	}
}

// Run races the client's contestants. A scheme that the server refuses is only a
// warning if lenient is set and some other scheme ran. Run stops early, with an
// error and what it has measured, once the server cannot be reached or trusted.
func (c *Client) Run(ctx context.Context, impls []bench.Implementation, options bench.Options, lenient bool) (*bench.Results, error) {
	ctx, c.abort = context.WithCancelCause(ctx)
	defer c.abort(nil)
	if c.tls != nil {
		if err := c.checkAlive(ctx); err != nil {
			return nil, cmp.Or(ctx.Err(), err)
		}
	}
	results, err := bench.Run(ctx, impls, options)
	if results == nil {
		return nil, err
	}
	results.Network = c.network()
	results.Method.Clock = bench.WallClock
	lenient = lenient && len(results.Failed()) < len(results.Results)
	var kept []*bench.Result
	for _, row := range results.Results {
		t := timerOf(row, impls)
		if t.refused && lenient {
			results.Warn(bench.WarnLeftOut, fmt.Sprintf("%s by %s was left out: %s", row.Scheme, row.Label(), row.Error))
			continue
		}
		l := t.logs[row.Threads]
		row.Handshakes = l.describe(row.NS != nil)
		if row.NS != nil {
			row.Handshakes.RoundTrips = bench.Count(c.roundTrips(l.flights))
		}
		kept = append(kept, row)
	}
	results.Results = kept
	c.warnOfRoundTrips(results)
	return results, context.Cause(ctx)
}

// timerOf returns the timer of the contestant that a row is for.
func timerOf(row *bench.Result, impls []bench.Implementation) *timer {
	i := slices.IndexFunc(impls, func(impl bench.Implementation) bool {
		return impl.Scheme.Name == row.Scheme && impl.Name == row.Impl
	})
	return impls[i].Timer.(*timer)
}

// FirstFailure returns an error for the first row that has a figure although some
// of its handshakes failed.
func FirstFailure(results *bench.Results) error {
	for _, row := range results.Results {
		if h := row.Handshakes; row.Error == "" && h.Failed > 0 {
			return fmt.Errorf("%d handshakes of %s failed: %s", h.Failed, row.Scheme, h.FirstFailure)
		}
	}
	return nil
}

// A timer is a contestant as bench sees it.
type timer struct {
	client    *Client
	handshake func(*session) error
	logs      map[int]*log // by number of threads
	refused   bool
}

// A log has every handshake of one row.
type log struct {
	sync.Mutex
	times          []float64
	sent, received int
	flights        []link.Flight // of the handshake that received the most
	failures       int
	firstFailure   error
}

func (*timer) Ops() []string { return []string{Op} }

func (*timer) Memory(context.Context, string, int) (bench.Memory, error) { return bench.Memory{}, nil }

func (*timer) Close() error { return nil }

func (t *timer) Time(ctx context.Context, op string, n, threads int) (time.Duration, error) {
	batch, err := t.TimeBatch(ctx, op, n, threads)
	return batch.Time, err
}

// TimeBatch gives the mean over the threads of the wall time spent in their handshakes.
// Connecting is overhead.
func (t *timer) TimeBatch(ctx context.Context, _ string, n, threads int) (stopwatch.Batch, error) {
	if t.logs[threads] == nil {
		t.logs[threads] = new(log)
	}
	l, errs := t.logs[threads], make([]error, threads)
	before, start := len(l.times), stopwatch.OS.Wall()
	var workers sync.WaitGroup
	for i := range threads {
		workers.Go(func() { errs[i] = t.repeat(ctx, n, l) })
	}
	workers.Wait()
	wall := stopwatch.OS.Wall() - start
	if err := cmp.Or(ctx.Err(), cmp.Or(errs...)); err != nil {
		_, t.refused = errors.AsType[refusalError](err)
		return stopwatch.Batch{}, err
	}
	batch := stopwatch.WallOnly(wall)
	batch.Time = time.Duration(stat.Mean(l.times[before:], nil) * float64(n))
	batch.Overhead = wall - batch.Time
	return batch, nil
}

// repeat does handshakes until n have succeeded.
func (t *timer) repeat(ctx context.Context, n int, l *log) error {
	for failuresInARow := 0; n > 0; {
		s, err := t.client.attempt(ctx, t.handshake)
		if _, ok := errors.AsType[abortError](err); ok {
			t.client.abort(err)
		}
		if ctx.Err() != nil {
			return err
		}
		l.add(s, err)
		if err == nil {
			n--
			failuresInARow = 0
			continue
		}
		failuresInARow++
		// A network may drop a connection, but only wrong code gives a wrong secret.
		if failuresInARow == maxFailuresInARow || errors.Is(err, errDisagree) {
			return err
		}
		// Waiting again is only worth it for a scheme that has worked.
		if errors.Is(err, errStalled) && l.isEmpty() {
			return err
		}
	}
	return nil
}

func (l *log) add(s *session, err error) {
	l.Lock()
	defer l.Unlock()
	if err != nil {
		l.failures++
		l.firstFailure = cmp.Or(l.firstFailure, err)
		return
	}
	l.times = append(l.times, float64(s.elapsed))
	if s.received > l.received {
		l.flights = s.flights()
	}
	l.sent, l.received = max(l.sent, s.sent), max(l.received, s.received)
}

func (l *log) isEmpty() bool {
	l.Lock()
	defer l.Unlock()
	return len(l.times) == 0
}

// describe counts the single handshakes, and gives their figures if the row has any.
func (l *log) describe(measured bool) *bench.Handshakes {
	handshakes := &bench.Handshakes{Completed: len(l.times), Failed: l.failures}
	if l.firstFailure != nil {
		handshakes.FirstFailure = l.firstFailure.Error()
	}
	if measured {
		slices.Sort(l.times)
		handshakes.P99 = new(stat.Quantile(0.99, stat.Empirical, l.times, nil))
		handshakes.SentBytes = bench.Count(l.sent)
		handshakes.ReceivedBytes = bench.Count(l.received)
	}
	return handshakes
}
