// Command bigmod generates the Montgomery products of internal/crypto/arith/bigmod.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"

	"github.com/keyrace/keyrace/asm/internal/digits"
	"github.com/keyrace/keyrace/asm/internal/emit"
	"github.com/keyrace/keyrace/asm/internal/vec"
)

//go:generate go run .

func main() {
	montgomeryADX(4, 4)
	montgomeryADX(8, 32)
	montgomeryAVX2()
	for _, vectors := range []int{2, 3, 4, 5, 6, 8, 10, 12, 15, 20} {
		montgomeryIFMA(vectors)
	}
	lookup()
	emit.AMD64("internal/crypto/arith/bigmod", "kernels")
}

func montgomeryAVX2() {
	TEXT("montgomeryAVX2", 0, "func("+digits.Arguments+", size, span int)")
	Doc("montgomeryAVX2 sets z to xy/R mod n, in short digits. See [ShortDigits].")
	Pragma("noescape")
	digits.Kernel{
		Lanes:      digits.Integers{},
		Size:       digits.Variable("size"),
		Span:       digits.Variable("span"),
		MaxVectors: 76, // 8192 + 3 bits, in digits of 27
	}.Emit()
}

func lookup() {
	TEXT("lookupAVX2", NOSPLIT, "func(z, table *uint64, words, entries, index int)")
	Doc("lookupAVX2 equals lookupGeneric, where words is a multiple of 4.")
	Pragma("noescape")
	z, table := vec.Pointer("z"), vec.Pointer("table")
	stride := Load(Param("words"), GP64())
	entries := Load(Param("entries"), GP64())
	SHLQ(U8(3), stride)
	left := GP64()
	MOVQ(stride, left)
	index, minusOne := YMM(), YMM()
	VMOVQ(Load(Param("index"), GP64()), index.AsX())
	VPBROADCASTQ(index.AsX(), index)
	VPCMPEQQ(index, index, minusOne)

	// Each sweep over the entries gathers as many vectors as are left, up to 8.
	for _, sweep := range []struct {
		name    string
		vectors int
	}{{"eight", 8}, {"four", 4}, {"two", 2}, {"one", 1}} {
		bytes := U32(32 * sweep.vectors)
		Label(sweep.name)
		CMPQ(left, bytes)
		JLT(LabelRef(sweep.name + "Done"))
		found := vec.Y.Regs(sweep.vectors)
		position, mask, part := YMM(), YMM(), YMM()
		for _, r := range append(found, position) {
			VPXOR(index, index, r)
		}
		entry, count := GP64(), GP64()
		MOVQ(table.Base, entry)
		MOVQ(entries, count)
		Label(sweep.name + "Entry")
		VPCMPEQQ(index, position, mask)
		VPSUBQ(minusOne, position, position)
		for i, r := range found {
			VPAND(Mem{Base: entry, Disp: 32 * i}, mask, part)
			VPOR(part, r, r)
		}
		ADDQ(stride, entry)
		DECQ(count)
		JNZ(LabelRef(sweep.name + "Entry"))
		for i, r := range found {
			VMOVDQU(r, z.Offset(32*i))
		}
		ADDQ(bytes, z.Base)
		ADDQ(bytes, table.Base)
		SUBQ(bytes, left)
		JMP(LabelRef(sweep.name))
		Label(sweep.name + "Done")
	}
	VZEROUPPER()
	RET()
}
