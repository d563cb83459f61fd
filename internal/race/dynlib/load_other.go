//go:build noforeign || !(linux || darwin) || android || ios || !(amd64 || arm64)

package dynlib

import "errors"

// Unavailable returns why this program cannot load libraries, or nil if it can.
func Unavailable() error {
	return errors.New("this build of keyrace cannot load C libraries; " +
		"that takes one for Linux or macOS, on amd64 or arm64, without the noforeign tag")
}

// Open always fails.
func Open(string) (Library, error) { return Library{}, Unavailable() }

func (Library) exported(string) Pointer { return 0 }

// FileOf returns "".
func (Library) FileOf(string) string { return "" }

func call(uintptr, []uintptr) uintptr { panic(Unavailable()) }
