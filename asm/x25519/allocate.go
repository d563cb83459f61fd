package main

import (
	"fmt"
	"log"
	"slices"
	"strings"
)

// spillBase is the general register that holds the aligned address of the frame.
const spillBase = "DI"

// An allocator turns programs into one routine's assembly. When it runs out of
// registers it spills the vector whose next use is furthest off (Belady's rule).
type allocator struct {
	text strings.Builder
	// registers and slots hold each place's vector, or nil.
	registers, slots []*vector
	reserved         int
	// uses lists the instructions that have yet to read each vector.
	uses map[*vector][]int
	// pinned are the vectors that the current instruction needs in registers.
	pinned []*vector
}

// assemble prints p. The inputs are in the first registers, and so are the outputs afterwards.
func (a *allocator) assemble(p *program, inputs, outputs []*vector) {
	clear(a.registers)
	copy(a.registers, inputs)
	order := p.schedule()
	a.uses = map[*vector][]int{}
	for at, v := range append(order, &vector{operands: outputs}) {
		for _, operand := range v.operands {
			a.uses[operand] = append(a.uses[operand], at)
		}
	}
	for _, v := range order {
		a.place(v)
	}
	a.pinned = outputs
	for i, v := range outputs {
		a.moveTo(i, v)
	}
	clear(a.slots[a.reserved:])
}

// reserve returns a place in the frame that lasts for the whole routine. It comes before any code.
func (a *allocator) reserve() *vector {
	v := memory(spillBase, a.reserved)
	a.slots = append(a.slots, new(vector))
	a.reserved++
	return v
}

func (a *allocator) place(v *vector) {
	operands := slices.Clone(v.operands)
	if v.form&commutes != 0 && a.betterInRegister(operands[0], operands[1]) {
		operands[0], operands[1] = operands[1], operands[0]
	}
	var accumulator *vector
	if v.form&accumulates != 0 {
		accumulator = operands[len(operands)-1]
		operands = operands[:len(operands)-1]
	}
	a.pinned = v.operands
	var names []string
	for i, operand := range operands {
		if !v.form.allowsMemory(i) {
			a.load(operand)
		}
		names = append(names, a.name(operand))
	}
	if v.form&stores != 0 {
		a.print(v.op, names[0], v.address)
		a.release(v.operands)
		return
	}
	var result int
	if accumulator != nil {
		result = a.overwritable(accumulator)
		a.release(v.operands)
	} else {
		a.release(v.operands)
		a.pinned = nil
		result = a.freeRegister()
	}
	if len(a.uses[v]) == 0 {
		log.Fatalf("nothing reads the result of %s", v.op)
	}
	a.registers[result] = v
	a.print(v.op, append(names, register(result))...)
}

func (f form) allowsMemory(operand int) bool {
	if f&maskFirst != 0 {
		return operand == 1
	}
	return operand == 0 && f&registersOnly == 0
}

// betterInRegister reports whether x, and not y, should be the operand that must be in a register.
func (a *allocator) betterInRegister(x, y *vector) bool {
	if a.inRegister(x) || a.inRegister(y) {
		return !a.inRegister(y)
	}
	return len(a.uses[x]) > len(a.uses[y])
}

// overwritable returns a register that holds x, and that no later instruction needs.
func (a *allocator) overwritable(x *vector) int {
	if a.inRegister(x) && len(a.uses[x]) == 1 {
		return slices.Index(a.registers, x)
	}
	free := a.freeRegister()
	a.print("VMOVUPD", a.name(x), register(free))
	return free
}

// release counts a use of each operand, and frees the places of those that have no more.
func (a *allocator) release(operands []*vector) {
	for _, v := range operands {
		a.uses[v] = a.uses[v][1:]
		if len(a.uses[v]) > 0 {
			continue
		}
		for _, places := range [][]*vector{a.registers, a.slots} {
			if at := slices.Index(places, v); at >= 0 {
				places[at] = nil
			}
		}
	}
}

// moveTo puts v in the given register, and what was there in another.
func (a *allocator) moveTo(target int, v *vector) {
	occupant := a.registers[target]
	if occupant == v {
		return
	}
	if occupant != nil {
		free := a.freeRegister()
		a.print("VMOVUPD", register(target), register(free))
		a.registers[free] = occupant
	}
	a.print("VMOVUPD", a.name(v), register(target))
	if at := slices.Index(a.registers, v); at >= 0 {
		a.registers[at] = nil
	}
	a.registers[target] = v
}

func (a *allocator) inRegister(v *vector) bool { return slices.Contains(a.registers, v) }

func (a *allocator) load(v *vector) {
	if !a.inRegister(v) {
		free := a.freeRegister()
		a.print("VMOVUPD", a.name(v), register(free))
		a.registers[free] = v
	}
}

// freeRegister returns an unused register. If there is none, it spills one.
func (a *allocator) freeRegister() int {
	if free := slices.Index(a.registers, nil); free >= 0 {
		return free
	}
	victim := -1
	for i, v := range a.registers {
		if !slices.Contains(a.pinned, v) && (victim < 0 || a.uses[v][0] > a.uses[a.registers[victim]][0]) {
			victim = i
		}
	}
	v := a.registers[victim]
	a.registers[victim] = nil
	if v.address == "" && !slices.Contains(a.slots, v) {
		if !slices.Contains(a.slots, nil) {
			a.slots = append(a.slots, nil)
		}
		a.slots[slices.Index(a.slots, nil)] = v
		a.print("VMOVUPD", register(victim), a.name(v))
	}
	return victim
}

// name returns the place of v: a register, if it has one.
func (a *allocator) name(v *vector) string {
	if at := slices.Index(a.registers, v); at >= 0 {
		return register(at)
	}
	if at := slices.Index(a.slots, v); at >= 0 {
		return memory(spillBase, at).address
	}
	return v.address
}

func register(number int) string { return fmt.Sprint("Y", number) }

func (a *allocator) print(op string, operands ...string) {
	fmt.Fprintf(&a.text, "\t%s %s\n", op, strings.Join(operands, ", "))
}
