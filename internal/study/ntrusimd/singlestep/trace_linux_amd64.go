package singlestep

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	_ "unsafe" // for go:linkname

	"golang.org/x/sys/unix"

	"github.com/keyrace/keyrace/internal/crypto/cpu"
)

// The child speaks to its parent by signalling itself.
const (
	freezeSignal = unix.SIGUSR1 // stop the other threads
	toggleSignal = unix.SIGUSR2 // a region begins, or it ends and they may go on
)

// The runtime keeps these two for outside use (go.dev/issue/67401).

//go:linkname procPin runtime.procPin
func procPin() int

//go:linkname procUnpin runtime.procUnpin
func procUnpin()

// Region runs f for the parent to follow, with a few dozen instructions of its own
// around it. f must not block or wait for a goroutine. Run it once beforehand, or
// the trace takes in the growth of the stack.
//
// Under single-stepping f runs long enough for the runtime to preempt it many
// times, which would put the scheduler in the trace. So the runtime's other
// threads are stopped, and the goroutine is pinned in case one got in first.
func Region(f func()) {
	pid := os.Getpid()
	procPin()
	raise(pid, freezeSignal)
	raise(pid, toggleSignal)
	f()
	raise(pid, toggleSignal)
	procUnpin()
}

// raise signals the main thread. Its stack check uses up any request to preempt.
//
//go:noinline
func raise(pid int, signal unix.Signal) {
	_ = unix.Tgkill(pid, pid, signal) // A process may always signal itself.
}

// Count runs the program at a level of kernels, and returns the number of instructions
// in each of its regions. One with a repeat prefix counts once. If the system does not
// allow tracing, the error wraps [errors.ErrUnsupported].
func (p Program) Count(ctx context.Context, level cpu.Level, args ...string) ([]int, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	var stderr strings.Builder
	cmd := exec.CommandContext(ctx, self, args...)
	cmd.Stderr = &stderr
	// With one processor and no collector, no stopped thread holds a lock that f needs.
	cmd.Env = append(os.Environ(), programVariable+"="+p.name, cpu.Override+"="+string(level),
		"GOMAXPROCS=1", "GOGC=off", "GOMEMLIMIT=off", "GODEBUG="+os.Getenv("GODEBUG")+",asyncpreemptoff=1")
	cmd.SysProcAttr = &syscall.SysProcAttr{Ptrace: true, Setpgid: true, Pdeathsig: unix.SIGKILL}

	// Only the thread that started the child may trace it.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if err := cmd.Start(); errors.Is(err, unix.EPERM) || errors.Is(err, unix.ENOSYS) {
		return nil, fmt.Errorf("this system does not let a process trace its child: %w", errors.ErrUnsupported)
	} else if err != nil {
		return nil, err
	}
	t := tracer{pid: cmd.Process.Pid}
	status, err := t.follow()
	if err != nil {
		_ = cmd.Process.Kill() // It may be gone already.
	}
	_ = cmd.Wait() // This only frees the pipe, if follow has taken the status.
	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case err != nil:
		return nil, fmt.Errorf("single-stepping: %w", err)
	case status != 0:
		reason, _, _ := strings.Cut(stderr.String(), "\n")
		return nil, fmt.Errorf("the traced process failed (wait status %#x): %s", int(status), reason)
	}
	return t.counts, nil
}

type tracer struct {
	pid      int
	counts   []int // by region
	stepping bool
	last     uint64 // the address last counted
}

// follow resumes the child after each stop, and returns how it ended.
func (t *tracer) follow() (status unix.WaitStatus, err error) {
	for {
		if _, err := unix.Wait4(t.pid, &status, 0, nil); errors.Is(err, unix.EINTR) {
			continue
		} else if err != nil || !status.Stopped() {
			return status, err
		}
		// A child that has been killed cannot be resumed; the next wait says so.
		if err := t.resume(status.StopSignal()); err != nil && !errors.Is(err, unix.ESRCH) {
			return status, err
		}
	}
}

// resume acts on the signal that stopped the child, and lets it go on.
func (t *tracer) resume(signal unix.Signal) (err error) {
	var deliver unix.Signal
	switch signal {
	case freezeSignal:
		deliver = unix.SIGSTOP // It stops every thread, and only the traced one is resumed.
	case toggleSignal:
		if t.stepping = !t.stepping; t.stepping {
			t.counts, t.last = append(t.counts, 0), 0
		} else {
			err = unix.Kill(t.pid, unix.SIGCONT)
		}
	case unix.SIGTRAP, unix.SIGSTOP, unix.SIGCONT:
	default:
		deliver = signal
	}
	if err != nil {
		return err
	}
	if !t.stepping {
		return unix.PtraceCont(t.pid, int(deliver))
	}

	var registers unix.PtraceRegs
	if err := unix.PtraceGetRegs(t.pid, &registers); err != nil {
		return err
	}
	if registers.Rip != t.last {
		t.last = registers.Rip
		t.counts[len(t.counts)-1]++
	}
	// unix.PtraceSingleStep cannot pass a signal on.
	if _, _, errno := unix.Syscall6(unix.SYS_PTRACE, unix.PTRACE_SINGLESTEP, uintptr(t.pid), 0, uintptr(deliver), 0, 0); errno != 0 {
		return errno
	}
	return nil
}
