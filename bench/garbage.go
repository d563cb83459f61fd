package bench

import "slices"

// minCleanSlices is how many slices without a collection show what an op costs without one.
const minCleanSlices = 3

// A heapAccount adds up the garbage of one process's slices.
type heapAccount struct {
	bytes, collections float64
	// costs has, for each slice with a collection, how many nanoseconds a whole one added.
	costs []float64
	// cost is their median.
	cost float64
}

// shareOutCollections moves the cost of Go's garbage collections from the slices that
// they fell into to the slices that made the garbage, in proportion to its bytes.
// Otherwise a median of short slices would leave collection out.
func shareOutCollections(lanes []*lane) {
	accounts := map[int]*heapAccount{}
	for _, l := range lanes {
		clean := l.cleanTimes()
		if len(clean) < minCleanSlices {
			continue
		}
		usual := Median(clean).Value
		for _, batch := range l.batches {
			garbage := batch.Garbage
			if accounts[garbage.Heap] == nil {
				accounts[garbage.Heap] = new(heapAccount)
			}
			account := accounts[garbage.Heap]
			account.bytes += float64(garbage.Bytes)
			account.collections += garbage.Collections
			if garbage.Collections > 0 && !l.Random {
				added := float64(batch.Time) - usual*float64(batch.n)
				account.costs = append(account.costs, added/garbage.Collections)
			}
		}
	}
	for _, account := range accounts {
		if len(account.costs) > 0 {
			account.cost = max(Median(account.costs).Value, 0)
		}
	}
	for _, l := range lanes {
		l.chargeForGarbage(accounts)
	}
}

// cleanTimes returns the time per op of each slice that the CPU clock timed, and that had no collection.
func (l *lane) cleanTimes() (times []float64) {
	for _, batch := range l.batches {
		if batch.CPU && batch.Garbage.Collections == 0 {
			times = append(times, batch.perOp())
		}
	}
	return times
}

func (l *lane) chargeForGarbage(accounts map[int]*heapAccount) {
	clean := l.cleanTimes()
	if len(clean) < minCleanSlices {
		return
	}
	fastest := slices.Min(clean)
	for i, batch := range l.batches {
		account := accounts[batch.Garbage.Heap]
		if account.bytes == 0 {
			continue
		}
		perCollection := account.cost / float64(batch.n)
		due := float64(batch.Garbage.Bytes) * account.collections / account.bytes
		// A collection may have been cheaper than the usual one, but none makes an op faster.
		without := max(batch.perOp()-perCollection*batch.Garbage.Collections, min(fastest, batch.perOp()))
		l.Samples[i].NS = without + perCollection*due
	}
}
