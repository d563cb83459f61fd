//go:build linux || darwin || freebsd || openbsd

package stopwatch

import (
	"time"

	"golang.org/x/sys/unix"
)

func wallTime() time.Duration { return time.Since(epoch) }

func threadCPU() time.Duration { return readClock(unix.CLOCK_THREAD_CPUTIME_ID) }

func processCPU() time.Duration { return readClock(unix.CLOCK_PROCESS_CPUTIME_ID) }

func readClock(id int32) time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(id, &now) // A clock that fails stands at zero, and is not used.
	return time.Duration(now.Nano())
}
