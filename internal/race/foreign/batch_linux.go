package foreign

import (
	"os"
	"strconv"
	"sync"

	"golang.org/x/sys/unix"
)

// stopInterruptions keeps this process's threads from taking a core as soon as they wake.
// While a goroutine calls C, Go's monitor thread wakes thousands of times a second. On a
// busy machine each time interrupts the C code, which then takes 5 to 10 % more CPU time.
// A failure costs only that, and a policy that the user has chosen stays.
var stopInterruptions = sync.OnceFunc(func() {
	threads, _ := os.ReadDir("/proc/self/task")
	for _, thread := range threads {
		id, _ := strconv.Atoi(thread.Name())
		attributes, err := unix.SchedGetAttr(id, 0)
		if err == nil && attributes.Policy == unix.SCHED_NORMAL {
			attributes.Policy = unix.SCHED_BATCH
			_ = unix.SchedSetAttr(id, attributes, 0)
		}
	}
})
