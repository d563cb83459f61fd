// Package nttplan emits negacyclic number-theoretic transforms of length 1024,
// for any register width and any arithmetic on the lanes.
//
// A transform has one layer of butterflies for each of the ten bits of an
// index. The low bits of an address pick a lane, and a butterfly needs its two
// entries in different registers, so shuffles move each such bit out of the
// lanes before its layer. The planner follows where every bit is, derives the
// twiddle of each lane from that, and follows a bound on every register, to
// reduce only where a sum could overflow.
package nttplan

import (
	"math/big"
	"math/bits"
	"slices"

	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/keyrace/keyrace/asm/internal/vec"
)

const (
	logN = 10
	n    = 1 << logN
	// groupBits of an index pick one of the registers that a pass holds at once.
	groupBits = 3
)

// A Value is a register with a bound on the size of every lane.
type Value struct {
	Reg   VecVirtual
	Bound float64
}

// Arithmetic is modular arithmetic on lanes. Its methods leave their arguments
// as they are.
type Arithmetic interface {
	// Encode returns the lane constants that Mul needs to multiply by w, which
	// is at most half the modulus in size.
	Encode(w int64) []uint64
	Mul(v Value, w []Op) Value
	Add(a, b Value) Value
	Sub(a, b Value) Value
	Reduce(v Value) Value
	// Limit is the greatest bound that a Value may have.
	Limit() float64
}

// A Place is where a register's entries lie in an array of 1024.
type Place struct {
	iteration Register
	offset    int
}

// In returns the place in the array at base, whose entries have size bytes.
func (p Place) In(base Mem, size int) Mem {
	return base.Idx(p.iteration, uint8(size)).Offset(p.offset * size)
}

// A Transform evaluates a polynomial x at the odd powers of Root, which has
// order 2048: y[i] = Σ x[j]·Root^((2·brv(i)+1)·j), where brv reverses ten bits.
type Transform struct {
	// Name starts the names of the tables.
	Name  string
	Width vec.Width
	// LaneSize is 2 or 8 bytes.
	LaneSize      int
	Modulus, Root int64
	Arithmetic    Arithmetic
	// Inverse goes from y to 1024·x.
	Inverse bool
	// ReverseIn and ReverseOut put the input and the output in bit-reversed
	// order. Only an inverse on 2-byte lanes can have ReverseIn alone, and none
	// can have ReverseOut alone.
	ReverseIn, ReverseOut bool
	// Load reads the input, and Store writes the output. Every load comes before
	// the first store.
	Load  func(at Place) Value
	Store func(v Value, at Place)

	// layout names the bit that is now at each bit of an address. A bit's name
	// is where it was in the input.
	layout  [logN]int
	scratch Mem
	bound   float64 // of what scratch holds
	passes  int
	layers  int
}

// Emit writes the transform into the current function, which needs a frame.
func (t *Transform) Emit() {
	for i := range t.layout {
		t.layout[i] = i
	}
	t.scratch = vec.Scratch(n * t.LaneSize)
	if t.ReverseIn != t.ReverseOut {
		t.planReversal()
	} else {
		t.planInPlace()
	}
}

// laneBits is how many bits of an address pick a lane, and blockBits how many
// of those stay within 16 bytes.
func (t *Transform) laneBits() int  { return bits.Len(uint(int(t.Width)/t.LaneSize)) - 1 }
func (t *Transform) blockBits() int { return bits.Len(uint(16/t.LaneSize)) - 1 }

// planInPlace returns every bit to where it started. One pass does the lanes
// and the three bits above them; each other pass does up to three more.
func (t *Transform) planInPlace() {
	lanes, block := t.laneBits(), t.blockBits()
	rising := t.Inverse != t.ReverseIn
	ordered := func(from, to int) []int {
		if rising {
			return span(from, to)
		}
		return reversed(span(from, to))
	}
	steps := []func(*pass){func(p *pass) {
		p.zip(reversed(span(lanes, lanes+block))...)
		p.layer(ordered(0, block)...)
		p.zip(reversed(span(0, block))...)
	}}
	for bit := block; bit < lanes; bit++ {
		steps = append(steps, func(p *pass) {
			p.swap(lanes, bit)
			p.layer(bit)
			p.swap(bit, lanes)
		})
	}
	steps = append(steps, func(p *pass) { p.layer(ordered(lanes, lanes+groupBits)...) })
	passes := []func(){func() { t.pass(span(lanes, lanes+groupBits), steps...) }}
	for from := lanes + groupBits; from < logN; from += groupBits {
		to := min(from+groupBits, logN)
		passes = append(passes, func() {
			t.pass(span(to-groupBits, to), func(p *pass) { p.layer(ordered(from, to)...) })
		})
	}
	if !rising {
		slices.Reverse(steps)
		slices.Reverse(passes)
	}
	for _, emit := range passes {
		emit()
	}
}

// planReversal goes down from the top bit. The high bits, once done, take the
// places of the lane bits, in reverse: so the bit reversal needs no shuffle of
// its own, and saves those that would bring the lane bits back.
func (t *Transform) planReversal() {
	lanes, block := t.laneBits(), t.blockBits()
	t.pass([]int{7, 8, 9}, func(p *pass) { p.layer(9, 8, 7) })
	t.pass(span(lanes, lanes+groupBits), func(p *pass) {
		p.layer(reversed(span(lanes, 7))...)
		for bit := lanes - 1; bit >= block; bit-- {
			p.swap(logN-1-bit, bit)
			p.layer(bit)
		}
	})
	t.pass([]int{7, 8, 9}, func(p *pass) {
		p.zip(7, 8, 9)
		p.layer(2, 1, 0)
	})
}

// twiddle returns the factor, centred, of the butterfly on the given bit that
// takes the entry which started at index.
func (t *Transform) twiddle(bit, index int) int64 {
	if t.ReverseIn {
		bit, index = logN-1-bit, reverse(index)
	}
	exponent := reverse((n + index) >> (bit + 1))
	if t.Inverse {
		exponent = 2*n - exponent
	}
	return Power(t.Root, int64(exponent), t.Modulus)
}

// Power returns base^exponent mod modulus, centred. The exponent may be negative.
func Power(base, exponent, modulus int64) int64 {
	w := new(big.Int).Exp(big.NewInt(base), big.NewInt(exponent), big.NewInt(modulus)).Int64()
	if w > modulus/2 {
		return w - modulus
	}
	return w
}

func reverse(index int) int { return int(bits.Reverse16(uint16(index)) >> (16 - logN)) }

func span(from, to int) []int {
	var s []int
	for i := from; i < to; i++ {
		s = append(s, i)
	}
	return s
}

func reversed(s []int) []int {
	slices.Reverse(s)
	return s
}

// spread moves bit i of x to bit to[i].
func spread(x int, to []int) int {
	y := 0
	for i, bit := range to {
		y |= x >> i & 1 << bit
	}
	return y
}
