package main

import (
	"fmt"
	"slices"
	"strings"
)

// registers omits DX. The assembler saves BP in any routine that has a frame,
// and a caller in Go restores R14.
var registers = strings.Fields("AX BX CX SI DI R8 R9 R10 R11 R12 R13 R14 R15 BP")

var (
	noImmediate = strings.Fields("MULXQ ADCXQ ADOXQ IMULQ CMOVQCS CMOVQCC")
	commutative = strings.Fields("ADDQ ADCQ ADCXQ ADOXQ ANDQ ORQ")
)

// A pool is the constants that the routines of one file read from memory.
type pool []constant

func (p *pool) address(c constant) string {
	if !slices.Contains(*p, c) {
		*p = append(*p, c)
	}
	return fmt.Sprintf("constants<>+%d(SB)", 8*slices.Index(*p, c))
}

// An allocator turns a program into assembly. When it runs out of registers it
// spills the variable whose next use is furthest off (Belady's rule).
type allocator struct {
	constants *pool
	text      strings.Builder
	holder    map[string]*variable
	// pinned are the registers of the current instruction.
	pinned    []string
	freeSlots []string
	frame     int
}

// assemble returns the body of a routine and the bytes of stack that it needs.
func (p *program) assemble(constants *pool) (body string, frame int) {
	for at, in := range p.code {
		for _, v := range in.reads() {
			v.uses = append(v.uses, at)
		}
	}
	a := allocator{constants: constants, holder: map[string]*variable{}}
	for _, in := range p.code {
		a.place(in)
	}
	if _, used := a.holder["BP"]; used {
		a.frame = max(a.frame, 8)
	}
	return a.text.String(), a.frame
}

// reads returns the variables that the instruction needs, each once.
func (in instruction) reads() (variables []*variable) {
	for _, x := range []operand{in.source, in.initial, in.target} {
		if m, ok := x.(memory); ok {
			x = m.base
		}
		if v, ok := x.(*variable); ok && !slices.Contains(variables, v) {
			variables = append(variables, v)
		}
	}
	return variables
}

// atLastUse reports whether x is in a register that no later instruction reads.
func atLastUse(x operand) bool {
	v, ok := x.(*variable)
	return ok && v.register != "" && len(v.uses) == 1
}

func (a *allocator) place(in instruction) {
	if slices.Contains(commutative, in.op) && atLastUse(in.source) && !atLastUse(in.initial) {
		in.source, in.initial = in.initial, in.source
	}
	a.pinned = a.pinned[:0]
	for _, v := range in.reads() {
		a.pinned = append(a.pinned, v.register)
	}
	var operands []string
	if _, ok := in.target.(memory); ok {
		a.load(in.source.(*variable))
	}
	if in.source != nil && in.source != (itself{}) {
		operands = append(operands, a.name(in.source, in.op))
	}
	if in.target != nil {
		operands = append(operands, a.name(in.target, in.op))
	}
	for _, result := range in.results {
		if atLastUse(in.initial) {
			initial := in.initial.(*variable)
			a.assign(result, initial.register)
			initial.register = ""
		} else if in.initial != nil {
			initial := a.name(in.initial, "MOVQ")
			a.assign(result, a.freeRegister())
			a.print("MOVQ", initial, result.register)
		} else {
			a.assign(result, a.freeRegister())
		}
		operands = append(operands, result.register)
	}
	if in.source == (itself{}) {
		operands = append(operands, operands[0])
	}
	if in.op != "" {
		a.print(in.op, operands...)
	}
	for _, v := range in.reads() {
		v.uses = v.uses[1:]
	}
	for _, v := range append(in.reads(), in.results...) {
		if len(v.uses) == 0 {
			a.release(v)
		}
	}
}

// name returns x as op can read it.
func (a *allocator) name(x operand, op string) string {
	switch x := x.(type) {
	case multiplier:
		return "DX"
	case memory:
		a.load(x.base)
		return fmt.Sprintf("%d(%s)", 8*x.index, x.base.register)
	case constant:
		if int64(x) == int64(int32(x)) && !slices.Contains(noImmediate, op) {
			return fmt.Sprintf("$%d", int64(x))
		}
		return a.constants.address(x)
	}
	v := x.(*variable)
	if v.register != "" {
		return v.register
	}
	return v.slot
}

func (a *allocator) load(v *variable) {
	if v.register == "" {
		a.assign(v, a.freeRegister())
		a.print("MOVQ", v.slot, v.register)
	}
}

func (a *allocator) assign(v *variable, register string) {
	v.register = register
	a.holder[register] = v
	a.pinned = append(a.pinned, register)
}

// freeRegister returns an unused register. If there is none, it spills one.
func (a *allocator) freeRegister() string {
	var victim *variable
	for _, register := range registers {
		v := a.holder[register]
		if v == nil {
			return register
		}
		if !slices.Contains(a.pinned, register) && (victim == nil || v.uses[0] > victim.uses[0]) {
			victim = v
		}
	}
	register := victim.register
	if victim.slot == "" {
		victim.slot = a.newSlot()
		a.print("MOVQ", register, victim.slot)
	}
	victim.register = ""
	return register
}

func (a *allocator) newSlot() string {
	if len(a.freeSlots) == 0 {
		a.frame += 8
		return fmt.Sprintf("%d(SP)", a.frame-8)
	}
	slot := a.freeSlots[0]
	a.freeSlots = a.freeSlots[1:]
	return slot
}

func (a *allocator) release(v *variable) {
	if v.register != "" {
		a.holder[v.register] = nil
	}
	if strings.HasSuffix(v.slot, "(SP)") {
		a.freeSlots = append(a.freeSlots, v.slot)
	}
}

func (a *allocator) print(op string, operands ...string) {
	fmt.Fprintf(&a.text, "\t%s %s\n", op, strings.Join(operands, ", "))
}
