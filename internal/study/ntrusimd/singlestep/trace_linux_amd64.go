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

// The child sends itself these signals, which its tracing parent intercepts.
const (
	freezeSignal = unix.SIGUSR1 // stop the other threads
	toggleSignal = unix.SIGUSR2 // begin a region, or end it and resume the other threads
)

// The runtime keeps these two for outside use (go.dev/issue/67401).

//go:linkname procPin runtime.procPin
func procPin() int

//go:linkname procUnpin runtime.procUnpin
func procUnpin()

// Region runs f for the parent to count, with a few dozen instructions of its own
// around it. f must not block or wait for a goroutine. Run it once beforehand, or
// the count includes the growth of the stack.
//
// Under single-stepping f runs long enough for the runtime to preempt it many
// times, which would put the scheduler in the trace. So the runtime's other
// threads are stopped, and the goroutine is pinned in case one of them has already
// asked it to yield.
func Region(f func()) {
	pid := os.Getpid()
	procPin()
	raise(pid, freezeSignal)
	raise(pid, toggleSignal)
	f()
	raise(pid, toggleSignal)
	procUnpin()
}

// raise signals the main thread. It is not inlined, so that its stack check clears
// any pending request to preempt before the region begins.
//
//go:noinline
func raise(pid int, signal unix.Signal) {
	_ = unix.Tgkill(pid, pid, signal) // A process may always signal itself.
}

// Count runs the program at a level of kernels, and returns the number of instructions
// in each of its regions. An instruction with a REP prefix counts once. If the system does
// not allow tracing, the error wraps [errors.ErrUnsupported].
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
	err = cmd.Start()
	if errors.Is(err, unix.EPERM) || errors.Is(err, unix.ENOSYS) {
		return nil, fmt.Errorf("this system does not let a process trace its child: %w", errors.ErrUnsupported)
	}
	if err != nil {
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
		_, err := unix.Wait4(t.pid, &status, 0, nil)
		if errors.Is(err, unix.EINTR) {
			continue
		}
		if err != nil || !status.Stopped() {
			return status, err
		}
		// A child that has been killed cannot be resumed; the next wait says so.
		if err := t.resume(status.StopSignal()); err != nil && !errors.Is(err, unix.ESRCH) {
			return status, err
		}
	}
}

// resume acts on the signal that stopped the child, and lets it go on.
func (t *tracer) resume(signal unix.Signal) error {
	var deliver unix.Signal
	switch signal {
	case freezeSignal:
		deliver = unix.SIGSTOP // It stops every thread, and only the traced one is resumed.
	case toggleSignal:
		if err := t.toggleRegion(); err != nil {
			return err
		}
	case unix.SIGTRAP, unix.SIGSTOP, unix.SIGCONT:
		// Tracing causes these, so the child does not get them.
	default:
		deliver = signal
	}
	if !t.stepping {
		return unix.PtraceCont(t.pid, int(deliver))
	}

	var registers unix.PtraceRegs
	if err := unix.PtraceGetRegs(t.pid, &registers); err != nil {
		return err
	}
	// Each repetition of a REP instruction stops at the same address.
	if registers.Rip != t.last {
		t.last = registers.Rip
		t.counts[len(t.counts)-1]++
	}
	// unix.PtraceSingleStep cannot pass a signal on.
	_, _, errno := unix.Syscall6(unix.SYS_PTRACE, unix.PTRACE_SINGLESTEP, uintptr(t.pid), 0, uintptr(deliver), 0, 0)
	if errno != 0 {
		return errno
	}
	return nil
}

// toggleRegion begins a new count, or ends the current one and resumes the
// child's other threads.
func (t *tracer) toggleRegion() error {
	if t.stepping {
		t.stepping = false
		return unix.Kill(t.pid, unix.SIGCONT)
	}
	t.stepping = true
	t.counts = append(t.counts, 0)
	t.last = 0
	return nil
}
