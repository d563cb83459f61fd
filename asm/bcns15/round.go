package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/keyrace/keyrace/asm/internal/loops"
	"github.com/keyrace/keyrace/asm/internal/vec"
)

// fields returns a register whose 32-bit lane i has field i of src, of size bits,
// in its low bits. It reads no more of src than that takes.
func fields(w vec.Width, src Mem, size int) VecVirtual {
	r := w.Reg()
	lanes := int(w) / 4
	switch lanes * size {
	case 8:
		VPBROADCASTB(src, r)
	case 16:
		VPBROADCASTW(src, r)
	default:
		VPBROADCASTD(src, r)
	}
	name := "bitShifts"
	if size == 2 {
		name = "pairShifts"
	}
	VPSRLVD(vec.Tabulate(w, name, func(i int) uint32 { return uint32(size * i) }), r, r)
	return r
}

func round(w vec.Width) {
	loops.Kernel("round"+w.Suffix(), "func(key, hint *[128]byte, v *[4096]byte, dither *[256]byte)", "is roundGeneric.")
	key := vec.Pointer("key")
	hint := vec.Pointer("hint")
	v := vec.Pointer("v")
	dither := vec.Pointer("dither")
	lanes := int(w) / 4
	loops.Repeat("next", n/lanes, func() {
		x := w.Load(v)
		d := fields(w, dither, 2)
		other := w.Reg()
		VPADDD(vec.Splat[uint32](w, 1<<30), x, other)
		w.StoreSigns32(other, key)

		VPSRLD(U8(1), d, other)
		w.Xor(other, d, d)
		w.And(other, d, d)
		w.And(vec.Splat[uint32](w, 1), d, d) // d1 and not d0
		VPSUBD(d, x, x)
		VPSRLD(U8(31), x, other)
		VPADDD(other, x, x)
		VPADDD(x, x, x)
		w.StoreSigns32(x, hint)
	}, loops.Over(key, lanes/8), loops.Over(hint, lanes/8), loops.Over(v, w), loops.Over(dither, lanes/4))
	loops.End()
}

func reconcile(w vec.Width) {
	loops.Kernel("reconcile"+w.Suffix(), "func(key *[128]byte, w *[4096]byte, hint *[128]byte)", "is reconcileGeneric.")
	key := vec.Pointer("key")
	p := vec.Pointer("w")
	hint := vec.Pointer("hint")
	lanes := int(w) / 4
	loops.Repeat("next", n/lanes, func() {
		x := fields(w, hint, 1)
		VPSLLD(U8(31), x, x)
		VPSRLD(U8(1), x, x)
		VPADDD(p, x, x)
		VPADDD(vec.Splat[uint32](w, 1<<29), x, x)
		w.StoreSigns32(x, key)
	}, loops.Over(key, lanes/8), loops.Over(hint, lanes/8), loops.Over(p, w))
	loops.End()
}
