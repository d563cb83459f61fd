//go:build !noforeign && linux && !android && (amd64 || arm64)

package cmemory

import (
	"sync"

	"github.com/ebitengine/purego"

	"github.com/keyrace/keyrace/internal/race/dynlib"
)

// A tally counts what was taken from the C library's allocator.
type tally struct {
	// bytes and allocations add up over all calls. peak is the most that one call held at once.
	bytes, allocations, peak int
	// blocks has the size of each that the current call holds, and held is their sum.
	blocks map[dynlib.Pointer]int
	held   int
}

// heap is locked, because a library may allocate on threads of its own.
var heap = struct {
	sync.Mutex
	tally
}{tally: tally{blocks: map[dynlib.Pointer]int{}}}

// beginCountedCall forgets the blocks that earlier calls left behind.
func beginCountedCall() {
	heap.Lock()
	defer heap.Unlock()
	clear(heap.blocks)
	heap.held = 0
}

func noteAllocation(address, size dynlib.Pointer) dynlib.Pointer {
	if address == 0 {
		return 0
	}
	heap.Lock()
	defer heap.Unlock()
	heap.bytes += int(size)
	heap.allocations++
	heap.blocks[address] = int(size)
	heap.held += int(size)
	heap.peak = max(heap.peak, heap.held)
	return address
}

func noteRelease(address dynlib.Pointer) {
	heap.Lock()
	defer heap.Unlock()
	heap.held -= heap.blocks[address]
	delete(heap.blocks, address)
}

// counters gives, for the address of each of the allocator's functions, that of one which
// calls it and counts. Such callbacks are never freed, so they are made once.
var counters = sync.OnceValue(func() map[uintptr]uintptr {
	type word = dynlib.Pointer
	malloc, calloc, realloc, free := libc("malloc"), libc("calloc"), libc("realloc"), libc("free")
	alignedAlloc, memalign, posixMemalign := libc("aligned_alloc"), libc("memalign"), libc("posix_memalign")
	byAddress := map[uintptr]uintptr{}
	add := func(function dynlib.Func, counter any) {
		if function != 0 {
			byAddress[uintptr(function)] = purego.NewCallback(counter)
		}
	}
	add(malloc, func(size word) word { return noteAllocation(malloc.Call(size), size) })
	add(calloc, func(count, size word) word { return noteAllocation(calloc.Call(count, size), count*size) })
	add(alignedAlloc, func(alignment, size word) word { return noteAllocation(alignedAlloc.Call(alignment, size), size) })
	add(memalign, func(alignment, size word) word { return noteAllocation(memalign.Call(alignment, size), size) })
	add(realloc, func(address, size word) word {
		noteRelease(address)
		return noteAllocation(realloc.Call(address, size), size)
	})
	add(posixMemalign, func(result, alignment, size word) int {
		status := posixMemalign.Int(result, alignment, size)
		if status == 0 {
			noteAllocation(*dynlib.At[word](result), size)
		}
		return status
	})
	add(free, func(address word) {
		noteRelease(address)
		free.Call(address)
	})
	return byAddress
})

// startCountingHeap sends the loaded libraries' calls of the allocator through the
// counters, until stop is called. ok is false if it cannot.
func startCountingHeap() (stop func() tally, ok bool) {
	slots, err := findSlots(counters())
	heap.Lock()
	heap.bytes, heap.allocations, heap.peak = 0, 0, 0
	heap.Unlock()
	saved := make([]uintptr, len(slots))
	for i, slot := range slots {
		saved[i] = *slot
		*slot = counters()[saved[i]]
	}
	return func() tally {
		for i, slot := range slots {
			*slot = saved[i]
		}
		heap.Lock()
		defer heap.Unlock()
		return heap.tally
	}, err == nil
}
