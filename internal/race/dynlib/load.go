//go:build !noforeign && (linux || darwin) && !android && !ios && (amd64 || arm64)

package dynlib

import (
	"runtime"

	"github.com/ebitengine/purego"
)

// Unavailable returns why this program cannot load libraries, or nil if it can.
func Unavailable() error { return nil }

// Open loads a file, or searches the system's library path for a name that has
// no slash. On macOS that path includes the current folder, so give a slash there.
// Loading runs the library's start-up code.
func Open(name string) (Library, error) {
	// The loader keeps its error by thread, and a second call reads it.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	handle, err := purego.Dlopen(name, purego.RTLD_NOW|purego.RTLD_LOCAL)
	return Library{handle}, err
}

func (l Library) exported(name string) Pointer {
	address, _ := purego.Dlsym(l.handle, name) // The only failure is that there is none.
	return Pointer(address)
}

// FileOf returns the file from which a symbol came, or "" if that is unknown.
func (l Library) FileOf(symbol string) string {
	var info struct{ file, base, symbol, address Pointer }
	if dladdr := (Library{purego.RTLD_DEFAULT}).Symbol("dladdr"); dladdr != 0 {
		Func(dladdr).Call(l.Symbol(symbol), Ref(&info))
	}
	return info.file.Text()
}

func call(function uintptr, arguments []uintptr) uintptr {
	result, _, _ := purego.SyscallN(function, arguments...)
	return result
}
