package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/keyrace/keyrace/asm/internal/branch"
)

// adxKernel computes a product in strips that are narrow enough for the
// registers. Only a square of strip by strip limbs is unrolled, so that the code
// fits the processor's cache of decoded instructions.
type adxKernel struct {
	strip int
	// The frame holds the product, and whatever the registers have no room for.
	product, quotient, size, end, done, carry Mem
}

func montgomeryADX(strip, maxLimbs int) {
	name := fmt.Sprintf("montgomery%dADX", strip)
	TEXT(name, 0, "func(z, x, y, n *uint64, negInverse uint64, limbs int)")
	Doc(fmt.Sprintf("%s equals classic.Mul, where limbs is a multiple of %d up to %d.", name, strip, maxLimbs))
	Pragma("noescape")
	k := adxKernel{
		strip:    strip,
		product:  AllocLocal(16 * maxLimbs),
		quotient: AllocLocal(8 * strip),
		size:     AllocLocal(8),
		end:      AllocLocal(8),
		done:     AllocLocal(8),
		carry:    AllocLocal(8),
	}
	SHLQ(U8(3), Load(Param("limbs"), RAX))
	MOVQ(RAX, k.size)
	CMPQ(Load(Param("x"), rows.Base), Load(Param("y"), columns.Base))
	JEQ(LabelRef("square"))
	k.multiply()
	JMP(LabelRef("reduce"))
	Label("square")
	k.square()
	k.double()
	Label("reduce")
	k.reduce()
	k.subtract()
	RET()
}

// eachStrip loops over body, with the strip's offset in RAX and its place in the
// product in sums.
func (k adxKernel) eachStrip(name string, body func()) {
	XORL(EAX, EAX)
	Label(name)
	MOVQ(RAX, k.done)
	LEAQ(k.product.Idx(RAX, 1), sums.Base)
	body()
	MOVQ(k.done, RAX)
	ADDQ(U8(8*k.strip), RAX)
	CMPQ(RAX, k.size)
	JNE(LabelRef(name))
}

// markEnd notes where the number in rows ends.
func (k adxKernel) markEnd() {
	MOVQ(k.size, RAX)
	ADDQ(rows.Base, RAX)
	MOVQ(RAX, k.end)
}

func (k adxKernel) multiply() {
	k.markEnd()
	XORL(zero.As32(), zero.As32())
	k.eachStrip("clear", func() {
		for i := range k.strip {
			MOVQ(zero, limb(sums, i))
		}
	})
	k.eachStrip("multiplyStrip", func() {
		Load(Param("x"), rows.Base)
		w := newWindow(k.strip)
		w.clear()
		w.addRows("multiplyRows", k.end)
		w.storeAll()
		advance(k.strip, columns)
	})
}

// square sums x[i]·x[j] for i < j.
func (k adxKernel) square() {
	k.eachStrip("squareStrip", func() {
		Load(Param("x"), rows.Base)
		w := newWindow(k.strip)
		w.clear()
		w.addRows("squareRows", columns.Base)
		// The strip's own rows get shorter, and each starts two places further up.
		for i := range k.strip - 1 {
			w.store()
			MOVQ(limb(columns, i), RDX)
			w.addRow(limb(columns, i+1), false, w.store)
		}
		w.store()
		MOVQ(zero, limb(sums, w.start))
		advance(k.strip, columns)
	})
}

// double doubles the product and adds each x[i]².
func (k adxKernel) double() {
	Load(Param("x"), rows.Base)
	Load(Param("limbs"), RCX)
	LEAQ(k.product, sums.Base)
	XORL(EAX, EAX)
	Label("double")
	for i := range k.strip {
		MOVQ(limb(rows, i), RDX)
		MULXQ(RDX, low, high)
		for half, square := range []Register{low, high} {
			MOVQ(limb(sums, 2*i+half), R8)
			ADCXQ(R8, R8)
			ADOXQ(R8, square)
			MOVQ(square, limb(sums, 2*i+half))
		}
	}
	advance(k.strip, rows)
	advance(2*k.strip, sums)
	LEAQ(Mem{Base: RCX, Disp: -k.strip}, RCX)
	branch.IfCountIsZero("reduce")
	JMP(LabelRef("double"))
}

// reduce clears the product's low half a strip at a time, and leaves the bit
// above its high half in carry.
func (k adxKernel) reduce() {
	Load(Param("n"), rows.Base)
	k.markEnd()
	MOVQ(U32(0), k.carry)
	k.eachStrip("reduceStrip", func() {
		Load(Param("n"), rows.Base)
		negInverse := Load(Param("negInverse"), columns.Base)
		w := newWindow(k.strip)
		for i, r := range w.limbs {
			MOVQ(limb(sums, i), r)
		}
		for i := range k.strip {
			MOVQ(w.limbs[0], RDX)
			IMULQ(negInverse, RDX)
			MOVQ(RDX, limb(k.quotient, i))
			w.addRow(rows, false, w.drop)
		}

		Comment("With these limbs of the quotient as the strip, the window slides on.")
		advance(k.strip, rows, sums)
		w.start = 0
		LEAQ(k.quotient, columns.Base)
		w.addRows("reduceRows", k.end)
		NEGQ(k.carry)
		for i, r := range w.limbs {
			ADCQ(limb(sums, i), r)
		}
		SETCS(zero.As8())
		MOVQ(zero, k.carry)
		w.storeAll()
	})
}

// subtract sets z to the product's high half, less n if there was a carry. It
// adds n's complement and that carry, which is still in the register named zero.
func (k adxKernel) subtract() {
	n, z, left, mask := rows, columns, RAX, RBX
	Load(Param("n"), n.Base)
	Load(Param("z"), z.Base)
	MOVQ(k.size, left)
	LEAQ(k.product.Idx(left, 1), sums.Base)
	MOVQ(zero, mask)
	NEGQ(mask)
	Label("subtract")
	limbs := newWindow(k.strip).limbs
	for i, r := range limbs {
		MOVQ(limb(n, i), r)
		ANDNQ(mask, r, r)
	}
	NEGQ(zero)
	for i, r := range limbs {
		ADCQ(limb(sums, i), r)
		MOVQ(r, limb(z, i))
	}
	SBBQ(zero, zero)
	advance(k.strip, n, z, sums)
	SUBQ(U8(8*k.strip), left)
	JNE(LabelRef("subtract"))
}
