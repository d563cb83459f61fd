package bench

import (
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"unsafe"
)

// Memory is what one call of an op uses. A figure is nil where it could not be
// measured.
type Memory struct {
	// HeapBytes and Allocs count what a call allocates on the heap: Go's, or for C code the C library's.
	HeapBytes *float64 `json:"heap_bytes"`
	Allocs    *float64 `json:"allocs"`
	// PeakHeapBytes is the most that any call held of what it allocated. It is nil for Go
	// code, whose memory is freed later, by the garbage collector.
	PeakHeapBytes *int `json:"peak_heap_bytes"`
	// StackBytes is the greatest depth of stack that any call wrote to.
	StackBytes *int `json:"stack_bytes"`
}

const (
	stackLimit = 1 << 20 // how deep the gauge reaches
	stackPaint = 0xa5c3_5a3c
	growthStep = 16 << 10

	memoryPasses = 3
)

// measureMemory gives the least of a few passes, because Go's counters also take in
// what the runtime allocates now and then, as for a new thread. An op so slow that
// n is 1 gets one pass.
func measureMemory(run func() error, n int) (Memory, error) {
	least, err := memoryPass(run, n)
	for pass := 1; pass < min(n, memoryPasses) && err == nil && *least.HeapBytes > 0; pass++ {
		var again Memory
		again, err = memoryPass(run, n)
		if *again.HeapBytes < *least.HeapBytes {
			least.HeapBytes, least.Allocs = again.HeapBytes, again.Allocs
		}
	}
	if racesUnderWay.Load() > 1 {
		// Go's counters cannot tell this op's allocations from the other race's.
		least.HeapBytes, least.Allocs = nil, nil
	}
	return least, err
}

// memoryPass calls run n times, on a goroutine of its own.
func memoryPass(run func() error, n int) (memory Memory, err error) {
	// A collection would shrink the stack, and so move it from under the gauge.
	pauseCollector()
	defer resumeCollector()
	done := make(chan struct{})
	go func() {
		defer close(done)
		var before, after runtime.MemStats
		var never atomic.Bool
		runtime.ReadMemStats(&before)
		depth, ok := stackDepth(func() { err = repeat(run, n, &never) })
		runtime.ReadMemStats(&after)
		memory.HeapBytes = new(float64(after.TotalAlloc-before.TotalAlloc) / float64(n))
		memory.Allocs = new(float64(after.Mallocs-before.Mallocs) / float64(n))
		if ok {
			memory.StackBytes = new(depth)
		}
	}()
	<-done
	return memory, err
}

// collector counts those who need Go's garbage collector off, so that the last of
// them restores the setting that the first found.
var collector struct {
	sync.Mutex
	pauses, percent int
}

func pauseCollector() {
	collector.Lock()
	defer collector.Unlock()
	if collector.pauses == 0 {
		collector.percent = debug.SetGCPercent(-1)
	}
	collector.pauses++
}

func resumeCollector() {
	collector.Lock()
	defer collector.Unlock()
	collector.pauses--
	if collector.pauses == 0 {
		debug.SetGCPercent(collector.percent)
	}
}

// growStack makes the runtime give this goroutine room for so many steps.
//
//go:noinline
func growStack(steps int) byte {
	var frame [growthStep]byte
	if steps > 0 {
		frame[steps] = growStack(steps - 1)
	}
	return frame[steps/2]
}

// calleeFrame returns an address just below its caller's frame.
//
//go:noinline
//go:nosplit
func calleeFrame() uintptr {
	var local uint32
	return uintptr(unsafe.Pointer(&local))
}

// paintMargin is left unpainted, for the frames of calleeFrame and unusedStack themselves.
const paintMargin = 64

// unusedStack returns the words below top, which must be an address in this goroutine's stack.
//
//go:nosplit
//go:norace
//go:nocheckptr
func unusedStack(anchor *uint32, top uintptr) *[(stackLimit - paintMargin) / 4]uint32 {
	bottom := unsafe.Add(unsafe.Pointer(anchor), -int(uintptr(unsafe.Pointer(anchor))-top)-stackLimit)
	return (*[(stackLimit - paintMargin) / 4]uint32)(bottom)
}

// stackDepth paints the unused stack, calls f, and finds the deepest word that
// changed. It fails if f went deeper than stackLimit, or if the stack moved.
//
// A collection can run even while the collector is paused, and may shrink the stack
// at any call that checks for room. There must be no such call between growing
// the stack and painting it, or the paint would land on the heap.
//
//go:noinline
//go:norace
func stackDepth(f func()) (depth int, ok bool) {
	var anchor uint32
	growStack(stackLimit/growthStep + 2)
	top := calleeFrame()
	words := unusedStack(&anchor, top)
	for i := range words {
		words[i] = stackPaint
	}
	f()
	if calleeFrame() != top {
		return 0, false // The paint stayed behind.
	}
	words = unusedStack(&anchor, top)
	untouched := 0
	for untouched < len(words) && words[untouched] == stackPaint {
		untouched++
	}
	return stackLimit - 4*untouched, untouched > 0
}
