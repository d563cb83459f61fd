package bench_test

import (
	"context"
	"math"
	"testing"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/measure/stopwatch"
)

// A fakeHeap starts a collection of 2 ms after every 4 MB. It runs in the next batch, whoever's that is.
type fakeHeap struct{ bytes uint64 }

// An allocator is an op of 10 µs that leaves so many bytes of garbage.
type allocator struct {
	bench.Timer
	heap  *fakeHeap
	bytes uint64
}

func (a allocator) TimeBatch(_ context.Context, _ string, n, _ int) (stopwatch.Batch, error) {
	const limit, shortestSlice = 4_000_000, 70
	if n < shortestSlice {
		a.heap = new(fakeHeap) // Warm-ups would otherwise get every collection.
	}
	collections := a.heap.bytes / limit
	a.heap.bytes = a.heap.bytes%limit + uint64(n)*a.bytes
	elapsed := time.Duration(n)*10*time.Microsecond + time.Duration(collections)*2*time.Millisecond
	garbage := stopwatch.Garbage{Heap: 1, Bytes: uint64(n) * a.bytes, Collections: float64(collections)}
	return stopwatch.Batch{Time: elapsed, Wall: elapsed, CPU: true, Garbage: garbage}, nil
}

func TestARowPaysForItsOwnGarbage(t *testing.T) {
	heap := new(fakeHeap)
	var impls []bench.Implementation
	for _, bytes := range []uint64{0, 4000} {
		impl := fakeOp("a", func() error { return nil })
		impl.Timer = allocator{bench.NewTimer(impl, nil), heap, bytes}
		impls = append(impls, impl)
	}
	// Only one slice in ten has a collection.
	results := new(fakeClock).race(t, bench.Options{Time: 300 * time.Millisecond, Rounds: 300, Seed: 1}, impls...)
	// 4000 bytes are a thousandth of a collection, or 2 µs.
	for i, want := range []float64{10_000, 12_000} {
		if got := results.Results[i].NS.Median; math.Abs(got/want-1) > 0.02 {
			t.Errorf("row %d reads %v ns, want %v", i, got, want)
		}
	}
}
