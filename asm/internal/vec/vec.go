// Package vec lets a generator write a kernel once for several register widths.
//
// A lane is one element's place in a vector register.
package vec

import (
	"encoding/binary"
	"fmt"
	"log"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// A Width is the size of a vector register, in bytes.
type Width int

// The widths. Z needs AVX-512.
const (
	X Width = 16
	Y Width = 32
	Z Width = 64
)

// Suffix is how the names of this width's kernels end.
func (w Width) Suffix() string {
	switch w {
	case X:
		return "AVX"
	case Y:
		return "AVX2"
	}
	return "AVX512"
}

// Reg returns a new virtual register.
func (w Width) Reg() VecVirtual {
	switch w {
	case X:
		return XMM()
	case Y:
		return YMM()
	}
	return ZMM()
}

// Regs returns n new virtual registers.
func (w Width) Regs(n int) []VecVirtual {
	regs := make([]VecVirtual, n)
	for i := range regs {
		regs[i] = w.Reg()
	}
	return regs
}

// pick returns the VEX or the EVEX form of an instruction.
func (w Width) pick(vex func(a, b, c Op), evex func(...Op)) func(a, b, c Op) {
	if w == Z {
		return func(a, b, c Op) { evex(a, b, c) }
	}
	return vex
}

// Move copies a register, or loads or stores one at any alignment.
func (w Width) Move(from, to Op) {
	if w == Z {
		VMOVDQU64(from, to)
	} else {
		VMOVDQU(from, to)
	}
}

// Load returns a new register that holds from.
func (w Width) Load(from Op) VecVirtual {
	r := w.Reg()
	w.Move(from, r)
	return r
}

// Do returns a new register with the result of an instruction. As everywhere in
// Go's assembly, a subtraction of a and b gives b - a.
func (w Width) Do(instruction func(...Op), operands ...Op) VecVirtual {
	r := w.Reg()
	instruction(append(slices.Clip(operands), r)...)
	return r
}

// And sets dst to a & b. Only a may be memory; so too in Or and Xor.
func (w Width) And(a, b, dst Op) { w.pick(VPAND, VPANDQ)(a, b, dst) }

// Or sets dst to a | b.
func (w Width) Or(a, b, dst Op) { w.pick(VPOR, VPORQ)(a, b, dst) }

// Xor sets dst to a ^ b.
func (w Width) Xor(a, b, dst Op) { w.pick(VPXOR, VPXORQ)(a, b, dst) }

// An Element is an integer type that a table can hold.
type Element interface {
	int8 | uint8 | int16 | uint16 | int32 | uint32 | int64 | uint64
}

// tables holds the tables made so far, by their bytes.
var tables = map[string]Mem{}

// Table returns a read-only table of the values. Equal tables share one symbol,
// under the first name given. Different tables need different names.
func Table[T Element](name string, values []T) Mem {
	data, err := binary.Append(nil, binary.LittleEndian, values)
	if err != nil {
		log.Fatal(err)
	}
	for len(data)%8 != 0 {
		data = append(data, 0)
	}
	if table, ok := tables[string(data)]; ok {
		return table
	}
	table := GLOBL(name, RODATA|NOPTR)
	for at := 0; at < len(data); at += 8 {
		DATA(at, U64(binary.LittleEndian.Uint64(data[at:])))
	}
	tables[string(data)] = table
	return table
}

// Splat returns a memory operand of width w with value in every element.
func Splat[T Element](w Width, value T) Mem {
	size := binary.Size(value)
	name := fmt.Sprintf("splat%dx%d_%x", int(w)/size, 8*size, uint64(value)&(1<<(8*size)-1))
	return Table(name, slices.Repeat([]T{value}, int(w)/size))
}

// Pointer returns the memory that the named pointer argument points to.
func Pointer(name string) Mem { return Mem{Base: Load(Param(name), GP64())} }

// Scratch returns size bytes of the function's frame, aligned to 64. Unlike a
// local array in Go, it is not zeroed first. The function must not be NOSPLIT.
func Scratch(size int) Mem {
	base := GP64()
	LEAQ(AllocLocal(size+64).Offset(63), base)
	ANDQ(I8(-64), base)
	return Mem{Base: base}
}
