// Package stack measures the stack that an operation leaves its goroutine with.
package stack

import (
	"math/bits"
	"runtime"
	"runtime/debug"
	"testing"
	"unsafe"
)

// Limit is the stack, in bytes, that crypto/mlkem's ML-KEM-768 leaves after generating a
// key, encapsulating or decapsulating. Stacks grow by doubling, so the next size is twice Go's.
const Limit = 16 << 10

// Check fails the test if op leaves a new goroutine with more stack than [Limit]. op runs
// twice, and what it keeps in its own frame counts. The test must not be parallel,
// because the collector is paused.
func Check(t testing.TB, name string, op func()) {
	t.Helper()
	if !measurable() {
		t.Skip("frames are larger in this build")
	}
	if size := Size(op); size > Limit {
		t.Errorf("%s leaves a stack of %d kB, want at most %d kB", name, size>>10, Limit>>10)
	}
}

// measurable reports whether the program was compiled as a user's would be, for a system
// that keeps no room of its own on each stack.
func measurable() bool {
	switch runtime.GOOS {
	case "windows", "plan9", "ios":
		return false
	}
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return false
	}
	for _, setting := range info.Settings {
		switch setting.Key {
		case "-race", "-asan", "-msan", "-gcflags":
			return false
		}
	}
	return testing.CoverMode() == ""
}

// Size returns the size of a new goroutine's stack after it has run op. It runs op
// once before, so that work done on first use does not count.
func Size(op func()) int {
	op()
	percent := debug.SetGCPercent(-1) // The collector shrinks stacks.
	defer debug.SetGCPercent(percent)
	// New goroutines start with the mean stack that the latest collection saw, which must
	// not be one in the middle of an operation. Under the AVX-512 emulator, none may run.
	if percent >= 0 {
		runtime.GC()
	}
	size := make(chan int)
	go func() {
		op()
		var top byte
		room := descend(&top, address(&top))
		size <- 1 << bits.Len(uint(room))
	}()
	return <-size
}

// descend calls itself until the stack is full, which it sees by Go moving top away from
// its old address. It returns how far below top it then is.
//
//go:noinline
func descend(top *byte, old uintptr) uintptr {
	var here byte
	if address(top) != old {
		return address(top) - address(&here)
	}
	return descend(top, old)
}

func address(p *byte) uintptr { return uintptr(unsafe.Pointer(p)) }
