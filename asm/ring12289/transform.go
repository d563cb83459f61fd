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
	qInverse    = 53249 // q·qInverse = 1 mod 2^16
	montgomeryR = 1 << 16 % q
	maxNoise    = 16
	maxUnpacked = 1<<14 - 1
)

// A domain is one scheme's transform; see ring12289.Domain.
type domain struct {
	name     string
	root     int64
	reversed bool
	divisor  int64
}

var domains = []domain{{"NewHope", 7, true, n}, {"LN16", 1945, false, 81 * n}}

type value = nttplan.Value

// montgomery is signed arithmetic mod q. Only 2.66·q fits in a lane.
type montgomery struct {
	w vec.Width
	q VecVirtual
}

func newMontgomery(w vec.Width) montgomery { return montgomery{w, w.Load(words(w, q))} }

func (montgomery) Limit() float64 { return math.MaxInt16 }

// Encode returns w·2^16 mod q, centred, and that times 1/q mod 2^16.
func (montgomery) Encode(w int64) []uint64 {
	scaled := nttplan.Power(w*montgomeryR, 1, q)
	return []uint64{uint64(uint16(scaled)), uint64(uint16(scaled * qInverse))}
}

func (m montgomery) Mul(v value, w []Op) value {
	low := m.w.Reg()
	VPMULLW(w[1], v.Reg, low)
	return m.divide(v, w[0], q/2, low)
}

// product returns a·b/2^16 mod q, for any b.
func (m montgomery) product(a value, b Op) value {
	low := m.w.Reg()
	VPMULLW(b, a.Reg, low)
	VPMULLW(words(m.w, qInverse), low, low)
	return m.divide(a, b, 1<<15, low)
}

// divide returns (a·b − low·q)/2^16, which is exact if low = a·b/q mod 2^16.
func (m montgomery) divide(a value, b Op, bBound float64, low VecVirtual) value {
	high := m.w.Reg()
	VPMULHW(b, a.Reg, high)
	VPMULHW(m.q, low, low)
	VPSUBW(low, high, high)
	return value{Reg: high, Bound: a.Bound*bBound/(1<<16) + q/2.0}
}

func (m montgomery) Add(a, b value) value {
	return value{Reg: m.w.Do(VPADDW, b.Reg, a.Reg), Bound: a.Bound + b.Bound}
}

func (m montgomery) Sub(a, b value) value {
	return value{Reg: m.w.Do(VPSUBW, b.Reg, a.Reg), Bound: a.Bound + b.Bound}
}

// Reduce subtracts round(3·v/2^15)·q. That quotient is rough, as 2^15/q is
// 2.67, but it takes one instruction.
func (m montgomery) Reduce(v value) value {
	r := m.w.Reg()
	VPMULHRSW(words(m.w, 3), v.Reg, r)
	VPMULLW(m.q, r, r)
	VPSUBW(r, v.Reg, r)
	bound := 0.0
	for x := -int(v.Bound); x <= int(v.Bound); x++ {
		bound = max(bound, math.Abs(float64(x-((3*x+1<<14)>>15)*q)))
	}
	return value{Reg: r, Bound: bound}
}

// canonical brings v into [0, q), in place. As unsigned numbers, the smaller of
// x and x + q is the one that is not negative.
func (m montgomery) canonical(v value) VecVirtual {
	if v.Bound >= 2*q {
		log.Fatalf("a bound of %v is too large for canonical", v.Bound)
	}
	other := m.w.Reg()
	if v.Bound < q {
		VPADDW(m.q, v.Reg, other)
	} else {
		VPADDW(words(m.w, 2*q), v.Reg, other)
		VPMINUW(other, v.Reg, v.Reg)
		VPSUBW(m.q, v.Reg, other)
	}
	VPMINUW(other, v.Reg, v.Reg)
	return v.Reg
}

func (d domain) transform(name string, m montgomery) nttplan.Transform {
	return nttplan.Transform{
		Name: name, Width: m.w, LaneSize: 2, Modulus: q, Root: d.root, Arithmetic: m, ReverseIn: d.reversed,
	}
}

func forward(w vec.Width, d domain) {
	name := "forward" + d.name + w.Suffix()
	loops.Kernel(name, "func(p *[1024]int16)", "is "+d.name+".Forward.")
	p := vec.Pointer("p")
	t := d.transform(name, newMontgomery(w))
	t.ReverseOut = d.reversed
	t.Load = func(at nttplan.Place) value { return value{Reg: w.Load(at.In(p, 2)), Bound: maxNoise} }
	t.Store = func(v value, at nttplan.Place) { w.Move(v.Reg, at.In(p, 2)) }
	t.Emit()
	loops.End()
}

func product(w vec.Width, d domain) {
	name := "product" + d.name + w.Suffix()
	loops.Kernel(name, "func(dst, a, s, e *[1024]int16)", "is "+d.name+".Product.")
	dst := vec.Pointer("dst")
	a := vec.Pointer("a")
	s := vec.Pointer("s")
	e := vec.Pointer("e")
	m := newMontgomery(w)
	t := d.transform(name, m)
	t.Inverse = true
	t.Load = func(at nttplan.Place) value {
		return m.product(value{Reg: w.Load(at.In(a, 2)), Bound: maxUnpacked}, at.In(s, 2))
	}
	// The last factor also makes up for the division by 2^16 in Load.
	scale := m.Encode(montgomeryR * nttplan.Power(d.divisor, -1, q))
	t.Store = func(v value, at nttplan.Place) {
		v = m.Mul(v, []Op{words(w, int(scale[0])), words(w, int(scale[1]))})
		VPADDW(at.In(e, 2), v.Reg, v.Reg)
		v.Bound += maxNoise
		w.Move(m.canonical(v), at.In(dst, 2))
	}
	t.Emit()
	loops.End()
}

func mulAdd(w vec.Width) {
	loops.Kernel("mulAdd"+w.Suffix(), "func(dst, a, s, e *[1024]int16, factors *[2]int16)",
		"sets dst to factors[0]·a∘s/2^32 + factors[1]·e/2^16 mod q. The factors are at most q/2 in size.")
	dst := vec.Pointer("dst")
	a := vec.Pointer("a")
	s := vec.Pointer("s")
	e := vec.Pointer("e")
	m := newMontgomery(w)
	var factors [2][]Op
	for i := range factors {
		factor, low := w.Reg(), w.Reg()
		VPBROADCASTW(vec.Pointer("factors").Offset(2*i), factor)
		VPMULLW(words(w, qInverse), factor, low)
		factors[i] = []Op{factor, low}
	}
	loops.Repeat("next", 2*n/int(w), func() {
		product := m.Mul(m.product(value{Reg: w.Load(a), Bound: maxUnpacked}, s), factors[0])
		noise := m.Mul(value{Reg: w.Load(e), Bound: 1 << 15}, factors[1])
		w.Move(m.canonical(m.Add(product, noise)), dst)
	}, loops.Over(dst, w), loops.Over(a, w), loops.Over(s, w), loops.Over(e, w))
	loops.End()
}
