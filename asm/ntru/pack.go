package main

import (
	"fmt"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"

	"github.com/keyrace/keyrace/asm/internal/vec"
)

// In both directions, each 128 bits hold eight coefficients, which pack into as
// many bytes as one has bits.

const none = 0x80 // a shuffle's index for a zero byte

// repeated returns a register with the 16 bytes of pattern in each 128 bits.
func repeated[T vec.Element](w vec.Width, name string, bits int, pattern []T) Op {
	return w.Load(vec.Table(fmt.Sprint(name, bits), slices.Repeat(pattern, int(vec.Z/vec.X))))
}

// shuffle returns the indices that move count bytes from one place to another.
func shuffle(from, to, count int) []uint8 {
	indices := slices.Repeat([]uint8{none}, 16)
	for i := range count {
		indices[to+i] = uint8(from + i)
	}
	return indices
}

func pack(w vec.Width, bits int) {
	begin(w, fmt.Sprint("pack", bits), "dst *byte, src *uint16", "equals packBits, and writes up to 16 zeros after its last vector.")
	dst, src := vec.Pointer("dst"), vec.Pointer("src")
	mask := w.Load(vec.Splat(w, uint16(1<<bits-1)))
	pairUp := w.Load(vec.Splat(w, uint32(1<<bits<<16|1)))
	firstPair := w.Load(vec.Splat(w, uint64(1<<(2*bits)-1)))
	// The second four start in the byte where the first four end.
	half := 4 * bits
	first := repeated(w, "firstFour", bits, shuffle(0, 0, (half+7)/8))
	second := repeated(w, "secondFour", bits, shuffle(8, half/8, bits-half/8))
	eachVector(w, func() {
		x, y := w.Reg(), w.Reg()
		w.And(src, mask, x)
		VPMADDWD(pairUp, x, x)
		VPSRLQ(U8(32), x, y)
		VPSLLQ(U8(2*bits), y, y)
		w.And(firstPair, x, x)
		w.Or(y, x, x)
		VPSLLQ(U8(half%8), x, y)
		VPSHUFB(first, x, x)
		VPSHUFB(second, y, y)
		w.Or(y, x, x)
		VMOVDQU(x.AsX(), dst)
		for part := 1; part < int(w/vec.X); part++ {
			if w == vec.Y {
				VEXTRACTI128(U8(part), x, dst.Offset(part*bits))
			} else {
				VEXTRACTI32X4(U8(part), x, dst.Offset(part*bits))
			}
		}
		ADDQ(U8(w), src.Base)
		ADDQ(U8(int(w/vec.X)*bits), dst.Base)
	})
}

func addUnpacked(w vec.Width, bits int) {
	begin(w, fmt.Sprint("addUnpacked", bits), "dst *uint16, src *byte", "equals addUnpackedBits, and reads up to 16 bytes after its last vector.")
	dst, src := vec.Pointer("dst"), vec.Pointer("src")
	// A coefficient starts at bit s of some byte and may reach two bytes on.
	// Times 2^(8−s), the next two bytes are in place, and the first is 8 bits high.
	var firstByte, nextBytes []uint8
	var factors []uint16
	for i := range 8 {
		at := uint8(i * bits / 8)
		firstByte = append(firstByte, at, none)
		nextBytes = append(nextBytes, at+1, at+2)
		factors = append(factors, 1<<(8-i*bits%8))
	}
	first := repeated(w, "firstByte", bits, firstByte)
	next := repeated(w, "nextBytes", bits, nextBytes)
	factor := repeated(w, "factors", bits, factors)
	mask := w.Load(vec.Splat(w, uint16(1<<bits-1)))
	eachVector(w, func() {
		x, y := w.Reg(), w.Reg()
		VMOVDQU(src, x.AsX())
		for part := 1; part < int(w/vec.X); part++ {
			if w == vec.Y {
				VINSERTI128(U8(part), src.Offset(part*bits), x, x)
			} else {
				VINSERTI32X4(U8(part), src.Offset(part*bits), x, x)
			}
		}
		VPSHUFB(next, x, y)
		VPSHUFB(first, x, x)
		VPMULLW(factor, y, y)
		VPMULLW(factor, x, x)
		VPSRLW(U8(8), x, x)
		w.Or(y, x, x)
		w.And(mask, x, x)
		VPADDW(dst, x, x)
		w.Move(x, dst)
		ADDQ(U8(w), dst.Base)
		ADDQ(U8(int(w/vec.X)*bits), src.Base)
	})
}
