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
	// Compute R² mod n without dividing. Doubling the highest power of two below n
	// gives 2R mod n, the Montgomery form of 2. Raising that to the power rBits
	// gives the Montgomery form of R, which is R².
	two := make(Nat, len(m.n))
	two.SetBit(m.bits - 1)
	for range rBits + 1 - (m.bits - 1) {
		carry := add(two, two, two)
		m.reduceOnce(two, carry)
	}
	m.rSquared = m.slidingWindowProduct(power{m.load(two), Nat{uint64(rBits)}})
	return m, nil
}

// NewModulusVarTime prepares a public modulus, faster than [NewModulus] does.
// Operations on the result are constant-time as usual.
func NewModulusVarTime(n Nat) (*Modulus, error) { return NewModulusWithVarTime(n, fastest) }

// NewModulusWithVarTime is like [NewModulusVarTime], with a given way to multiply.
func NewModulusWithVarTime(n Nat, method func(n Nat) Multiplier) (*Modulus, error) {
	m, rBits, err := newModulus(n, method)
	if err != nil {
		return nil, err
	}
	rSquared := new(big.Int).Lsh(big.NewInt(1), uint(2*rBits))
	rSquared.Mod(rSquared, m.n.BigVarTime())
	m.rSquared = m.load(FromBigVarTime(rSquared))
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
	m.multiplier = method(m.n)
	if m.multiplier == nil {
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

// reduceOnce sets x to (top·2^(64·len(x)) + x) mod n. That number must be below 2n.
func (m *Modulus) reduceOnce(x Nat, top uint64) {
	borrow := sub(x, x, m.n)
	addIf(x, m.n, borrow&^top)
}

func (m *Modulus) load(x Nat) []uint64 {
	z := aligned(m.words)
	m.multiplier.Load(z, x)
	return z
}

// toMontgomery returns the residue xR, for any x.
func (m *Modulus) toMontgomery(x Nat) []uint64 {
	if len(x) > len(m.n) {
		x = m.Reduce(x)
	}
	z := m.load(x)
	m.multiplier.Mul(z, z, m.rSquared)
	return z
}

// mulFromMontgomery returns zy/R mod n, for y below n. It overwrites the residue z.
func (m *Modulus) mulFromMontgomery(z []uint64, y Nat) Nat {
	m.multiplier.Mul(z, z, m.load(y))
	limbs := len(m.n)
	x := make(Nat, limbs+1)
	m.multiplier.Store(x, z)
	m.reduceOnce(x[:limbs], x[limbs])
	return x[:limbs]
}

// Reduce returns x mod n, for x of any length.
func (m *Modulus) Reduce(x Nat) Nat {
	limbs := len(m.n)
	one := Nat{1}
	if len(x) <= limbs {
		return m.Mul(x, one)
	}
	// Horner's rule, in digits as long as n. The radix is congruent to radix - n.
	radix := m.Reduce(make(Nat, limbs).Minus(m.n))
	at := (len(x) - 1) / limbs * limbs
	z := m.Reduce(x[at:])
	for ; at > 0; at -= limbs {
		digit := m.Reduce(x[at-limbs : at])
		z = m.Add(m.Mul(z, radix), digit)
	}
	return z
}

// Mul returns xy mod n, for any x, and y below n.
func (m *Modulus) Mul(x, y Nat) Nat { return m.mulFromMontgomery(m.toMontgomery(x), y) }

// Add returns x + y mod n, for x and y below n.
func (m *Modulus) Add(x, y Nat) Nat {
	z := x.Resized(len(m.n))
	carry := add(z, z, y.Resized(len(z)))
	m.reduceOnce(z, carry)
	return z
}

// Sub returns x - y mod n, for x and y below n.
func (m *Modulus) Sub(x, y Nat) Nat {
	z := x.Resized(len(m.n))
	borrow := sub(z, z, y.Resized(len(z)))
	addIf(z, m.n, borrow)
	return z
}

// Invert returns 1/x mod n if n is prime, and 0 if x is a multiple of n.
func (m *Modulus) Invert(x Nat) Nat { return m.Exp(x, m.n.Minus(Nat{2}), m.bits) }
