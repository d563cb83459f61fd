//go:build !purego

package mulmethod

import (
	"math/bits"

	"github.com/keyrace/keyrace/internal/crypto/arith/bigmod"
	"github.com/keyrace/keyrace/internal/crypto/cpu"
)

// baseLimbs is where Karatsuba's method hands over to Comba's.
const baseLimbs = 16

type kcm struct {
	integer
	base                             combaKernels
	wholeInverse                     []uint64 // -1/n mod R
	quotient, multiple, zero, spares []uint64
}

func newKCM(n bigmod.Nat) bigmod.Multiplier {
	size := len(n)
	if !cpu.ADX || size < 4 || size&(size-1) != 0 {
		return nil
	}
	return &kcm{
		newInteger(n), combaByLimbs[min(size, baseLimbs)], bigmod.NegInverse(n, size),
		make([]uint64, size), make([]uint64, 2*size), make([]uint64, size), make([]uint64, 4*size),
	}
}

func (m *kcm) Mul(z, x, y []uint64) {
	size := len(z)
	m.multiply(m.product, x, y, m.spares)
	m.multiplyLow(m.quotient, m.product[:size], m.wholeInverse, m.spares)
	// The low half of quotient·n is minus that of the product, so the two sum to
	// R, unless both are zero.
	carry := sub(m.multiple[:size], m.zero, m.product[:size])
	m.multiplyKnowingLow(m.multiple, m.quotient, m.n, m.spares)
	m.finish(z, add(z, m.product[size:], m.multiple[size:])+propagate(z, carry))
}

// propagate adds a small number to z and returns the carry.
func propagate(z []uint64, carry uint64) uint64 {
	for i := 0; carry != 0 && i < len(z); i++ {
		z[i], carry = bits.Add64(z[i], carry, 0)
	}
	return carry
}

// difference sets z to the distance between x's halves, and reports whether the
// low one is the less.
func difference(z, x []uint64) (negative bool) {
	low, high := x[:len(z)], x[len(z):]
	i := len(z) - 1
	for i > 0 && low[i] == high[i] {
		i--
	}
	if negative = low[i] < high[i]; negative {
		low, high = high, low
	}
	sub(z, low, high)
	return negative
}

// cross sets z to |(x₀-x₁)(y₀-y₁)|, and reports whether the product is
// negative.
func (m *kcm) cross(z, x, y, spares []uint64) (negative bool) {
	half := len(x) / 2
	dx, dy := spares[:half], spares[half:2*half]
	if negative = difference(dx, x); &x[0] == &y[0] {
		dy, negative = dx, false
	} else {
		negative = negative != difference(dy, y)
	}
	m.multiply(z, dx, dy, spares[2*half:])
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
	propagate(z[size/2+size:], carry+add(middle, middle, cross))
}

// multiply sets z to xy, with three products of half the size.
func (m *kcm) multiply(z, x, y, spares []uint64) {
	size, half := len(x), len(x)/2
	if size <= baseLimbs {
		m.base.product(&z[0], &x[0], &y[0])
		return
	}
	cross, spares := spares[:size], spares[size:]
	negative := m.cross(cross, x, y, spares)
	m.multiply(z[:size], x[:half], y[:half], spares)
	m.multiply(z[size:], x[half:], y[half:], spares)
	combine(z, cross, negative)
}

// multiplyLow sets z to the low half of xy, with one product of half the size
// and two low halves.
func (m *kcm) multiplyLow(z, x, y, spares []uint64) {
	half := len(x) / 2
	if len(x) <= baseLimbs {
		m.base.low(&z[0], &x[0], &y[0])
		return
	}
	m.multiply(z, x[:half], y[:half], spares)
	part, spares := spares[:half], spares[half:]
	m.multiplyLow(part, x[:half], y[half:], spares)
	add(z[half:], z[half:], part)
	m.multiplyLow(part, x[half:], y[:half], spares)
	add(z[half:], z[half:], part)
}

// multiplyKnowingLow sets z to xy, given its low half. That yields x₀y₀ without
// a product, which leaves two of half the size.
func (m *kcm) multiplyKnowingLow(z, x, y, spares []uint64) {
	size, half := len(x), len(x)/2
	if size <= baseLimbs {
		m.base.product(&z[0], &x[0], &y[0])
		return
	}
	cross, spares := spares[:size], spares[size:]
	negative := m.cross(cross, x, y, spares)
	m.multiply(z[size:], x[half:], y[half:], spares)
	// Undo what combine will do to the second quarter.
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
