package stopwatch

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// readScheduler returns the calling thread's counts so far.
func readScheduler() (counts Scheduler, ok bool) {
	text, err := os.ReadFile("/proc/thread-self/schedstat")
	if err != nil {
		return counts, false
	}
	var running int64
	_, err = fmt.Sscan(string(text), &running, &counts.Queued)
	if err != nil || running == 0 { // A kernel that keeps no such counts shows zeros.
		return counts, false
	}
	var usage unix.Rusage
	err = unix.Getrusage(unix.RUSAGE_THREAD, &usage)
	counts.Sleeps = int(usage.Nvcsw)
	return counts, err == nil
}

func threadID() int { return unix.Gettid() }
