package bench

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/keyrace/keyrace/internal/measure/stopwatch"
)

// ErrNothingToRace means that no implementation has any of the ops asked for.
var ErrNothingToRace = errors.New("bench: no implementation has an op to race")

// Run checks the implementations and times them. One that fails does not stop
// the race: its rows carry the error, and [Results.Failed] lists them. If ctx
// ends first, Run returns what it has measured together with the context's error.
func Run(ctx context.Context, impls []Implementation, options Options) (*Results, error) {
	if err := options.complete(); err != nil {
		return nil, err
	}
	racesUnderWay.Add(1)
	defer racesUnderWay.Add(-1)
	r := newRace(options)
	defer r.close()
	if err := r.enter(impls); err != nil {
		return nil, err
	}
	r.prepare(ctx)
	r.measure(ctx)
	r.finish(ctx.Err() != nil)
	return r.results, ctx.Err()
}

// racesUnderWay counts the calls of Run that have not returned.
var racesUnderWay atomic.Int32

// setUpShare is the part of a race's progress that checks and trials stand for.
const setUpShare = 0.15

type race struct {
	Options
	results *Results
	// system has the clocks, and tick is the step of its wall clock if that is coarse.
	system         stopwatch.System
	tick           time.Duration
	yardstickWatch *stopwatch.Watch
	// The slices that the CPU clock timed were charged cpuTime, and took wallTime.
	cpuTime, wallTime time.Duration
	// groups holds the contestants by scheme, dialect and length of message.
	groups [][]*contestant
	rows   map[*contestant][]*timedRow
	// ready holds the rows that passed their checks and trials.
	ready []*timedRow
}

func newRace(options Options) *race {
	r := &race{Options: options, results: NewResults(), system: options.Clock.system()}
	r.tick = stopwatch.Tick(r.system)
	r.yardstickWatch = stopwatch.New(r.system)
	method := Method{Started: r.now(), Rounds: r.Rounds, Clock: WallClock, Load: loadAverage(), Yardstick: []Sample{}}
	if r.system.HasCPUClock() {
		method.Clock = CPUClock
	}
	if r.tick > 0 {
		method.Tick = new(r.tick)
	}
	r.results.Method = method
	return r
}

// enter makes a row for each op that is to be timed.
func (r *race) enter(impls []Implementation) error {
	r.rows = map[*contestant][]*timedRow{}
	taken := map[string]int{}
	for _, impl := range impls {
		if impl.Scheme.Name == "" || impl.Name == "" || impl.MessageBytes < 0 {
			return errors.New("bench: an implementation needs a name, a scheme with a name, and no negative size")
		}
		for _, c := range r.contestants(impl) {
			r.addRows(c, taken)
			if r.rows[c] == nil {
				_ = c.timer.Close() // It has run nothing.
				continue
			}
			r.join(c)
		}
	}
	if len(r.groups) == 0 {
		return ErrNothingToRace
	}
	return nil
}

// addRows makes a contestant's rows. taken counts the rows that have each id.
func (r *race) addRows(c *contestant, taken map[string]int) {
	for _, op := range c.ops {
		for _, threads := range r.Threads {
			row := c.row(op, threads)
			if c.resized {
				row.ID += messageSuffix(c.MessageBytes)
			}
			taken[row.ID]++
			if taken[row.ID] > 1 {
				row.ID += fmt.Sprintf("#%d", taken[row.ID])
			}
			r.rows[c] = append(r.rows[c], &timedRow{Result: row, timer: c.timer, tick: r.tick, sharesTotal: r.Time == 0})
			r.results.Results = append(r.results.Results, row)
		}
	}
}

// join adds a contestant to its group, and its scheme to the results.
func (r *race) join(c *contestant) {
	if !slices.ContainsFunc(r.results.Schemes, func(s Scheme) bool { return s.Name == c.Scheme.Name }) {
		r.results.Schemes = append(r.results.Schemes, c.Scheme)
	}
	for i, group := range r.groups {
		if group[0].Scheme.Name == c.Scheme.Name && group[0].Dialect == c.Dialect && sameMessages(group[0], c) {
			r.groups[i] = append(group, c)
			return
		}
	}
	r.groups = append(r.groups, []*contestant{c})
}

// prepare checks every contestant, and calibrates the rows of those that pass.
func (r *race) prepare(ctx context.Context) {
	for i, group := range r.groups {
		r.Progress(setUpShare*float64(i)/float64(len(r.groups)), nil)
		check(ctx, group)
		for _, c := range group {
			for _, t := range r.rows[c] {
				if ctx.Err() != nil {
					return
				}
				t.CheckedWith = c.checkedWith
				r.admit(ctx, t, c.fault)
			}
		}
	}
}

// admit calibrates a row whose contestant passed the checks, and fails any other.
func (r *race) admit(ctx context.Context, t *timedRow, fault error) {
	if fault != nil {
		t.fail(fault)
		return
	}
	err := t.calibrate(ctx, r.Time)
	if err == nil {
		r.ready = append(r.ready, t)
	} else if ctx.Err() == nil {
		t.fail(err)
	}
}

// finish turns samples into figures.
func (r *race) finish(interrupted bool) {
	shareOutCollections(r.ready)
	for _, t := range r.ready {
		t.finish()
		for _, batch := range t.batches {
			r.countShare(batch.Batch)
		}
	}
	method := &r.results.Method
	if r.wallTime > 0 {
		method.CPUShare = new(float64(r.cpuTime) / float64(r.wallTime))
	}
	if load := loadAverage(); load != nil && method.Load != nil {
		method.Load = new(max(*method.Load, *load))
	}
	r.results.Results = slices.DeleteFunc(r.results.Results, func(row *Result) bool {
		return len(row.Samples) == 0 && row.Error == ""
	})
	r.addWarnings(interrupted)
}

func (r *race) countShare(batch stopwatch.Batch) {
	if batch.CPU {
		r.cpuTime += batch.Time
		r.wallTime += batch.Wall
	}
}

func (r *race) close() {
	for c := range r.rows {
		_ = c.timer.Close() // The figures are in, and stand whatever happens here.
	}
}
