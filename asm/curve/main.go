// Command curve generates the constant-time table look-up of internal/crypto/arith/curve.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/keyrace/keyrace/asm/internal/emit"
)

//go:generate go run .

func main() {
	TEXT("lookupAVX2", NOSPLIT, "func(dst, table *byte, count, stride, second, index uint64)")
	Pragma("noescape")
	Doc("lookupAVX2 reads all count > 0 entries of a table, stride bytes apart. It",
		"copies to dst the 32 bytes at offsets 0 and second of the entry number index,",
		"counted from 1, or zeros if there is none.")
	table := Load(Param("table"), GP64())
	count := Load(Param("count"), GP64())
	stride := Load(Param("stride"), GP64())
	second := Load(Param("second"), GP64())
	halves := func(base Register) [2]Mem { return [2]Mem{{Base: base}, {Base: base, Index: second, Scale: 1}} }

	remaining, minusOne, zero := YMM(), YMM(), YMM()
	VMOVQ(Load(Param("index"), GP64()), remaining.AsX())
	VPBROADCASTQ(remaining.AsX(), remaining)
	VPCMPEQQ(minusOne, minusOne, minusOne)
	found := [2]VecVirtual{YMM(), YMM()}
	for _, v := range []VecVirtual{zero, found[0], found[1]} {
		VPXOR(v, v, v)
	}

	Label("entry")
	mask := YMM()
	VPADDQ(minusOne, remaining, remaining)
	VPCMPEQQ(zero, remaining, mask)
	for i, half := range halves(table) {
		masked := YMM()
		VPAND(half, mask, masked)
		VPOR(masked, found[i], found[i])
	}
	ADDQ(stride, table)
	DECQ(count)
	JNZ(LabelRef("entry"))

	for i, half := range halves(Load(Param("dst"), GP64())) {
		VMOVDQU(found[i], half)
	}
	VZEROUPPER()
	RET()
	emit.AMD64("internal/crypto/arith/curve", "lookup")
}
