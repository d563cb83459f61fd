package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/keyrace/keyrace/asm/internal/vec"
)

const digitBits = 52

// montgomeryIFMA emits a digit-by-digit product whose running sum stays in
// registers. A lane gains four terms below 2⁵² in each of at most 160 rounds, so
// carries can wait until the end.
func montgomeryIFMA(vectors int) {
	name := fmt.Sprintf("montgomery%dIFMA", vectors)
	TEXT(name, NOSPLIT, "func(z, x, y, n *uint64, negInverse uint64, digits int)")
	Doc(fmt.Sprintf("%s sets z to xy/R mod n, on 2 to %d digits of 52 bits.", name, 8*vectors))
	Pragma("noescape")
	x, y, n := vec.Pointer("x"), vec.Pointer("y"), vec.Pointer("n")
	left := Load(Param("digits"), GP64())
	negInverse, zero, digit, next := ZMM(), ZMM(), ZMM(), ZMM()
	VPBROADCASTQ(Load(Param("negInverse"), GP64()), negInverse)
	VPXORQ(negInverse, negInverse, zero)
	lowestLane := K()
	one := GP32()
	MOVL(U32(1), one)
	KMOVW(one, lowestLane)
	cleared := func(r VecVirtual) VecVirtual {
		VMOVDQA64(zero, r)
		return r
	}

	sum := vec.Z.Regs(vectors)
	VPBROADCASTQ(y, digit)
	for i, r := range sum {
		VPMADD52LUQ(x.Offset(64*i), digit, cleared(r))
	}

	// A round starts with the low halves of x·digit already in sum. All terms
	// but the low halves of n·q are summed separately, so the next q does not wait for them.
	Label("fetch")
	ADDQ(U8(8), y.Base)
	VPBROADCASTQ(y, next)
	Label("round")
	lowest := ZMM()
	q := cleared(ZMM())
	carry := ZMM()
	VPBROADCASTQ(sum[0].AsX(), lowest)
	VPMADD52LUQ(negInverse, lowest, q)
	VPMADD52LUQ(n, q, sum[0])
	VPSRLQ_Z(U8(digitBits), sum[0], lowestLane, carry)
	for i, r := range sum {
		above := zero
		if i+1 < vectors {
			above = sum[i+1]
			VPMADD52LUQ(n.Offset(64*(i+1)), q, above)
		}
		aside := cleared(ZMM())
		part := vec.Z.Load(x.Offset(64 * i))
		VPMADD52HUQ(part, digit, aside)
		VPMADD52LUQ(part, next, aside)
		VPMADD52HUQ(n.Offset(64*i), q, aside)
		if i == 0 {
			VPADDQ(carry, aside, aside)
		}
		VALIGNQ(U8(1), r, above, r)
		VPADDQ(aside, r, r)
	}
	VMOVDQA64(next, digit)
	cleared(next)
	DECQ(left)
	CMPQ(left, U8(1))
	JGT(LabelRef("fetch"))
	JEQ(LabelRef("round"))

	storeCarried(vec.Pointer("z"), sum, zero)
	VZEROUPPER()
	RET()
}

// storeCarried stores sum as digits below 2⁵². It first adds each lane's bits from
// 52 up to the next lane, after which a lane can carry only 1. As in a
// carry-lookahead adder, one bit mask marks the lanes that generate a carry, and
// another those that propagate one. Adding the masks finds the lanes that receive one.
func storeCarried(z Mem, sum []VecVirtual, zero VecVirtual) {
	mask := ZMM()
	ripple := GP32()
	bits := GP64()
	MOVQ(U64(1<<digitBits-1), bits)
	VPBROADCASTQ(bits, mask)
	XORL(ripple, ripple)
	below := zero
	for i, r := range sum {
		excess, incoming := ZMM(), ZMM()
		VPSRLQ(U8(digitBits), r, excess)
		VALIGNQ(U8(7), below, excess, incoming)
		below = excess
		VPANDQ(mask, r, r)
		VPADDQ(incoming, r, r)

		lanes := K()
		carrying, passing := GP32(), GP32()
		VPCMPGTQ(mask, r, lanes)
		KMOVB(lanes, carrying)
		VPCMPEQQ(mask, r, lanes)
		KMOVB(lanes, passing)
		LEAL(Mem{Base: passing, Index: carrying, Scale: 2}, carrying)
		ADDL(carrying, ripple)
		XORL(ripple, passing)
		KMOVB(passing, lanes)
		SHRL(U8(8), ripple)
		VPSUBQ(mask, r, lanes, r) // Subtracting 2⁵²-1 adds 1, mod 2⁵².
		VPANDQ(mask, r, r)
		VMOVDQU64(r, z.Offset(64*i))
	}
}
