package main

import (
	"log"
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/keyrace/keyrace/asm/internal/loops"
	"github.com/keyrace/keyrace/asm/internal/nttplan"
	"github.com/keyrace/keyrace/asm/internal/vec"
)

const (
	// The two least primes above 2^24 that are 1 mod 2n. A product over the integers
	// is at most 0.41·low·high in size, and a 32-bit lane has room for 127·high.
	lowPrime  = 16801793
	highPrime = 16807937
	root      = 73952815177033 // of order 2n mod each

	// nttBound is the most that a residue of a transform can be in magnitude.
	nttBound = 14 * highPrime
)

type value = nttplan.Value

// residues is signed arithmetic mod lowPrime·highPrime. A 64-bit lane holds a
// number's residue mod each, in its low and its high half.
type residues struct {
	w         vec.Width
	primes    VecVirtual
	lowHalves Op // a mask, at width Z
}

func halves(low, high int64) uint64 { return uint64(uint32(low)) | uint64(high)<<32 }

// lanes returns a memory operand with x in every 64-bit lane.
func lanes(w vec.Width, x int64) Mem { return vec.Splat(w, x) }

func inverseMod32(prime int64) int64 { return nttplan.Power(prime, -1, 1<<32) }

func newResidues(w vec.Width) residues {
	r := residues{w: w, primes: w.Load(vec.Splat(w, halves(lowPrime, highPrime)))}
	if w == vec.Z {
		bits := GP32()
		r.lowHalves = K()
		MOVL(U32(0x5555), bits)
		KMOVW(bits, r.lowHalves)
	}
	return r
}

func (residues) Limit() float64 { return math.MaxInt32 }

// Encode returns w's centred residues, and each of those times 2^32 over its prime.
func (residues) Encode(w int64) []uint64 {
	low := nttplan.Power(w, 1, lowPrime)
	high := nttplan.Power(w, 1, highPrime)
	return []uint64{halves(low, high), halves((low<<32)/lowPrime, (high<<32)/highPrime)}
}

// Mul is Shoup's multiplication. Its quotient loses up to 1 by rounding down, and
// is off by up to |v|/2^32 through the constant.
func (r residues) Mul(v value, w []Op) value {
	low := r.w.Reg()
	high := r.highHalves(v.Reg)
	product := r.w.Reg()
	VPMULDQ(w[1], v.Reg, low)
	VPMULDQ(r.highHalves(w[1]), high, high)
	quotient := r.join(low, high)
	VPMULLD(w[0], v.Reg, product)
	VPMULLD(r.primes, quotient, quotient)
	VPSUBD(quotient, product, product)
	return value{Reg: product, Bound: highPrime * (1 + v.Bound/(1<<32))}
}

func (r residues) times(v value, factor int64) value {
	w := r.Encode(factor)
	return r.Mul(v, []Op{vec.Splat(r.w, w[0]), vec.Splat(r.w, w[1])})
}

func (r residues) Reduce(v value) value { return r.times(v, 1) }

// highHalves returns x with the high half of each lane in its low half too.
func (r residues) highHalves(x Op) VecVirtual { return r.w.Do(VMOVSHDUP, x) }

// join returns the high halves of low and high as one register. It overwrites both.
func (r residues) join(low, high VecVirtual) VecVirtual {
	if r.w == vec.Z {
		VMOVSHDUP(low, r.lowHalves, high)
	} else {
		VMOVSHDUP(low, low)
		VPBLENDD(U8(0x55), low, high, high)
	}
	return high
}

// montgomery returns a·b/2^32 mod prime, from low halves, in the high halves. It is
// at most prime/2 + |a·b|/2^32 in size.
func (r residues) montgomery(a VecVirtual, b Op, prime int64) VecVirtual {
	product, multiple := r.w.Reg(), r.w.Reg()
	VPMULDQ(b, a, product)
	VPMULDQ(lanes(r.w, inverseMod32(prime)), product, multiple)
	VPMULDQ(lanes(r.w, prime), multiple, multiple)
	VPSUBQ(multiple, product, product)
	return product
}

func (r residues) Add(a, b value) value {
	return value{Reg: r.w.Do(VPADDD, b.Reg, a.Reg), Bound: a.Bound + b.Bound}
}

func (r residues) Sub(a, b value) value {
	return value{Reg: r.w.Do(VPSUBD, b.Reg, a.Reg), Bound: a.Bound + b.Bound}
}

