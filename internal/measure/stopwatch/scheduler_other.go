//go:build !linux

package stopwatch

func readScheduler() (counts Scheduler, ok bool) { return counts, false }

// threadID is 0, for unknown, so a batch is always timed on a locked thread.
func threadID() int { return 0 }
