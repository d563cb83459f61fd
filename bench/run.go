package bench

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"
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
	r := &race{Options: options, results: NewResults()}
	r.results.Method = Method{Started: r.Clock(), Rounds: r.Rounds, Yardstick: []Sample{}}
	defer r.close()
	if err := r.enter(impls); err != nil {
		return nil, err
	}
	r.prepare(ctx)
	r.measure(ctx)
	r.finish(ctx.Err() != nil)
	return r.results, ctx.Err()
}

// setUpShare is the part of a race's progress that checks and trials stand for.
const setUpShare = 0.15

type race struct {
	Options
	results *Results
	// groups holds the contestants by scheme and dialect.
	groups [][]*contestant
	lanes  map[*contestant][]*lane
	// ready holds the lanes that passed their checks and trials.
	ready []*lane
}

// enter makes a lane for each op that is to be timed.
func (r *race) enter(impls []Implementation) error {
	r.lanes = map[*contestant][]*lane{}
	taken := map[string]int{}
	for _, impl := range impls {
		if impl.Scheme.Name == "" || impl.Name == "" || impl.MessageBytes < 0 {
			return errors.New("bench: an implementation needs a name, a scheme with a name, and no negative size")
		}
		c := &contestant{Implementation: &impl, timer: NewTimer(impl, r.Clock)}
		for _, op := range c.timer.Ops() {
			if !slices.Contains(r.Ops, op) && (len(r.Ops) > 0 || !c.racedByDefault(op)) {
				continue
			}
			for _, threads := range r.Threads {
				row := c.row(op, threads)
				if taken[row.ID]++; taken[row.ID] > 1 {
					row.ID += fmt.Sprintf("#%d", taken[row.ID])
				}
				r.lanes[c] = append(r.lanes[c], &lane{Result: row, timer: c.timer})
				r.results.Results = append(r.results.Results, row)
			}
		}
		if r.lanes[c] == nil {
			_ = c.timer.Close() // It has run nothing.
			continue
		}
		r.join(c)
	}
	if len(r.groups) == 0 {
		return ErrNothingToRace
	}
	return nil
}

// join adds a contestant to its group, and its scheme to the results.
func (r *race) join(c *contestant) {
	if !slices.ContainsFunc(r.results.Schemes, func(s Scheme) bool { return s.Name == c.Scheme.Name }) {
		r.results.Schemes = append(r.results.Schemes, c.Scheme)
	}
	for i, group := range r.groups {
		if group[0].Scheme.Name == c.Scheme.Name && group[0].Dialect == c.Dialect {
			r.groups[i] = append(group, c)
			return
		}
	}
	r.groups = append(r.groups, []*contestant{c})
}

// prepare checks every contestant, and calibrates the lanes of those that pass.
func (r *race) prepare(ctx context.Context) {
	for i, group := range r.groups {
		r.Progress(setUpShare*float64(i)/float64(len(r.groups)), nil)
		check(ctx, group)
		for _, c := range group {
			for _, l := range r.lanes[c] {
				if ctx.Err() != nil {
					return
				}
				l.CheckedWith = c.checkedWith
				if c.fault != nil {
					l.fail(c.fault)
				} else if err := l.calibrate(ctx, r.Time); err == nil {
					r.ready = append(r.ready, l)
				} else if ctx.Err() == nil {
					l.fail(err)
				}
			}
		}
	}
}

// measure runs the rounds, and then the windows.
func (r *race) measure(ctx context.Context) {
	method := &r.results.Method
	if method.Time = r.Time; r.Time == 0 {
		method.Time = share(r.ready, r.Total-r.Clock().Sub(method.Started), r.Rounds)
	}
	planned, done := planAll(r.ready, method.Time, r.Rounds)+r.windowsTime(), 0.0
	advance := func(ns float64, row *Result) {
		done += ns
		r.Progress(setUpShare+(1-setUpShare)*done/planned, row)
	}
	order := rand.New(rand.NewPCG(r.Seed, 0))
	turns := append(slices.Clone(r.ready), nil) // nil is the yardstick's turn
	for round, rank := range roundRanks(r.Rounds) {
		order.Shuffle(len(turns), func(i, j int) { turns[i], turns[j] = turns[j], turns[i] })
		for _, l := range turns {
			switch {
			case ctx.Err() != nil:
				return
			case l == nil:
				method.Yardstick = append(method.Yardstick, timeYardstick(r.Clock, round, method.Time/time.Duration(r.Rounds)))
			case rank < l.slices:
				advance(l.turnTime(), l.runSlice(ctx, round))
			}
		}
	}
	r.runWindows(ctx, advance)
}

// runSlice adds a sample and returns the lane's row, or returns nil.
func (l *lane) runSlice(ctx context.Context, round int) *Result {
	var elapsed time.Duration
	var err error
	if n := l.warmUp(); n > 0 {
		_, err = l.timer.Time(ctx, l.Op, n, l.Threads)
	}
	if err == nil {
		elapsed, err = l.timer.Time(ctx, l.Op, l.batch, l.Threads)
	}
	if err != nil {
		if ctx.Err() == nil {
			l.fail(err)
		}
		return nil
	}
	l.Samples = append(l.Samples, Sample{round, l.batch, float64(elapsed) / float64(l.batch)})
	return l.Result
}

// fail withdraws the lane. The times of code that went wrong mean nothing.
func (l *lane) fail(err error) {
	l.Error, l.Samples, l.Windows, l.Memory, l.slices = err.Error(), []Sample{}, []Window{}, Memory{}, 0
}

// finish turns samples into figures.
func (r *race) finish(interrupted bool) {
	r.results.Results = slices.DeleteFunc(r.results.Results, func(row *Result) bool {
		return len(row.Samples) == 0 && row.Error == ""
	})
	for _, row := range r.results.Results {
		if row.NS = Summarize(row.Samples); row.NS != nil && row.Time().Value > 0 {
			row.OpsPerSecond = new(float64(row.Threads) * 1e9 / row.Time().Value)
		}
	}
	addWarnings(r.results, interrupted)
}

func (r *race) close() {
	for c := range r.lanes {
		_ = c.timer.Close() // The figures are in, and stand whatever happens here.
	}
}
