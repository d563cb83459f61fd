package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/keyrace/keyrace/asm/internal/loops"
	"github.com/keyrace/keyrace/asm/internal/vec"
)

// A machine emits kernels for one register width.
type machine struct{ vec.Width }

// lanes returns how many coefficients a register holds.
func (m machine) lanes() int { return int(m.Width) / 4 }

// kernel emits a function around body.
func (m machine) kernel(name, signature string, body func()) {
	loops.Kernel(name+m.Suffix(), signature, fmt.Sprintf("is %sGeneric in vector registers.", name))
	body()
	loops.End()
}

// each emits a loop that runs body on every register's worth of the polynomials.
func (m machine) each(body func(), polys ...Mem) {
	var walks []loops.Walk
	for _, f := range polys {
		walks = append(walks, loops.Over(f, m.Width))
	}
	loops.Repeat("loop", n/m.lanes(), body, walks...)
}

// choose emits a function's ending once for each value of a public argument. Any
// other value is a fault in the caller, and traps.
func choose(argument string, values []int, body func(value int)) {
	selector := Load(Param(argument), GP64())
	for _, value := range values {
		CMPQ(selector, U8(value))
		JEQ(LabelRef(fmt.Sprint(argument, value)))
	}
	UD2()
	for _, value := range values {
		Label(fmt.Sprint(argument, value))
		body(value)
		JMP(LabelRef("done"))
	}
	Label("done")
}

// splat returns a register with x in every lane.
func (m machine) splat(x int32) VecVirtual { return m.Load(vec.Splat(m.Width, x)) }

// argument returns a register with an int32 argument in every lane.
func (m machine) argument(name string) VecVirtual {
	x := m.Reg()
	VMOVD(Load(Param(name), GP32()), x.AsX())
	VPBROADCASTD(x.AsX(), x)
	return x
}

func (m machine) and(a, b Op) VecVirtual {
	x := m.Reg()
	m.And(a, b, x)
	return x
}

func (m machine) or(a, b Op) VecVirtual {
	x := m.Reg()
	m.Or(a, b, x)
	return x
}

func (m machine) xor(a, b Op) VecVirtual {
	x := m.Reg()
	m.Xor(a, b, x)
	return x
}

// highJoiner returns a function that gathers the high halves of the 64-bit
// products of the even lanes and of the odd lanes. It overwrites odd.
func (m machine) highJoiner() func(even, odd VecVirtual) VecVirtual {
	if m.Width == vec.Z {
		evenLanes := vec.Mask(0x5555)
		return func(even, odd VecVirtual) VecVirtual {
			VMOVSHDUP(even, evenLanes, odd)
			return odd
		}
	}
	return func(even, odd VecVirtual) VecVirtual {
		VMOVSHDUP(even, even)
		VPBLENDD(U8(0x55), even, odd, odd)
		return odd
	}
}

// returnNoneNegative returns from the kernel whether no lane of x is negative.
func (m machine) returnNoneNegative(x Op) {
	if m.Width == vec.Z {
		signs := K()
		VPMOVD2M(x, signs)
		KORTESTW(signs, signs)
	} else {
		VTESTPS(x, x)
	}
	result := GP8()
	SETEQ(result)
	Store(result, ReturnIndex(0))
}
