package bench_test

import (
	"context"
	"runtime"
	"testing"

	"github.com/keyrace/keyrace/bench"
)

var (
	kept  []byte
	index = 1
)

// frames uses n frames of 64 kB.
//
//go:noinline
func frames(n int) byte {
	var frame [64 << 10]byte
	if n > 1 {
		frame[index] = frames(n - 1)
	}
	return frame[2*index]
}

func memoryOf(t *testing.T, run func()) bench.Memory {
	t.Helper()
	timer := bench.NewTimer(fakeOp("a", func() error { run(); return nil }), nil)
	memory, err := timer.Memory(context.Background(), "work", 64)
	if err != nil {
		t.Fatal(err)
	}
	return memory
}

func TestStackDepth(t *testing.T) {
	const slack = 4 << 10 // for the callers' frames, and a signal's
	if got := *memoryOf(t, func() { frames(1) }).StackBytes; got < 64<<10 || got > 64<<10+slack {
		t.Errorf("a frame of 64 kB reads %d bytes", got)
	}
	if got := *memoryOf(t, func() {}).StackBytes; got > slack {
		t.Errorf("an empty op reads %d bytes", got)
	}
	if got := memoryOf(t, func() { frames(20) }).StackBytes; got != nil {
		t.Errorf("a stack deeper than the gauge reads %d bytes", *got)
	}
}

func TestHeap(t *testing.T) {
	got := memoryOf(t, func() { kept = make([]byte, 4096); kept = make([]byte, 1024) })
	if int(*got.Allocs) != 2 || *got.HeapBytes < 5120 || *got.HeapBytes > 5400 {
		t.Errorf("4096 and 1024 bytes read as %v bytes in %v allocations", *got.HeapBytes, *got.Allocs)
	}
	if got := memoryOf(t, func() {}); *got.Allocs >= 0.5 {
		t.Errorf("an empty op makes %v allocations", *got.Allocs)
	}
}

func TestHeapLeavesOutAStrayAllocation(t *testing.T) {
	calls := 0
	got := memoryOf(t, func() {
		if calls++; calls == 10 {
			kept = make([]byte, 1<<20)
		}
	})
	if *got.HeapBytes > 1000 {
		t.Errorf("one stray allocation reads as %v bytes a call", *got.HeapBytes)
	}
}

// Another goroutine's collection shrinks the gauge's stack. The paint must stay within it.
func TestStackDepthBesideCollections(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	go func() {
		for ctx.Err() == nil {
			runtime.GC()
		}
	}()
	for range 30 {
		got := memoryOf(t, func() { frames(1) }).StackBytes
		if got != nil && (*got < 64<<10 || *got > 80<<10) {
			t.Fatalf("a frame of 64 kB reads %d bytes", *got)
		}
	}
}
