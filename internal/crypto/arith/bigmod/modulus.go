// Package bigmod is arithmetic modulo an odd number of up to 8192 bits.
//
// Running time depends on the lengths of the operands and on the modulus's
// length in bits, never on their values, except in functions whose names end in
// VarTime. Results are new numbers; operands are not changed.
package bigmod

import (
	"errors"
	"fmt"
	"math/big"
)

// MaxBits is the length of the longest modulus.
const MaxBits = 8192

const maxLimbs = MaxBits / 64

// A Modulus is an odd number n above 1, ready for Montgomery products. It is
// safe for concurrent use.
type Modulus struct {
	n          Nat // without leading zero limbs
	bits       int
	multiplier Multiplier
	words      int      // in a residue
	rSquared   []uint64 // a product with it multiplies by R
}

// NewModulus prepares a modulus that may be secret.
func NewModulus(n Nat) (*Modulus, error) {
	m, rBits, err := newModulus(n, fastest)
	if err != nil {
		return nil, err
	}
	// 2R stands for 2, so its rBits'th power stands for R, and is R².
	two := make(Nat, len(m.n))
	two.SetBit(m.bits - 1)
	for range rBits + 1 - (m.bits - 1) {
		m.reduceOnce(two, add(two, two, two))
	}
	m.rSquared = m.slide(power{m.load(two), Nat{uint64(rBits)}})
	return m, nil
}

// NewModulusVarTime prepares a public modulus, sooner than [NewModulus] does.
// Operations on the result are constant-time as usual.
func NewModulusVarTime(n Nat) (*Modulus, error) { return NewModulusWithVarTime(n, fastest) }

// NewModulusWithVarTime is like [NewModulusVarTime], with a given way to multiply.
func NewModulusWithVarTime(n Nat, method func(n Nat) Multiplier) (*Modulus, error) {
	m, rBits, err := newModulus(n, method)
	if err != nil {
		return nil, err
	}
	rSquared := new(big.Int).Lsh(big.NewInt(1), uint(2*rBits))
	m.rSquared = m.load(FromBigVarTime(rSquared.Mod(rSquared, m.n.BigVarTime())))
	return m, nil
}

func newModulus(n Nat, method func(Nat) Multiplier) (m *Modulus, rBits int, err error) {
	m = &Modulus{bits: n.BitLenVarTime()}
	switch {
	case m.bits > MaxBits:
		return nil, 0, fmt.Errorf("the modulus has %d bits, and the limit is %d", m.bits, MaxBits)
	case m.bits < 2 || n[0]&1 == 0:
		return nil, 0, errors.New("the modulus must be odd and above 1")
	}
	m.n = n.Resized((m.bits + 63) / 64)
	if m.multiplier = method(m.n); m.multiplier == nil {
		return nil, 0, fmt.Errorf("this way of multiplying has no kernel for %d bits here", m.bits)
	}
	m.words, rBits = m.multiplier.Shape()
	return m, rBits, nil
}

// Nat returns n, which the caller must not change.
func (m *Modulus) Nat() Nat { return m.n }

// Bits returns the length of n in bits.
func (m *Modulus) Bits() int { return m.bits }

// Size returns the length of n in bytes.
func (m *Modulus) Size() int { return (m.bits + 7) / 8 }

// reduceOnce reduces a number below 2n: x, with the bit top above its limbs.
func (m *Modulus) reduceOnce(x Nat, top uint64) { addIf(x, m.n, sub(x, x, m.n)&^top) }

func (m *Modulus) load(x Nat) []uint64 {
	z := aligned(m.words)
	m.multiplier.Load(z, x)
	return z
}

// enter returns the residue xR, for any x.
func (m *Modulus) enter(x Nat) []uint64 {
	if len(x) > len(m.n) {
		x = m.Reduce(x)
	}
	z := m.load(x)
	m.multiplier.Mul(z, z, m.rSquared)
	return z
}

// leave returns zy/R mod n, for y below n. It overwrites the residue z.
func (m *Modulus) leave(z []uint64, y Nat) Nat {
	m.multiplier.Mul(z, z, m.load(y))
	limbs := len(m.n)
	x := make(Nat, limbs+1)
	m.multiplier.Store(x, z)
	m.reduceOnce(x[:limbs], x[limbs])
	return x[:limbs]
}

// Reduce returns x mod n, for x of any length.
func (m *Modulus) Reduce(x Nat) Nat {
	limbs, one := len(m.n), Nat{1}
	if len(x) <= limbs {
		return m.Mul(x, one)
	}
	// Horner's rule, in digits as long as n. The radix is congruent to radix - n.
	radix := m.Reduce(make(Nat, limbs).Minus(m.n))
	at := (len(x) - 1) / limbs * limbs
	z := m.Reduce(x[at:])
	for ; at > 0; at -= limbs {
		z = m.Add(m.Mul(z, radix), m.Reduce(x[at-limbs:at]))
	}
	return z
}

// Mul returns xy mod n, for any x, and y below n.
func (m *Modulus) Mul(x, y Nat) Nat { return m.leave(m.enter(x), y) }

// Add returns x + y mod n, for x and y below n.
func (m *Modulus) Add(x, y Nat) Nat {
	z := x.Resized(len(m.n))
	m.reduceOnce(z, add(z, z, y.Resized(len(z))))
	return z
}

// Sub returns x - y mod n, for x and y below n.
func (m *Modulus) Sub(x, y Nat) Nat {
	z := x.Resized(len(m.n))
	addIf(z, m.n, sub(z, z, y.Resized(len(z))))
	return z
}

// Invert returns 1/x mod n if n is prime, and 0 if x is a multiple of n.
func (m *Modulus) Invert(x Nat) Nat { return m.Exp(x, m.n.Minus(Nat{2}), m.bits) }
