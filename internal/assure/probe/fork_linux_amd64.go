package main

import (
	"crypto/sha256"
	"log"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/keyrace/keyrace/internal/assure/secret"
	"github.com/keyrace/keyrace/internal/testenv"
)

// The runtime keeps these two for outside use (go.dev/issue/67401).

//go:linkname procPin runtime.procPin
func procPin() int

//go:linkname procUnpin runtime.procUnpin
func procUnpin()

// runTwice runs op on two secrets, each in a copy of this process, and compares the
// traces. Both get the public values of the first, so a ciphertext is genuine in
// one and false in the other. A copy calls watch just before the operation, and this
// process calls follow until the copy has ended.
//
// The copies have one thread and the same heap, so even the runtime and its
// allocator take the same steps in both. The collector must be off.
func runTwice(op operation, watch func(*trace), follow func(pid int, t *trace) unix.WaitStatus) {
	secret.Record()
	op.start("first")
	op.run()

	shared := testenv.Must(unix.Mmap(-1, 0, 2*int(unsafe.Sizeof(trace{})), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED|unix.MAP_ANON))
	defer func() { _ = unix.Munmap(shared) }()
	traces := (*[2]trace)(unsafe.Pointer(&shared[0]))

	procPin() // The copies have no scheduler.
	if fork(&traces[0], 0) {
		// Here no other thread can change anything, so the second copy is exact.
		t, label := &traces[0], "first"
		if fork(&traces[1], unix.CLONE_PARENT) {
			t, label = &traces[1], "other"
		}
		secret.Replay()
		op.start(label)
		watch(t)
		result := op.run()
		secret.Trace(nil)
		t.result = sha256.Sum256(result)
		_, _, _ = unix.RawSyscall(unix.SYS_EXIT_GROUP, 0, 0, 0)
	}
	procUnpin()

	for i := range traces {
		if status := follow(traces[i].pid, &traces[i]); status != 0 {
			log.Fatalf("%s: a copy failed, with wait status %#x", op.name, int(status))
		}
	}
	compare(op, traces)
}

// fork makes the copy that will fill in t, and reports whether this is it.
func fork(t *trace, flags uintptr) bool {
	pid, _, errno := unix.RawSyscall(unix.SYS_CLONE, flags|uintptr(unix.SIGCHLD), 0, 0)
	if errno != 0 {
		log.Fatal(errno)
	} else if pid != 0 {
		t.pid = int(pid)
	}
	return pid == 0
}

func wait(pid int) (status unix.WaitStatus) {
	testenv.Must(unix.Wait4(pid, &status, 0, nil))
	return status
}

// traceWhole needs valgrind, with the tool in testdata.
func traceWhole(op operation) {
	runTwice(op, func(t *trace) { secret.Trace(unsafe.Pointer(t)) }, func(pid int, _ *trace) unix.WaitStatus { return wait(pid) })
}
