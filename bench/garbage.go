package bench

import "slices"

// minCleanSlices is how many slices without a collection show what an op costs without one.
const minCleanSlices = 3

// A heapAccount adds up the garbage of one process's slices.
type heapAccount struct {
	bytes, collections float64
	// costs has, for each slice with a collection, how many nanoseconds a whole one added.
	costs []float64
	// cost is their lower quartile. On a busy machine the collector's threads also spin
	// while they wait for each other, which only ever adds time.
	cost float64
}

// shareOutCollections moves the cost of Go's garbage collections from the slices that
// they fell into to the slices that made the garbage, in proportion to its bytes.
// Otherwise a median of short slices would leave collection out.
func shareOutCollections(rows []*timedRow) {
	accounts := map[int]*heapAccount{}
	for _, t := range rows {
		clean := t.cleanTimes()
		if len(clean) < minCleanSlices {
			continue
		}
		usual := Median(clean).Value
		for _, batch := range t.batches {
			garbage := batch.Garbage
			if accounts[garbage.Heap] == nil {
				accounts[garbage.Heap] = new(heapAccount)
			}
			account := accounts[garbage.Heap]
			account.bytes += float64(garbage.Bytes)
			account.collections += garbage.Collections
			if garbage.Collections > 0 && !t.Random {
				added := float64(batch.Time) - usual*float64(batch.n)
				account.costs = append(account.costs, added/garbage.Collections)
			}
		}
	}
	for _, account := range accounts {
		if len(account.costs) > 0 {
			slices.Sort(account.costs)
			account.cost = max(account.costs[len(account.costs)/4], 0)
		}
	}
	for _, t := range rows {
		t.chargeForGarbage(accounts)
	}
}

// cleanTimes returns the time per op of each slice that the CPU clock timed, and that had no collection.
func (t *timedRow) cleanTimes() (times []float64) {
	for _, batch := range t.batches {
		if batch.CPU && batch.Garbage.Collections == 0 {
			times = append(times, batch.perOp())
		}
	}
	return times
}

func (t *timedRow) chargeForGarbage(accounts map[int]*heapAccount) {
	clean := t.cleanTimes()
	if len(clean) < minCleanSlices {
		return
	}
	fastest := slices.Min(clean)
	for i, batch := range t.batches {
		account := accounts[batch.Garbage.Heap]
		if account.bytes == 0 {
			continue
		}
		perCollection := account.cost / float64(batch.n)
		due := float64(batch.Garbage.Bytes) * account.collections / account.bytes
		// A collection may have been cheaper than the usual one, but none makes an op faster.
		without := max(batch.perOp()-perCollection*batch.Garbage.Collections, min(fastest, batch.perOp()))
		t.Samples[i].NS = without + perCollection*due
	}
}
