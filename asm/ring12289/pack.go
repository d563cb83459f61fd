package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"

	"github.com/keyrace/keyrace/asm/internal/loops"
	"github.com/keyrace/keyrace/asm/internal/vec"
)

// zeroByte is the index for which VPSHUFB gives zero.
const zeroByte = 0x80

// packedSize is the number of bytes that one register's entries take on the wire.
func packedSize(w vec.Width) int { return int(w) / 8 * 7 }

// packedMask returns a mask of the packedSize low bytes of a Z register.
func packedMask() Op { return vec.Mask(1<<packedSize(vec.Z) - 1) }

func pack(w vec.Width) {
	loops.Kernel("pack"+w.Suffix(), "func(dst *[1792]byte, p *[1024]int16)", "is Pack.")
	dst, p := vec.Pointer("dst"), vec.Pointer("p")
	walks := []loops.Walk{loops.Over(dst, packedSize(w)), loops.Over(p, w)}
	// joined has four entries in the low 7 bytes of each 8.
	joined := func() Op {
		low := w.Load(p)
		high := w.Reg()
		VPMADDWD(vec.Splat[uint32](w, 1|1<<14<<16), low, low)
		VPSRLQ(U8(32), low, high)
		VPSLLQ(U8(28), high, high)
		w.And(vec.Splat[uint64](w, 1<<28-1), low, low)
		w.Or(high, low, low)
		return low
	}
	if w == vec.Z {
		mask := packedMask()
		order := w.Load(vec.Tabulate(w, "dropEighths", func(i int) uint8 { return uint8(i + i/7) }))
		loops.Repeat("next", 2*n/int(w), func() {
			bytes := w.Reg()
			VPERMB(joined(), order, bytes)
			VMOVDQU8(bytes, mask, dst)
		}, walks...)
		loops.End()
		return
	}
	order := w.Load(vec.Tabulate(w, "dropEighths", func(i int) uint8 { return uint8(i%16 + i%16/7) }))
	// Each half has 14 bytes, and what is stored next overwrites the other two.
	store := func(high Op) {
		bytes := w.Reg()
		VPSHUFB(order, joined(), bytes)
		VMOVDQU(bytes.AsX(), dst)
		VEXTRACTI128(U8(1), bytes, high)
	}
	loops.Repeat("next", 2*n/int(w)-1, func() { store(dst.Offset(14)) }, walks...)
	last := XMM()
	store(last)
	VMOVQ(last, dst.Offset(14))
	VPSRLDQ(U8(6), last, last)
	VMOVQ(last, dst.Offset(20))
	loops.End()
}

func unpack(w vec.Width) {
	loops.Kernel("unpack"+w.Suffix(), "func(p *[1024]int16, src *[1792]byte)", "is Unpack.")
	p, src := vec.Pointer("p"), vec.Pointer("src")
	var mask Op
	if w == vec.Z {
		mask = packedMask()
	}
	loops.Repeat("next", 2*n/int(w), func() {
		x, other := w.Reg(), w.Reg()
		if w == vec.Z {
			VMOVDQU8_Z(src, mask, x)
			w.Move(vec.Tabulate(w, "addEighths", func(i int) uint8 { return uint8(i - i/8) }), other)
			VPERMB(x, other, x)
			w.Move(vec.Tabulate(w, "fieldStarts", func(i int) uint8 { return uint8(i%8/2*14 + i%2*8) }), other)
			VPMULTISHIFTQB(x, other, x)
		} else {
			// The high half starts two bytes early, so as not to read past the end.
			VMOVDQU(src, x.AsX())
			VINSERTI128(U8(1), src.Offset(12), x, x)
			VPSHUFB(vec.Tabulate(w, "addEighths", func(i int) uint8 {
				if i%8 == 7 {
					return zeroByte
				}
				return uint8(i%16 - i%16/8 + i/16*2)
			}), x, x)
			VPSLLQ(U8(32-28), x, other)
			VPBLENDD(U8(0xaa), other, x, x)
			VPSLLD(U8(16-14), x, other)
			VPBLENDW(U8(0xaa), other, x, x)
		}
		w.And(words(w, maxUnpacked), x, x)
		w.Move(x, p)
	}, loops.Over(p, w), loops.Over(src, packedSize(w)))
	loops.End()
}
