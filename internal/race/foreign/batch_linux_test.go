package foreign

import (
	"os"
	"testing"

	"golang.org/x/sys/unix"
)

func TestThreadsBecomeBatchThreads(t *testing.T) {
	before, err := unix.SchedGetAttr(os.Getpid(), 0)
	if err != nil || before.Policy != unix.SCHED_NORMAL {
		t.Skip("needs the usual scheduling policy; error:", err)
	}
	stopInterruptions()
	after, err := unix.SchedGetAttr(os.Getpid(), 0)
	if err != nil || after.Policy != unix.SCHED_BATCH || after.Nice != before.Nice {
		t.Errorf("%+v became %+v; error: %v", before, after, err)
	}
}
