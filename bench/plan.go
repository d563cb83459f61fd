package bench

import (
	"math"
	"math/bits"
	"time"
)

const (
	// minSlice hides the cost of reading the clock, even a slow one.
	minSlice = 250 * time.Microsecond
	// ticksPerSlice keeps the error of a coarse clock, one tick, within 5 %.
	ticksPerSlice = 20
	// maxWarmUp bounds what runs untimed before a slice.
	maxWarmUp = time.Millisecond
	// maxBatch bounds a slice of an op that seems to take no time.
	maxBatch = 1 << 28
	// overtime is how long a slow op may run to get an interval, whatever its
	// share of the time was.
	overtime = 2 * time.Second
	// When a total is shared out, each op gets between these.
	minShare, maxShare = 30 * time.Millisecond, time.Second
	// A random op gets so many shares. Its calls vary by about as much as their mean,
	// so it takes a thousand of them to know that mean within a few per cent.
	randomShares = 8
)

// A plan gives a row so many slices, of so many ops, each after a warm-up of so many.
type plan struct{ slices, batch, warmUp int }

// plan divides perOp into slices, by the row's latest cost. Where one op, or enough
// ticks of the clock, take longer than a slice, the row sits out some rounds, so that
// it too ends in bounded time.
func (t *timedRow) plan(perOp time.Duration, rounds int) plan {
	if t.Error != "" {
		return plan{}
	}
	if t.Random && t.sharesTotal {
		perOp = min(randomShares*perOp, maxShare)
	}
	slice := max(float64(perOp)/float64(rounds), float64(minSlice))
	shortest := max(t.cost, float64(ticksPerSlice*t.tick))
	p := plan{slices: rounds, batch: int(min(math.Round(slice/t.cost), maxBatch))}
	if shortest > slice {
		affordable := max(float64(perOp)/shortest, min(float64(overtime)/t.cost, minSlices), 1)
		p.slices = int(min(affordable, float64(rounds)))
		p.batch = int(min(math.Ceil(shortest/t.cost), maxBatch))
	}
	// The others' turns have pushed the row's code out of the caches, which costs a large library the most.
	p.warmUp = min(p.batch/2, int(float64(maxWarmUp)/t.cost))
	return p
}

// turnTime is the planned length of one slice with its warm-up, in nanoseconds.
func (t *timedRow) turnTime(p plan) float64 { return float64(p.batch+p.warmUp) * t.cost }

// plannedTime is how many nanoseconds the rows will take in the rounds of the given ranks.
func plannedTime(rows []*timedRow, perOp time.Duration, rounds int, ranks []int) float64 {
	// below[k] is how many of the ranks are below k.
	below := make([]int, rounds+1)
	for _, rank := range ranks {
		below[rank+1] = 1
	}
	for k := range rounds {
		below[k+1] += below[k]
	}
	total := 0.0
	for _, t := range rows {
		p := t.plan(perOp, rounds)
		total += float64(below[p.slices]) * t.turnTime(p)
	}
	return total
}

// share returns the longest time per op with which those rounds fit in total.
func share(rows []*timedRow, total time.Duration, rounds int, ranks []int) time.Duration {
	perOp := maxShare
	for perOp > minShare && plannedTime(rows, perOp, rounds, ranks) > float64(total) {
		perOp -= perOp / 50
	}
	return max(perOp, minShare).Round(time.Millisecond)
}

// roundRanks orders the rounds so that the first k of them, for any k, are spread
// over the whole race. A row with k slices runs in those of rank below k, so two
// rows share every round of the slower one.
func roundRanks(rounds int) []int {
	ranks := make([]int, rounds)
	width := bits.Len(uint(rounds))
	next := 0
	for i := range uint(1) << width {
		if round := int(bits.Reverse(i) >> (bits.UintSize - width)); round < rounds {
			ranks[round] = next
			next++
		}
	}
	return ranks
}