func (r residues) plan(name string) nttplan.Transform {
	return nttplan.Transform{
		Name: name, Width: r.w, LaneSize: 8, Modulus: lowPrime * highPrime, Root: root, Arithmetic: r,
	}
}

func transform(w vec.Width) {
	loops.Kernel("transform"+w.Suffix(), "func(dst *[1024]uint64, p *[4096]byte)",
		"sets dst to the transform of 2^11·p. In a product of two, that makes up for a factor of 1024/2^32.")
	dst, p := vec.Pointer("dst"), vec.Pointer("p")
	r := newResidues(w)
	t := r.plan("forward")
	t.Load = func(at nttplan.Place) value {
		// A coefficient from 2^31 up stands for itself less q: its signed value, plus 1.
		x, top := w.Reg(), w.Reg()
		VPMOVZXDQ(at.In(p, 4), x)
		VMOVSLDUP(x, x)
		VPSRLD(U8(31), x, top)
		VPADDD(top, x, x)
		return r.times(value{Reg: x, Bound: 1 << 31}, 1<<11)
	}
	t.Store = func(v value, at nttplan.Place) {
		if v.Bound > nttBound {
			log.Fatalf("a transform reaches %v times the prime", v.Bound/highPrime)
		}
		w.Move(v.Reg, at.In(dst, 8))
	}
	t.Emit()
	loops.End()
}

func product(w vec.Width) {
	loops.Kernel("product"+w.Suffix(), "func(dst *[4096]byte, a, s *[1024]uint64, e *[4096]byte)",
		"is productGeneric, on its own form of nttPoly.")
	dst := vec.Pointer("dst")
	a := vec.Pointer("a")
	s := vec.Pointer("s")
	e := vec.Pointer("e")
	r := newResidues(w)
	t := r.plan("inverse")
	t.Inverse = true
	t.Load = func(at nttplan.Place) value {
		x, y := w.Load(at.In(a, 8)), w.Load(at.In(s, 8))
		high := r.montgomery(r.highHalves(x), r.highHalves(y), highPrime)
		return value{Reg: r.join(r.montgomery(x, y, lowPrime), high), Bound: highPrime/2 + 1 + (nttBound * nttBound >> 32)}
	}
	t.Store = func(v value, at nttplan.Place) {
		x := r.integer(v)
		noise := w.Reg()
		VPMOVZXDQ(at.In(e, 4), noise)
		VPADDQ(noise, x, x)
		storeModQ(w, x, at.In(dst, 4))
	}
	t.Emit()
	loops.End()
}

// integer returns the number that has v's residues, if it is below 0.41·low·high in
// size. By Garner's formula, it is the low residue plus t·lowPrime, where t is the
// difference of the residues over lowPrime, mod highPrime and centred.
func (r residues) integer(v value) VecVirtual {
	// t comes out below (1/2 + v.Bound/2^32)·highPrime in size. Under 0.58 of that prime,
	// it can be no other number with the same residue.
	if v.Bound > 0.08*(1<<32) {
		v = r.Reduce(v)
	}
	difference := r.highHalves(v.Reg)
	x := r.w.Reg()
	VPSUBD(v.Reg, difference, difference)
	factor := nttplan.Power(nttplan.Power(lowPrime, -1, highPrime)<<32, 1, highPrime)
	t := r.highHalves(r.montgomery(difference, lanes(r.w, factor), highPrime))
	VPMULDQ(lanes(r.w, lowPrime), t, t)
	VPMULDQ(lanes(r.w, 1), v.Reg, x)
	VPADDQ(t, x, x)
	return x
}

// storeModQ stores each 64-bit lane, below 2^48 in size, as 32 bits in [0, q).
func storeModQ(w vec.Width, x VecVirtual, dst Mem) {
	// With 1 added, folding the high half into the low twice gives a number in [1, q].
	other := w.Reg()
	VPADDQ(lanes(w, (q<<17)+1), x, x)
	VPSRLQ(U8(32), x, other)
	w.And(lanes(w, q), x, x)
	VPADDQ(other, x, x)
	VPSRLQ(U8(32), x, other)
	VPADDQ(other, x, x)
	VPSUBQ(lanes(w, 1), x, x)
	if w == vec.Z {
		VPMOVQD(x, dst)
		return
	}
	VEXTRACTI128(U8(1), x, other.AsX())
	VSHUFPS(U8(0b10_00_10_00), other.AsX(), x.AsX(), x.AsX())
	VMOVDQU(x.AsX(), dst)
}
