//go:build !noforeign && linux && !android && (amd64 || arm64)

package cmemory

import (
	"runtime"
	"sync"

	"github.com/ebitengine/purego"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/dynlib"
)

// measuring allows one measurement at a time, as the allocator is the whole process's.
var measuring sync.Mutex

// Measure calls run n times, or twice as often, and returns what one call uses in C.
// run must call C from the goroutine that it is called on.
func Measure(run func() error, n int) (memory bench.Memory, err error) {
	measuring.Lock()
	defer measuring.Unlock()
	runtime.LockOSThread() // C runs on the thread's stack, and not on the goroutine's.
	defer runtime.UnlockOSThread()

	stopCounting, counted := startCountingHeap()
	depth, err := stackDepth(run, n)
	tally := stopCounting()
	if err == nil && tally.allocations > 0 {
		depth, err = stackDepth(run, n) // Counting takes stack of its own.
	}
	if err != nil {
		return bench.Memory{}, err
	}
	memory.StackBytes = depth
	if counted {
		memory.HeapBytes = new(float64(tally.bytes) / float64(n))
		memory.Allocs = new(float64(tally.allocations) / float64(n))
		memory.PeakHeapBytes = new(tally.peak)
	}
	return memory, nil
}

// libc returns a function of the C library, or null.
func libc(name string) dynlib.Func {
	address, _ := purego.Dlsym(purego.RTLD_DEFAULT, name) // The only failure is that there is none.
	return dynlib.Func(address)
}
