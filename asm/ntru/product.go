package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/keyrace/keyrace/asm/internal/vec"
)

// eachStretch holds one stretch of dst after another in registers while body adds
// to it, so that a term of the product costs a load and no store. body gets the
// stretch's place in src, and a label for its loop.
//
// The stretches have 12 vectors, and the last as few as will do.
func eachStretch(w vec.Width, body func(sums []VecVirtual, src Mem, label string)) {
	dst, src := vec.Pointer("dst"), vec.Pointer("src")
	left := Load(Param("n"), GP64())
	sizes := []int{12, 8, 4, 2, 0}
	for i, size := range sizes[:len(sizes)-1] {
		this := fmt.Sprint("stretch", size)
		next := fmt.Sprint("stretch", sizes[i+1])
		Label(this)
		CMPQ(left, U32(sizes[i+1]*lanes(w)))
		JLE(LabelRef(next))
		sums := w.Regs(size)
		for j, sum := range sums {
			w.Move(dst.Offset(j*int(w)), sum)
		}
		body(sums, src, fmt.Sprint("term", size))
		for j, sum := range sums {
			w.Move(sum, dst.Offset(j*int(w)))
		}
		ADDQ(U32(size*int(w)), dst.Base)
		ADDQ(U32(size*int(w)), src.Base)
		SUBQ(U32(size*lanes(w)), left)
		JMP(LabelRef(this))
	}
	Label("stretch0")
	VZEROUPPER()
	RET()
}

func addSparse(w vec.Width) {
	begin(w, "addSparse", "dst, src, positions *uint16, weight int",
		"equals addSparseGeneric, with src at the second copy.")
	weight := Load(Param("weight"), GP64())
	plus := vec.Pointer("positions")
	minus := Mem{Base: GP64()}
	LEAQ(plus.Idx(weight, 2), minus.Base)
	eachStretch(w, func(sums []VecVirtual, src Mem, label string) {
		i := GP64()
		MOVQ(weight, i)
		apply := func(positions Mem, op func(...Op)) {
			rotated := Mem{Base: GP64()}
			MOVWQZX(positions.Idx(i, 2).Offset(-2), rotated.Base)
			NEGQ(rotated.Base)
			LEAQ(src.Idx(rotated.Base, 2), rotated.Base)
			for j, sum := range sums {
				op(rotated.Offset(j*int(w)), sum, sum)
			}
		}
		Label(label)
		apply(plus, VPADDW)
		apply(minus, VPSUBW)
		DECQ(i)
		JNZ(LabelRef(label))
	})
}

func addDense(w vec.Width) {
	begin(w, "addDense", "dst, src, a *uint16", "equals addDenseGeneric, with src at the second copy.")
	a := vec.Pointer("a")
	n := Load(Param("n"), GP64())
	eachStretch(w, func(sums []VecVirtual, src Mem, label string) {
		i := GP64()
		rotated := Mem{Base: GP64()}
		factor := w.Reg()
		XORQ(i, i)
		MOVQ(src.Base, rotated.Base)
		Label(label)
		VPBROADCASTW(a.Idx(i, 2), factor)
		for j, sum := range sums {
			term := w.Reg()
			VPMULLW(rotated.Offset(j*int(w)), factor, term)
			VPADDW(term, sum, sum)
		}
		SUBQ(U8(2), rotated.Base)
		INCQ(i)
		CMPQ(i, n)
		JB(LabelRef(label))
	})
}
