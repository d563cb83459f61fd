package child

import (
	"fmt"
	"time"
)

const (
	// A warm-up's batches grow to this part of its length.
	warmUpBatches = 8
	// A batch is unaccounted for if the parent waited longWait for it, and over
	// unaccountedFactor times what it reports. A stall explains one, but not a run of them.
	longWait          = 200 * time.Millisecond
	unaccountedFactor = 50
	maxUnaccounted    = 3
	// Where the CPU time is never above this part of the wall time, the op waits, or
	// another process does its work, or that clock is wrong.
	minCPUShare = 1.0 / 20
	// On a busy machine a batch can look like that by chance, so it takes so many, or so long.
	waitingBatches, waitingTime = 8, 2 * time.Second
	// A CPU clock that reads zero for so long a batch is too coarse.
	finestWall = 10 * time.Microsecond
)

// A warmedOp is what a warm-up has shown.
type warmedOp struct {
	// wallOnly is set if the op's CPU time is of no use.
	wallOnly bool
}

// A warming adds up the batches of a warm-up.
type warming struct {
	batches      int
	wall, onCore time.Duration
	bestCPUShare float64
	coarse       bool
	// unaccounted counts the latest batches that were so.
	unaccounted int
}

func (w *warming) add(r reading) {
	w.batches++
	w.wall += r.wall
	w.onCore += r.charged()
	w.bestCPUShare = max(w.bestCPUShare, float64(r.cpu)/float64(r.wall))
	w.coarse = w.coarse || r.cpu == 0 && r.wall >= finestWall
	w.unaccounted++
	if r.elapsed < longWait || r.elapsed < unaccountedFactor*r.wall {
		w.unaccounted = 0
	}
}

func (w *warming) wallOnly() bool {
	longEnough := w.batches >= waitingBatches || w.wall >= waitingTime
	return w.coarse || w.bestCPUShare < minCPUShare && longEnough
}

// warmUp runs growing batches until they have been charged length, and then for as long
// as they get faster, as when a compiler is still at work. read is told what a call last cost.
func warmUp(length time.Duration, read func(calls int, cost time.Duration) (reading, error)) (warmedOp, error) {
	var w warming
	var cost time.Duration
	var fastest float64
	for calls := 1; ; {
		r, err := read(calls, cost)
		if err != nil {
			return warmedOp{}, err
		}
		cost = r.wall / time.Duration(calls)
		w.add(r)
		if w.unaccounted == maxUnaccounted {
			return warmedOp{}, fmt.Errorf("it reports an impossible time, %v for a batch that it answered in %v; %s, and inputs must be made only once",
				r.wall, r.elapsed, timeAdvice)
		}
		charged, spent := r.charged(), w.onCore
		if w.wallOnly() {
			charged, spent = r.wall, w.wall
		}
		perCall := float64(charged) / float64(calls)
		improving := perCall < 0.95*fastest
		if fastest == 0 || perCall < fastest {
			fastest = perCall
		}
		if spent >= length && !improving {
			return warmedOp{w.wallOnly()}, nil
		}
		// A batch that is mostly waiting must not grow by its CPU time.
		seemsToWait := w.bestCPUShare < minCPUShare
		if seemsToWait {
			charged = r.wall
		}
		if charged < length/warmUpBatches && calls < 1<<30 {
			calls *= 2
		}
	}
}
