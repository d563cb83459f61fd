package bench

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"
)

// reshares is how often in a race the time that is left is shared out afresh.
const reshares = 30

// measure runs the rounds, and then the windows.
func (r *race) measure(ctx context.Context) {
	progress := &progress{report: r.Progress, shown: setUpShare}
	if r.Repeats > 0 {
		r.runLoops(ctx, progress)
	} else {
		r.runRounds(ctx, progress)
	}
	if ctx.Err() == nil {
		r.runWindows(ctx, progress)
	}
}

// runRounds gives the rows a slice each in every round, in shuffled order.
func (r *race) runRounds(ctx context.Context, progress *progress) {
	method := &r.results.Method
	order := rand.New(rand.NewPCG(r.Seed, 0))
	turns := append(slices.Clone(r.ready), nil) // nil is the yardstick's turn
	ranks := roundRanks(r.Rounds)
	began := r.now()
	var perOp, sumPerOp time.Duration

	for round, rank := range ranks {
		if round%max(r.Rounds/reshares, 1) == 0 {
			perOp = r.timePerOp(ranks[round:], r.now().Sub(began), progress.done)
			progress.left = plannedTime(r.ready, perOp, r.Rounds, ranks[round:]) + r.windowsTime()
		}
		sumPerOp += perOp
		method.Time = sumPerOp / time.Duration(round+1)

		order.Shuffle(len(turns), func(i, j int) { turns[i], turns[j] = turns[j], turns[i] })
		for _, t := range turns {
			if ctx.Err() != nil {
				return
			}
			if t == nil {
				method.Yardstick = append(method.Yardstick, r.timeYardstick(round, perOp/time.Duration(r.Rounds)))
				continue
			}
			if rank < t.plan(perOp, r.Rounds).slices {
				row := t.runSlice(ctx, round, perOp, r.Rounds)
				progress.advance(t.turnTime(t.plan(perOp, r.Rounds)), row)
			}
		}
	}
}

// timePerOp is the user's choice, or else what lets the rounds of the given ranks end
// on time. So far, work that was planned to take so many nanoseconds took elapsed. On a busy
// machine that is longer, and the slices shrink to match.
func (r *race) timePerOp(ranks []int, elapsed time.Duration, planned float64) time.Duration {
	if r.Time != 0 {
		return r.Time
	}
	left := r.Total - r.now().Sub(r.results.Method.Started)
	if planned > 0 && float64(elapsed) > planned {
		left = time.Duration(float64(left) * planned / float64(elapsed))
	}
	return share(r.ready, left, r.Rounds, ranks)
}

// A progress reports how much of a race is done. It never goes back, though the plan changes.
type progress struct {
	report func(done float64, row *Result)
	shown  float64
	// done and left are in planned nanoseconds.
	done, left float64
}

func (p *progress) advance(ns float64, row *Result) {
	if ns > 0 {
		p.shown += (1 - p.shown) * ns / max(p.left, ns)
	}
	p.done += ns
	p.left -= ns
	p.report(p.shown, row)
}
