//go:build !purego

package mulmethod

import (
	"math"

	"github.com/keyrace/keyrace/internal/crypto/arith/bigmod"
	"github.com/keyrace/keyrace/internal/crypto/cpu"
)

// mantissaBits is the precision of a double. The x87 had 64 bits, so its digits
// were 28 or 29 bits long where these are 21 to 23.
const mantissaBits = 53

type floatKernel func(z, x, y, n, negInverse *uint64, radix *[3]uint64)

// unrolledByShape is indexed by the Size and Span of [bigmod.ShortDigits].
var unrolledByShape = map[[2]int]floatKernel{
	{4, 4}: floatUnrolled4x4, {6, 7}: floatUnrolled6x7, {12, 12}: floatUnrolled12x12, {24, 25}: floatUnrolled24x25,
}

// float keeps the bits of one double in each word of a residue.
type float struct {
	bigmod.ShortDigits
	radix    [3]uint64   // the digits' radix, its inverse and its half, as doubles
	unrolled floatKernel // nil for the loops
}

func newFloat(n bigmod.Nat) *float {
	m := &float{ShortDigits: bigmod.NewShortDigits(n, mantissaBits)}
	toFloats(m.N)
	toFloats(m.NegInverse)
	for i, exponent := range []int{m.Bits, -m.Bits, m.Bits - 1} {
		m.radix[i] = math.Float64bits(math.Ldexp(1, exponent))
	}
	return m
}

func newFloatLooped(n bigmod.Nat) bigmod.Multiplier {
	if !cpu.AVX2 {
		return nil
	}
	return newFloat(n)
}

func newFloatUnrolled(n bigmod.Nat) bigmod.Multiplier {
	m := newFloat(n)
	m.unrolled = unrolledByShape[[2]int{m.Size, m.Span}]
	if !cpu.AVX2 || m.unrolled == nil {
		return nil
	}
	return m
}

func toFloats(digits []uint64) {
	for i, digit := range digits {
		digits[i] = math.Float64bits(float64(digit))
	}
}

func (m *float) Load(z []uint64, x bigmod.Nat) {
	m.Digits.Load(z, x)
	toFloats(z)
}

func (m *float) Store(x bigmod.Nat, z []uint64) {
	digits := make([]uint64, len(z))
	for i, word := range z {
		digits[i] = uint64(math.Float64frombits(word))
	}
	m.Digits.Store(x, digits)
}

func (m *float) Mul(z, x, y []uint64) {
	if m.unrolled != nil {
		m.unrolled(&z[0], &x[0], &y[0], &m.N[4], &m.NegInverse[4], &m.radix)
	} else {
		floatLooped(&z[0], &x[0], &y[0], &m.N[4], &m.NegInverse[4], &m.radix, m.Size, m.Span)
	}
}
