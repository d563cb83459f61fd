//go:build !purego

package mulmethod

import (
	"math/bits"

	"github.com/keyrace/keyrace/internal/crypto/arith/bigmod"
	"github.com/keyrace/keyrace/internal/crypto/cpu"
)

// baseLimbs is the length up to which Comba's method is used, and not Karatsuba's.
const baseLimbs = 16

// kcm is the Karatsuba-Comba-Montgomery method. In its comments, x₀ and x₁ are the
// low and high halves of x.
type kcm struct {
	integer
	base         combaKernels
	wholeInverse []uint64 // -1/n mod R
	quotient     []uint64 // product·wholeInverse mod R
	multiple     []uint64 // quotient·n
	zero         []uint64
	scratch      []uint64
}

func newKCM(n bigmod.Nat) bigmod.Multiplier {
	size := len(n)
	isPowerOfTwo := size&(size-1) == 0
	if !cpu.ADX || size < 4 || !isPowerOfTwo {
		return nil
	}
	return &kcm{
		integer:      newInteger(n),
		base:         combaByLimbs[min(size, baseLimbs)],
		wholeInverse: bigmod.NegInverse(n, size),
		quotient:     make([]uint64, size),
		multiple:     make([]uint64, 2*size),
		zero:         make([]uint64, size),
		scratch:      make([]uint64, 4*size),
	}
}

func (m *kcm) Mul(z, x, y []uint64) {
	size := len(z)
	m.multiply(m.product, x, y, m.scratch)
	m.multiplyLow(m.quotient, m.product[:size], m.wholeInverse, m.scratch)
	// The low half of quotient·n is minus that of the product, so the two sum to
	// R, unless both are zero.
	lowCarry := sub(m.multiple[:size], m.zero, m.product[:size])
	m.multiplyKnowingLow(m.multiple, m.quotient, m.n, m.scratch)
	carry := add(z, m.product[size:], m.multiple[size:])
	carry += propagate(z, lowCarry)
	m.finish(z, carry)
}

// propagate adds a small number to z and returns the carry.
func propagate(z []uint64, carry uint64) uint64 {
	for i := 0; carry != 0 && i < len(z); i++ {
		z[i], carry = bits.Add64(z[i], carry, 0)
	}
	return carry
}

// difference sets z to |x₀-x₁|, and reports whether x₀-x₁ is negative.
func difference(z, x []uint64) (negative bool) {
	low, high := x[:len(z)], x[len(z):]
	i := len(z) - 1
	for i > 0 && low[i] == high[i] {
		i--
	}
	negative = low[i] < high[i]
	if negative {
		low, high = high, low
	}
	sub(z, low, high)
	return negative
}

// cross sets z to |(x₀-x₁)(y₀-y₁)|, and reports whether the product is
// negative.
func (m *kcm) cross(z, x, y, scratch []uint64) (negative bool) {
	half := len(x) / 2
	dx, dy := scratch[:half], scratch[half:2*half]
	xNegative := difference(dx, x)
	if &x[0] == &y[0] {
		dy = dx // The product is a square, and the same pointer selects the squaring code.
	} else {
		yNegative := difference(dy, y)
		negative = xNegative != yNegative
	}
	m.multiply(z, dx, dy, scratch[2*half:])
	return negative
}

// combine completes a product z whose halves hold x₀y₀ and x₁y₁, by adding
// x₀y₀ + x₁y₁ - (x₀-x₁)(y₀-y₁) in the middle. It overwrites cross.
func combine(z, cross []uint64, negative bool) {
	size := len(cross)
	var carry uint64
	if negative {
		carry = add(cross, z[:size], cross)
	} else {
		carry = -sub(cross, z[:size], cross)
	}
	carry += add(cross, cross, z[size:])
	middle := z[size/2:][:size]
	carry += add(middle, middle, cross)
	propagate(z[size/2+size:], carry)
}

// multiply sets z to xy, with three products of half the size.
func (m *kcm) multiply(z, x, y, scratch []uint64) {
	size, half := len(x), len(x)/2
	if size <= baseLimbs {
		m.base.product(&z[0], &x[0], &y[0])
		return
	}
	cross, scratch := scratch[:size], scratch[size:]
	negative := m.cross(cross, x, y, scratch)
	m.multiply(z[:size], x[:half], y[:half], scratch)
	m.multiply(z[size:], x[half:], y[half:], scratch)
	combine(z, cross, negative)
}

// multiplyLow sets z to the low half of xy, with one product of half the size
// and two low halves.
func (m *kcm) multiplyLow(z, x, y, scratch []uint64) {
	half := len(x) / 2
	if len(x) <= baseLimbs {
		m.base.low(&z[0], &x[0], &y[0])
		return
	}
	m.multiply(z, x[:half], y[:half], scratch)
	part, scratch := scratch[:half], scratch[half:]
	m.multiplyLow(part, x[:half], y[half:], scratch)
	add(z[half:], z[half:], part)
	m.multiplyLow(part, x[half:], y[:half], scratch)
	add(z[half:], z[half:], part)
}

// multiplyKnowingLow sets z to xy, given its low half. That yields x₀y₀ without
// a product, which leaves two of half the size.
func (m *kcm) multiplyKnowingLow(z, x, y, scratch []uint64) {
	size, half := len(x), len(x)/2
	if size <= baseLimbs {
		m.base.product(&z[0], &x[0], &y[0])
		return
	}
	cross, scratch := scratch[:size], scratch[size:]
	negative := m.cross(cross, x, y, scratch)
	m.multiply(z[size:], x[half:], y[half:], scratch)
	// The second quarter of xy is known. Subtracting what combine will add to it
	// leaves the high half of x₀y₀.
	second := z[half:size]
	sub(second, second, z[:half])
	sub(second, second, z[size:])
	if negative {
		sub(second, second, cross)
	} else {
		add(second, second, cross)
	}
	combine(z, cross, negative)
}
