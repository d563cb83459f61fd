package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/keyrace/keyrace/asm/internal/branch"
)

// The inner loop's registers. It also uses RAX and RBX, and has the row's multiplier in RDX.
var (
	sum    = Mem{Base: RDI}
	factor = Mem{Base: RSI}
	count  = RCX
	carry  = R8
	zero   = R9
)

// addRow adds RDX times count limbs of factor to sum. It moves both pointers
// past them, and leaves the next limb in carry.
func addRow(name string) {
	XORL(carry.As32(), carry.As32())
	block := func(limbs int) {
		XORL(zero.As32(), zero.As32())
		below, above := carry, RBX
		for i := range limbs {
			MULXQ(limb(factor, i), RAX, above)
			ADCXQ(below, RAX)
			ADOXQ(limb(sum, i), RAX)
			MOVQ(RAX, limb(sum, i))
			below, above = above, below
		}
		ADCXQ(zero, below)
		ADOXQ(zero, below)
		if below != carry {
			MOVQ(below, carry)
		}
		ADDQ(U8(8*limbs), sum.Base)
		ADDQ(U8(8*limbs), factor.Base)
	}
	for _, limbs := range []int{1, 2, 4} {
		skip := fmt.Sprint(name, "No", limbs)
		TESTB(U8(limbs), count.As8())
		JZ(LabelRef(skip))
		block(limbs)
		Label(skip)
	}
	SHRQ(U8(3), count)
	JZ(LabelRef(name + "Done"))
	Label(name + "Eights")
	block(8)
	DECQ(count)
	JNZ(LabelRef(name + "Eights"))
	Label(name + "Done")
}

// eachRow loops over body with the row's index in R10, and the number of limbs in R11.
// body's argument gives the limb of a number that has the row's index.
func eachRow(name string, body func(at func(number Mem) Mem)) {
	XORL(R10L, R10L)
	Label(name)
	body(func(number Mem) Mem { return number.Idx(R10, 8) })
	INCQ(R10)
	CMPQ(R10, R11)
	JLT(LabelRef(name))
}

func classicProduct() {
	function("classicProduct", "func(z, x, y *uint64, limbs int)",
		"sets z, whose low half is zero, to xy. It squares if x and y are the same pointer.")
	z, x, y := pointer("z", R12), pointer("x", R13), pointer("y", R14)
	limbs := Load(Param("limbs"), R11)
	CMPQ(x.Base, y.Base)
	JEQ(LabelRef("square"))
	eachRow("multiply", func(at func(Mem) Mem) {
		MOVQ(at(y), RDX)
		LEAQ(at(z), sum.Base)
		MOVQ(x.Base, factor.Base)
		MOVQ(limbs, count)
		addRow("multiply")
		MOVQ(carry, sum)
	})
	RET()

	Label("square")
	eachRow("cross", func(at func(Mem) Mem) {
		MOVQ(at(x), RDX)
		LEAQ(at(z), sum.Base)
		LEAQ(limb(at(sum), 1), sum.Base)
		LEAQ(limb(at(x), 1), factor.Base)
		LEAQ(Mem{Base: limbs, Disp: -1}, count)
		SUBQ(R10, count)
		addRow("cross")
		MOVQ(carry, sum)
	})

	Comment("Double that, and add the squares. Nothing in the loop touches the flags.")
	MOVQ(limbs, RCX)
	XORL(EAX, EAX)
	Label("diagonal")
	MOVQ(x, RDX)
	MULXQ(RDX, RAX, RBX)
	for i, half := range []Register{RAX, RBX} {
		MOVQ(limb(z, i), R8)
		ADCXQ(R8, R8)
		ADOXQ(half, R8)
		MOVQ(R8, limb(z, i))
	}
	LEAQ(limb(x, 1), x.Base)
	LEAQ(limb(z, 2), z.Base)
	LEAQ(Mem{Base: RCX, Disp: -1}, RCX)
	branch.IfCountIsZero("done")
	JMP(LabelRef("diagonal"))
	Label("done")
	RET()
}

func classicReduce() {
	function("classicReduce", "func(t, n *uint64, negInverse uint64, limbs int)",
		"adds a multiple of n to t so that the sum of its halves is t/R mod n.")
	t, n := pointer("t", R12), pointer("n", R13)
	limbs := Load(Param("limbs"), R11)
	negInverse := Load(Param("negInverse"), R14)
	eachRow("reduce", func(at func(Mem) Mem) {
		MOVQ(at(t), RDX)
		IMULQ(negInverse, RDX)
		LEAQ(at(t), sum.Base)
		MOVQ(n.Base, factor.Base)
		MOVQ(limbs, count)
		addRow("reduce")
		MOVQ(carry, at(t)) // The row's top limb is kept in the limb that the row made zero.
	})
	RET()
}
