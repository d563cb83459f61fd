package main

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/keyrace/keyrace/asm/internal/neon"
)

// A vector is the value of a register.
type vector [neon.VectorSize]byte

// halfwords returns the vector whose lane i is value(i).
func halfwords(value func(i int) int) (v vector) {
	for i := range lanes {
		binary.LittleEndian.PutUint16(v[2*i:], uint16(value(i)))
	}
	return v
}

func splat(x int) vector { return halfwords(func(int) int { return x }) }

// bytewise returns the vector whose byte i is value(i).
func bytewise(value func(i int) int) (v vector) {
	for i := range v {
		v[i] = byte(value(i))
	}
	return v
}

// The integer registers of every kernel. Its arguments are in those from R0 up.
const (
	counter neon.R = 8 + iota
	address
	stream
	work1
	work2
)

// A kernel is a function being written. It hands out the vector registers: from
// the first up for values, and from the last down for a loop's constants.
type kernel struct {
	neon.Code
	neon.Function
	loops int

	used      int // how many registers have ever held a value
	free      []neon.V
	constants []vector // of the current loop
	// streamed gives, for each vector that the current loop reads from a table,
	// its value in an iteration of the loop.
	streamed []func(iteration int) vector
}

// begin starts a function. Each of its parameters is a pointer or an integer, and
// is loaded into a register; so is a result.
func begin(name, parameters, result string) *kernel {
	k := &kernel{Function: neon.Function{
		Name: name + "NEON", Signature: "(" + parameters + ")", Doc: "does the work of " + name + "Generic.",
	}}
	for i, parameter := range strings.Split(parameters, ", ") {
		k.Go("MOVD %s+%d(FP), %v", strings.Fields(parameter)[0], k.Arguments, neon.R(i))
		k.Arguments += 8
	}
	if result != "" {
		k.Signature += " " + result
		k.Arguments += 8
	}
	return k
}

func (k *kernel) result(r neon.R) { k.Go("MOVD %v, ret+%d(FP)", r, k.Arguments-8) }

func (k *kernel) end() { file.Add(k.Function, k.Code) }

// choose writes one body for each value that an argument can have.
func (k *kernel) choose(argument neon.R, values []int, body func(value int)) {
	last := len(values) - 1
	for _, value := range values[:last] {
		k.Go("CMP $%d, %v", value, argument)
		k.Go("BNE not%d", value)
		body(value)
		k.Go("RET")
		k.Label(fmt.Sprint("not", value))
	}
	body(values[last])
}

// steps says by how many bytes registers advance in each iteration of a loop.
type steps map[neon.R]int

// loop repeats a body, with its constants loaded beforehand. The registers that
// it takes are free afterwards.
func (k *kernel) loop(iterations int, advance steps, body func()) {
	before, used := k.Code, k.used
	k.Code = nil
	body()
	inside := k.Code
	k.Code = before
	if k.used+len(k.constants) > 32 {
		panic(k.Name + " has too few registers")
	}

	k.loops++
	label := fmt.Sprint("loop", k.loops)
	var data []byte
	var registers []neon.V
	for i, constant := range k.constants {
		data = append(data, constant[:]...)
		registers = append(registers, neon.V(31-i))
	}
	for iteration := range iterations {
		for _, value := range k.streamed {
			v := value(iteration)
			data = append(data, v[:]...)
		}
	}
	if len(data) > 0 {
		k.Go("MOVD %s, %v", file.Table(fmt.Sprint(k.Name, k.loops), data), stream)
		k.Load(stream, 0, registers...)
	}
	if len(k.streamed) > 0 {
		k.Go("ADD $%d, %v", len(registers)*neon.VectorSize, stream)
		advance[stream] = len(k.streamed) * neon.VectorSize
	}
	k.Go("MOVD $%d, %v", iterations, counter)
	k.Label(label)
	k.Code = append(k.Code, inside...)
	for _, r := range neon.Free {
		if step, ok := advance[r]; ok {
			k.Go("ADD $%d, %v", step, r)
		}
	}
	k.Go("SUB $1, %v", counter)
	k.Go("CBNZ %v, %s", counter, label)
	k.used = used
	k.free, k.constants, k.streamed = nil, nil, nil
}

// constant returns a register that holds v throughout the current loop.
func (k *kernel) constant(v vector) neon.V {
	if !slices.Contains(k.constants, v) {
		k.constants = append(k.constants, v)
	}
	return neon.V(31 - slices.Index(k.constants, v))
}

// varying loads new registers with values that depend on the iteration of the loop.
func (k *kernel) varying(values ...func(iteration int) vector) []neon.V {
	registers := k.load(stream, len(k.streamed)*neon.VectorSize, len(values))
	k.streamed = append(k.streamed, values...)
	return registers
}

// take returns a register that is not in use.
func (k *kernel) take() (v neon.V) {
	if len(k.free) == 0 {
		k.used++
		return neon.V(k.used - 1)
	}
	v = k.free[0]
	k.free = k.free[1:]
	return v
}

func (k *kernel) release(registers ...neon.V) { k.free = append(k.free, registers...) }

// load returns new registers, filled from consecutive memory.
func (k *kernel) load(base neon.R, offset, count int) []neon.V {
	registers := make([]neon.V, count)
	for i := range registers {
		registers[i] = k.take()
	}
	k.Load(base, offset, registers...)
	return registers
}

// op returns a new register, set to the result of an instruction.
func (k *kernel) op(name string, s neon.Shape, a, b neon.V) neon.V {
	v := k.take()
	k.Op(name, s, v, a, b)
	return v
}

// shuffle replaces two registers by the two results of zip, uzp or trn.
func (k *kernel) shuffle(name string, s neon.Shape, a, b neon.V) (first, second neon.V) {
	first = k.op(name+"1", s, a, b)
	k.Op(name+"2", s, b, a, b)
	k.release(a)
	return first, b
}
