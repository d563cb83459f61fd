package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/keyrace/keyrace/asm/internal/loops"
	"github.com/keyrace/keyrace/asm/internal/vec"
)

// sample emits the loop that keeps or drops a register of words at a time. It
// stops before a group of 16 that would start with 1008 entries filled.
func sample(w vec.Width, lanes bool) {
	name := "samplePlain" + w.Suffix()
	if lanes {
		name = "sampleLanes" + w.Suffix()
	}
	loops.Kernel(name, "func(p *[1024]int16, filled int, stream []byte, mask, limit uint16) (nowFilled, used int)",
		"appends each word&mask that is below limit to p, mod q. It takes whole registers of the stream.")
	p := vec.Pointer("p")
	filled := Load(Param("filled"), GP64())
	stream := Load(Param("stream").Base(), GP64())
	size := Load(Param("stream").Len(), GP64())
	mask, greatest := broadcast(w, "mask"), broadcast(w, "limit")
	VPSUBW(words(w, 1), greatest, greatest)
	twiceQ, onceQ := w.Load(words(w, 2*q)), w.Load(words(w, q))
	var shuffles Register
	if w == vec.Y {
		shuffles = GP64()
		LEAQ(keepShuffles(), shuffles)
	}
	used := GP64()
	XORQ(used, used)
	SUBQ(U8(w), size)

	Label("next")
	CMPQ(used, size)
	JG(LabelRef("done"))
	CMPQ(filled, U32(n-w/2))
	JGE(LabelRef("done"))
	x, other := w.Reg(), w.Reg()
	w.And(Mem{Base: stream, Index: used, Scale: 1}, mask, x)
	ADDQ(U8(w), used)
	if lanes {
		VPERMQ(U8(0b11_01_10_00), x, x)
	}
	reduce := func() { // from below 5q
		for _, multiple := range []Op{twiceQ, twiceQ, onceQ} {
			VPSUBW(multiple, x, other)
			VPMINUW(other, x, x)
		}
	}
	end := p.Idx(filled, 2)
	kept := GP64()
	if w == vec.Z {
		const lessOrEqual = 2
		keep := K()
		VPCMPUW(U8(lessOrEqual), greatest, x, keep)
		reduce()
		VPCOMPRESSW(x, keep, x)
		w.Move(x, end)
		KMOVD(keep, kept.As32())
		POPCNTL(kept.As32(), kept.As32())
		ADDQ(kept, filled)
	} else {
		VPMINUW(greatest, x, other)
		VPCMPEQW(x, other, other)
		VPACKSSWB(other, other, other)
		VPMOVMSKB(other, kept.As32())
		reduce()
		high := XMM()
		VEXTRACTI128(U8(1), x, high)
		for i, half := range []Op{x.AsX(), high} {
			// A half has 8 bits of the mask, at bit 0 or 16; its row starts at 16 times those.
			row := GP64()
			packed := XMM()
			RORXL(U8((16*i+28)%32), kept.As32(), row.As32())
			ANDL(U32(0xff0), row.As32())
			VPSHUFB(Mem{Base: shuffles, Index: row, Scale: 1}, half, packed)
			VMOVDQU(packed, end)
			POPCNTL(row.As32(), row.As32())
			ADDQ(row, filled)
		}
	}
	JMP(LabelRef("next"))

	Label("done")
	Store(filled, Return("nowFilled"))
	Store(used, Return("used"))
	loops.End()
}

// broadcast returns a register with the named 16-bit argument in every lane.
func broadcast(w vec.Width, name string) VecVirtual {
	word := GP32()
	r := w.Reg()
	Load(Param(name), word)
	if w == vec.Z {
		VPBROADCASTW(word, r)
	} else {
		VMOVD(word, r.AsX())
		VPBROADCASTW(r.AsX(), r)
	}
	return r
}

// keepShuffles has, for each mask of 8 words, the shuffle that moves them to the front.
func keepShuffles() Mem {
	table := make([]uint16, 256*8)
	for mask := range 256 {
		row := table[8*mask : 8*mask]
		for word := range uint16(8) {
			if (mask>>word)&1 == 1 {
				row = append(row, 2*word|(2*word+1)<<8)
			}
		}
	}
	return vec.Table("keepShuffles", table)
}
