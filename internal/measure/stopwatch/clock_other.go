//go:build !(linux || darwin || freebsd || openbsd || windows)

package stopwatch

import "time"

func wallTime() time.Duration { return time.Since(epoch) }

// These clocks stand at zero, and so are not used.

func threadCPU() time.Duration { return 0 }

func processCPU() time.Duration { return 0 }
