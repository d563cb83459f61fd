// Probe runs the public packages' operations for the checks of package assure,
// which builds it with the markers turned into calls of package secret.
//
//	probe list PATTERN          print the names
//	probe taint PATTERN         under memcheck, with every secret marked
//	probe trace PATTERN         under valgrind's tool "addresses", with different secrets
//	probe step PATTERN BUDGET   the same, single-stepping the kernels in testdata/listing
//
// PATTERN picks operations by name, and KEYRACE_ISA the kernels.
package main

import (
	"crypto/rand"
	"fmt"
	"log"
	"os"
	"runtime"
	"strings"

	"github.com/keyrace/keyrace/internal/assure/secret"
	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/testenv"
)

// atExit is replaced by a function that prints which kernels ran.
var atExit = func() {}

// Memcheck's reports are told apart by thread, and only the thread that forks may trace.
func init() { runtime.LockOSThread() }

func main() {
	log.SetFlags(0)
	if len(os.Args) < 3 {
		log.Fatal("usage: probe list|taint|trace|step PATTERN [BUDGET]")
	}
	growStack()
	var check func(operation)
	switch mode := os.Args[1]; mode {
	case "list":
		check = func(op operation) { fmt.Println(op.name) }
	case "taint":
		cpu.ADX = cpu.AVX2 // Valgrind runs ADX instructions, but its CPUID denies it.
		check = taint
		markAllPublic()
		branchOnSecret()
	case "trace":
		cpu.ADX = cpu.AVX2
		check = traceWhole
	case "step":
		check = newStepper(os.Args[3])
	default:
		log.Fatalf("there is no mode %q", mode)
	}
	for _, op := range operations(os.Args[2]) {
		check(op)
	}
	atExit()
}

// taint runs op on marked secrets.
func taint(op operation) {
	secret.Record()
	op.start("first")
	if !secret.IsMarked(op.run()) {
		log.Fatalf("%s: the result is not marked as secret, so nothing was checked", op.name)
	}
	fmt.Println("checked", op.name, "on", cpu.Current())
}

// markAllPublic makes all memory public. When the runtime starts, and when it moves a stack,
// it switches between stacks that are so close that memcheck takes them for one, and
// holds whatever lies between to be undefined.
func markAllPublic() {
	runtime.Gosched() // The runtime's own goroutines run until they park.
	for line := range strings.Lines(string(testenv.Must(os.ReadFile("/proc/self/maps")))) {
		var start, end uintptr
		var rights string
		testenv.Must(fmt.Sscanf(line, "%x-%x %s", &start, &end, &rights))
		if rights == "rw-p" {
			secret.Forget(start, end)
		}
	}
}

// branchOnSecret is a control: memcheck must report it. Reports that come before that
// one are false ones from the runtime's start, and are ignored.
//
//go:noinline
func branchOnSecret() {
	secret.Mark(secrets.bytes[:1])
	if secrets.bytes[0] == 0 {
		os.Getpid()
	}
}

// growStack makes the stack large ahead of time. Moving it during an operation would
// read stale secrets, which memcheck reports.
//
//go:noinline
func growStack() {
	var frame [100 << 10]byte
	useStack(frame[:], 8)
}

//go:noinline
func useStack(above []byte, depth int) {
	var frame [100 << 10]byte
	above[depth] = 1 // The frame above must be in use, or the compiler drops it.
	if depth > 0 {
		useStack(frame[:], depth-1)
	}
}

// secrets stands in for the operating system's randomness.
var secrets pool

type pool struct {
	bytes [1024]byte
	used  int
}

// start picks the secrets for a run, and prepares it.
func (op operation) start(label string) {
	secrets = pool{}
	copy(secrets.bytes[:], testenv.Random(label).Bytes(len(secrets.bytes)))
	rand.Reader = &secrets
	if op.prepare != nil {
		op.prepare()
	}
}

func (s *pool) Read(p []byte) (int, error) {
	s.used += copy(p, s.bytes[s.used:][:len(p)])
	secret.Mark(p)
	return len(p), nil
}
