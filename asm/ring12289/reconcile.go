package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/keyrace/keyrace/asm/internal/loops"
	"github.com/keyrace/keyrace/asm/internal/vec"
)

// The four entries of a group are a quarter of a polynomial apart, and so are
// their hints. These are the distances, in bytes.
const (
	entryStride = 2 * n / 4
	hintStride  = n / 4 / 4
)

func hint(w vec.Width) {
	loops.Kernel("hint"+w.Suffix(), "func(hint *[256]byte, v *[1024]int16, dither *[32]byte, step uint16)",
		"is Domain.Hint, where a set bit of dither adds step, 1 or −1, to 2·v.")
	out := vec.Pointer("hint")
	v := vec.Pointer("v")
	dither := vec.Pointer("dither")
	lanes := int(w) / 2
	step := broadcast(w, "step")
	loops.Repeat("next", n/4/lanes, func() {
		shift := bitMasks(w, dither)
		distance := w.Load(words(w, q-1))
		w.And(step, shift, shift)
		var u [4]VecVirtual
		for j := range u {
			y := w.Load(v.Offset(j * entryStride))
			nearest := w.Reg()
			VPADDW(y, y, y)
			VPADDW(shift, y, y)
			u[j] = quarters(w, y)
			VPAVGW(words(w, 0), u[j], nearest)
			VPMULLW(words(w, q), nearest, nearest)
			VPADDW(y, y, y)
			VPSUBW(nearest, y, y)
			VPABSW(y, y)
			VPSUBW(y, distance, distance)
		}
		far := distance // −1 where the sum has reached q, and u is to be rounded down
		VPSRAW(U8(15), distance, far)
		for _, x := range u {
			VPADDW(words(w, 1), x, x)
			VPADDW(far, x, x)
			VPSRLW(U8(1), x, x)
		}
		for _, x := range u[:3] {
			VPSUBW(u[3], x, x)
		}
		VPADDW(u[3], u[3], u[3])
		VPSUBW(far, u[3], u[3])
		for j, x := range u {
			storeBitPairs(w, x, out.Offset(j*hintStride))
		}
	}, loops.Over(out, lanes/4), loops.Over(v, w), loops.Over(dither, lanes/8))
	loops.End()
}

// quarters returns ⌊4y/q⌋ for y in [0, 2q), and 0 for y = −1.
//
// It reaches k at y = 3072k + 1 up to k = 4, and at 3072k + 2 from there on;
// ⌊5y/2^16⌋ goes from 0 to 1 between those.
func quarters(w vec.Width, y VecVirtual) VecVirtual {
	r := w.Reg()
	VPMULHW(words(w, 5), y, r)
	VPSUBW(r, y, r)
	VPSUBUSW(words(w, 1), r, r)
	VPMULHUW(words(w, 1<<26/3072+1), r, r)
	VPSRLW(U8(26-16), r, r)
	return r
}

// bitMasks returns a register whose 16-bit lane i is −(bit i of src).
func bitMasks(w vec.Width, src Mem) VecVirtual {
	r := w.Reg()
	if w == vec.Z {
		mask := K()
		KMOVD(src, mask)
		VPMOVM2W(mask, r)
		return r
	}
	bit := vec.Tabulate(w, "laneBits", func(i int) uint16 { return 1 << i })
	VPBROADCASTW(src, r)
	VPAND(bit, r, r)
	VPCMPEQW(bit, r, r)
	return r
}

// storeBitPairs stores the low two bits of each 16-bit lane, by making them the
// signs of its two bytes.
func storeBitPairs(w vec.Width, x VecVirtual, dst Mem) {
	w.And(words(w, 3), x, x)
	VPMULLW(words(w, 1<<7|1<<14), x, x)
	if w == vec.Z {
		mask := K()
		VPMOVB2M(x, mask)
		KMOVQ(mask, dst)
		return
	}
	mask := GP32()
	VPMOVMSKB(x, mask)
	MOVL(mask, dst)
}

// reconcile works on 32-bit lanes, since its distances reach 16q.
func reconcile(w vec.Width) {
	loops.Kernel("reconcile"+w.Suffix(), "func(key *[32]byte, v *[1024]int16, hint *[256]byte, limit *int32)",
		"is Domain.Reconcile, where a bit is 1 if its sum of distances is below limit.")
	key := vec.Pointer("key")
	v := vec.Pointer("v")
	hints := vec.Pointer("hint")
	lanes := int(w) / 4
	limit := w.Reg()
	VPBROADCASTD(vec.Pointer("limit"), limit)
	shifts := w.Load(vec.Tabulate(w, "pairShifts", func(i int) uint32 { return uint32(2 * i) }))
	// scaled returns factor times each hint of quarter j.
	scaled := func(j int, factor uint32) VecVirtual {
		c := w.Reg()
		if w == vec.Z {
			VPBROADCASTD(hints.Offset(j*hintStride), c)
		} else {
			VPBROADCASTW(hints.Offset(j*hintStride), c)
		}
		VPSRLVD(shifts, c, c)
		w.And(vec.Splat[uint32](w, 3), c, c)
		VPMADDWD(vec.Splat(w, factor), c, c)
		return c
	}
	loops.Repeat("next", n/4/lanes, func() {
		common := scaled(3, q)
		sum := w.Reg()
		for j := range 4 {
			t, other := w.Reg(), w.Reg()
			VPMOVZXWD(v.Offset(j*entryStride), t)
			VPSLLD(U8(3), t, t)
			VPSUBD(common, t, t)
			if j < 3 {
				VPSUBD(scaled(j, 2*q), t, t)
			}
			VPABSD(t, t)
			VPSUBD(vec.Splat[uint32](w, 8*q), t, other)
			VPABSD(other, other)
			VPMINSD(other, t, t)
			if j == 0 {
				VPSUBD(limit, t, sum)
			} else {
				VPADDD(t, sum, sum)
			}
		}
		w.StoreSigns32(sum, key)
	}, loops.Over(key, lanes/8), loops.Over(v, 2*lanes), loops.Over(hints, lanes/4))
	loops.End()
}
