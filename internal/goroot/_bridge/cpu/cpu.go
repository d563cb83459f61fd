// Package cpu is the standard library's own copy of golang.org/x/sys/cpu, which
// may be too old to read the features of a Mac.
package cpu

import (
	"runtime"

	"golang.org/x/sys/cpu"
)

// The processor's features.
var (
	X86   = cpu.X86
	ARM64 = cpu.ARM64
)

func init() {
	if runtime.GOOS == "darwin" && runtime.GOARCH == "arm64" { // Every such Mac has both.
		ARM64.HasSHA3 = true
		ARM64.HasASIMDDP = true
	}
}
