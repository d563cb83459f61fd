//go:build !linux

package stopwatch

func readScheduler() (counts Scheduler, ok bool) { return counts, false }
