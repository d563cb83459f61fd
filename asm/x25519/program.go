package main

import (
	"fmt"
	"slices"
)

// lanes is how many 64-bit words a vector has.
const lanes = 4

// words is the content of a vector.
type words [lanes]uint64

func splat(word uint64) words { return words{word, word, word, word} }

// A vector is the result of one instruction or, without an op, data in memory.
type vector struct {
	// op is the mnemonic, with its immediate operand if it has one.
	op   string
	form form
	// operands are in the order of Go's assembly. Only the first may be in memory,
	// unless the form says otherwise.
	operands []*vector
	// latency is in cycles.
	latency int
	// deferred keeps an instruction that starts new work from moving up: see schedule.
	deferred bool
	// address is where the vector is in memory, or for a store where it goes.
	address string
}

// A form is a set of facts about an instruction's operands.
type form int

const (
	// commutes says that the first two operands may change places.
	commutes form = 1 << iota
	// accumulates says that the result overwrites the last operand.
	accumulates
	// registersOnly says that no operand may be in memory.
	registersOnly
	// maskFirst says that the second operand may be in memory, and not the first.
	maskFirst
	// stores says that the result goes to the address.
	stores
)

// A program is straight-line code.
type program struct {
	code      []*vector
	constants *pool
}

// emit returns the result of an instruction. One that is already there is not repeated.
func (p *program) emit(op string, f form, latency int, operands ...*vector) *vector {
	for _, v := range p.code {
		if v.op == op && slices.Equal(v.operands, operands) {
			return v
		}
	}
	v := &vector{op: op, form: f, latency: latency, operands: operands}
	p.code = append(p.code, v)
	return v
}

// memory returns vector number index from the address in a general register.
func memory(register string, index int) *vector {
	return &vector{address: fmt.Sprintf("%d(%s)", 8*lanes*index, register)}
}

// store writes x to a vector from [memory], once the program has done reading that.
func (p *program) store(to, x *vector) {
	p.code = append(p.code, &vector{op: "VMOVUPD", form: stores | registersOnly, operands: []*vector{x}, address: to.address})
}

// overwrites reports whether the store v goes to an operand of reader.
func (v *vector) overwrites(reader *vector) bool {
	return slices.ContainsFunc(reader.operands, func(operand *vector) bool { return operand.address == v.address })
}

// A pool is the constants of a file.
type pool struct {
	contents []words
	vectors  []*vector
}

func (p *program) constant(w words) *vector {
	c := p.constants
	if at := slices.Index(c.contents, w); at >= 0 {
		return c.vectors[at]
	}
	v := &vector{address: fmt.Sprintf("constants<>+%d(SB)", 8*lanes*len(c.contents))}
	c.contents = append(c.contents, w)
	c.vectors = append(c.vectors, v)
	return v
}

// issueWidth is how many instructions the schedule puts in a cycle. Processors
// run more, but a schedule for their width would need more registers than they
// name. They find the rest of the overlap themselves.
const issueWidth = 2

// schedule returns the code in an order that finishes work before it starts more.
// Each place goes to the first instruction whose operands have had time to
// arrive. Deferred instructions keep their order, and take the places left over.
func (p *program) schedule() (order []*vector) {
	arrival := map[*vector]int{}
	waiting := slices.Clone(p.code)
	for now := 0; len(waiting) > 0; now++ {
		ready := func(v *vector) bool {
			if v.form&stores != 0 && slices.ContainsFunc(waiting, v.overwrites) {
				return false
			}
			return !slices.ContainsFunc(v.operands, func(operand *vector) bool {
				at, issued := arrival[operand]
				return operand.op != "" && (!issued || at > now)
			})
		}
		next := slices.IndexFunc(waiting, func(v *vector) bool { return !v.deferred && ready(v) })
		if next < 0 {
			next = slices.IndexFunc(waiting, func(v *vector) bool { return v.deferred })
		}
		if next < 0 || !ready(waiting[next]) {
			continue
		}
		v := waiting[next]
		arrival[v] = now + v.latency*issueWidth
		order = append(order, v)
		waiting = slices.Delete(waiting, next, next+1)
	}
	return order
}
