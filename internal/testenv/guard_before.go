//go:build linux && guardbefore

package testenv

import (
	"os"
	"sync/atomic"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
)

// guardedBytes is how much address space, from GuardBase on, has been given out.
var guardedBytes atomic.Uint64

// Guarded returns n zero values that begin where an unmapped page ends, so a kernel
// that reads or writes before them faults. Package assure builds the tests with this form.
func Guarded[T any](t testing.TB, n int) []T {
	t.Helper()
	page := uint64(os.Getpagesize())
	size := uint64(n) * uint64(unsafe.Sizeof(*new(T)))
	usable := (size/page + 1) * page
	start := GuardBase + guardedBytes.Add(page+usable) - usable
	const flags = unix.MAP_PRIVATE | unix.MAP_ANON | unix.MAP_FIXED
	memory, err := unix.MmapPtr(-1, 0, unsafe.Add(nil, start), uintptr(usable), unix.PROT_READ|unix.PROT_WRITE, flags)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = unix.MunmapPtr(memory, uintptr(usable)) })
	return unsafe.Slice((*T)(memory), n)
}
