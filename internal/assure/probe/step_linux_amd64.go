package main

import (
	"log"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/keyrace/keyrace/internal/assure/listing"
	"github.com/keyrace/keyrace/internal/testenv"
)

// A stepper single-steps the kernels in a listing, and lets all else run. A step
// is slow, so it leaves a kernel alone once that has had its budget.
type stepper struct {
	code   map[uint64]*instruction
	budget int // of instructions, for each kernel in each operation; a call is never cut short
}

type instruction struct {
	listing.Instruction
	next     uint64
	operands []operand
	vector   bool // It cannot branch, or change a general register.
}

// An operand is the address displacement + base + scale·index.
type operand struct {
	displacement, scale uint64
	base, index         string
}

// newStepper returns a check that steps through the kernels in testdata/listing.
func newStepper(budget string) func(operation) {
	s := &stepper{code: map[uint64]*instruction{}, budget: testenv.Must(strconv.Atoi(budget))}
	code := listing.Parse(string(testenv.Must(os.ReadFile("testdata/listing"))))
	last := new(instruction)
	for _, address := range slices.Sorted(maps.Keys(code)) {
		last.next = address
		last = decode(code[address])
		s.code[address] = last
	}
	stayOnThisCPU()
	return func(op operation) { runTwice(op, stopForParent, s.follow) }
}

var (
	operandSyntax = regexp.MustCompile(`(-?0x[0-9a-f]+)?\((?:%(\w+))?(?:,%(\w+),(\d))?\)`)
	noAccess      = regexp.MustCompile(`^lea|nop`)
	vectorResult  = regexp.MustCompile(`^v.*,(%[xyz]mm\d+|%k\d|\S*\))(\{\S+\})?(\s+#.*)?$`)
)

func decode(line listing.Instruction) *instruction {
	i := &instruction{Instruction: line, vector: vectorResult.MatchString(line.Text)}
	if noAccess.MatchString(line.Text) {
		return i
	}
	for _, m := range operandSyntax.FindAllStringSubmatch(line.Text, -1) {
		displacement, _ := strconv.ParseInt(m[1], 0, 64) // A missing number is 0.
		scale, _ := strconv.ParseUint(m[4], 10, 64)
		i.operands = append(i.operands, operand{uint64(displacement), scale, m[2], m[3]})
	}
	return i
}

// stayOnThisCPU pins this process and its copies to one CPU, so that no step has to wake another.
func stayOnThisCPU() {
	var current uint32
	var only unix.CPUSet
	_, _, _ = unix.RawSyscall(unix.SYS_GETCPU, uintptr(unsafe.Pointer(&current)), 0, 0)
	only.Set(int(current))
	_ = unix.SchedSetaffinity(0, &only) // Only speed depends on it.
}

// stopForParent stops the copy until its parent traces it. If tracing is not allowed,
// the SIGTRAP reaches Go's runtime, which ends the copy.
func stopForParent(*trace) {
	_, _, _ = unix.RawSyscall(unix.SYS_PTRACE, unix.PTRACE_TRACEME, 0, 0)
	_, _, _ = unix.RawSyscall(unix.SYS_KILL, uintptr(unix.Getpid()), uintptr(unix.SIGTRAP), 0)
}

// A tracee is a stopped copy, with its registers.
type tracee struct {
	pid int
	unix.PtraceRegs
	status unix.WaitStatus
}

// breakpoint is the instruction that stops a tracee.
const breakpoint = 0xcc

// replaceByte changes a byte of the code, and returns what it was.
func (c *tracee) replaceByte(at uint64, b byte) byte {
	var old [1]byte
	testenv.Must(unix.PtracePeekText(c.pid, uintptr(at), old[:]))
	testenv.Must(unix.PtracePokeText(c.pid, uintptr(at), []byte{b}))
	return old[0]
}

// trapped waits for the copy, and reports whether a step or a breakpoint stopped it.
func (c *tracee) trapped() bool {
	c.status = wait(c.pid)
	return c.status.StopSignal() == unix.SIGTRAP && unix.PtraceGetRegs(c.pid, &c.PtraceRegs) == nil
}

// toBreakpoint runs the copy, and leaves it at the breakpoint if it comes to one.
func (c *tracee) toBreakpoint() bool {
	if unix.PtraceCont(c.pid, 0) != nil || !c.trapped() {
		return false
	}
	c.Rip--
	return unix.PtraceSetRegs(c.pid, &c.PtraceRegs) == nil
}

// follow puts a breakpoint at the start of each kernel, and traces from there to its return.
func (s *stepper) follow(pid int, t *trace) unix.WaitStatus {
	c := &tracee{pid: pid}
	if !c.trapped() {
		return c.status
	}
	original, spent := map[uint64]byte{}, map[uint64]int{}
	for address, i := range s.code {
		if address == i.Entry {
			original[address] = c.replaceByte(address, breakpoint)
		}
	}
	for c.toBreakpoint() {
		entry, before := c.Rip, t.instructions
		c.replaceByte(entry, original[entry])
		for top := c.Rsp; c.Rsp <= top; {
			i := s.code[c.Rip]
			if i == nil || i.Entry != entry {
				log.Fatalf("%s jumped out of itself, to %#x", s.code[entry].Function, c.Rip)
			}
			stepped := s.step(c, t)
			if !stepped {
				log.Fatalf("lost %s at %#x, with wait status %#x", s.code[entry].Function, c.Rip, int(c.status))
			}
		}
		spent[entry] += int(t.instructions - before)
		if spent[entry] < s.budget {
			c.replaceByte(entry, breakpoint)
		}
	}
	return c.status
}

// step traces one instruction, or a run of vector ones, whose addresses all follow
// from the registers at its start.
func (s *stepper) step(c *tracee, t *trace) bool {
	note := func() {
		t.executes(c.Rip)
		for _, o := range s.code[c.Rip].operands {
			t.touches(c.Rip, o.displacement+register(&c.PtraceRegs, o.base)+o.scale*register(&c.PtraceRegs, o.index))
		}
	}
	if !s.code[c.Rip].vector {
		note()
		return unix.PtraceSingleStep(c.pid) == nil && c.trapped()
	}
	for ; s.code[c.Rip].vector; c.Rip = s.code[c.Rip].next {
		note()
	}
	end := c.Rip
	original := c.replaceByte(end, breakpoint)
	defer c.replaceByte(end, original)
	return c.toBreakpoint() && c.Rip == end
}

// register returns the contents of a register, or 0 for the empty name.
func register(r *unix.PtraceRegs, name string) uint64 {
	values := [...]uint64{0, r.Rip, r.Rax, r.Rbx, r.Rcx, r.Rdx, r.Rsi, r.Rdi, r.Rbp, r.Rsp, r.R8, r.R9, r.R10, r.R11, r.R12, r.R13, r.R14, r.R15}
	for i, known := range [...]string{"", "rip", "rax", "rbx", "rcx", "rdx", "rsi", "rdi", "rbp", "rsp", "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15"} {
		if name == known {
			return values[i]
		}
	}
	log.Fatalf("an address is made from %s, which is not traced", name)
	return 0
}
