// Package x25519 is the Diffie-Hellman function of RFC 7748, in constant time.
//
// A shared secret comes from Montgomery's ladder (ladder.go). A public key comes
// from a table of multiples of the base point, on the equivalent Edwards curve
// (base.go). On amd64 both work on four elements of the field at a time, in the
// kernels that asm/x25519 describes. No operation allocates, once the table is built.
package x25519

import (
	"encoding/binary"

	"github.com/keyrace/keyrace/internal/crypto/arith/field"
	"github.com/keyrace/keyrace/internal/crypto/arith/field/p25519"
)

// Size is the length of a scalar, of a point and of a shared secret.
const Size = 32

// A Scalar is a private key. Any 32 bytes are one.
type Scalar [Size]byte

// A Point is a u-coordinate, little-endian. Any 32 bytes are one: the top bit is
// ignored, and a value of p or more is reduced.
type Point [Size]byte

type element = p25519.Element

// A fraction is a u-coordinate that is not yet divided out. A denominator of zero
// stands for the neutral point, which is encoded as u = 0.
type fraction struct{ numerator, denominator element }

// Public returns X25519(k, 9).
func (k *Scalar) Public() Point { return k.timesBase().point() }

// Shared returns X25519(k, u). It is all zeros exactly if u has [Point.LowOrder].
func (k *Scalar) Shared(u *Point) Point { return k.times(u).point() }

// PublicAndShared returns [Scalar.Public] and [Scalar.Shared], with one inversion
// for the two.
func (k *Scalar) PublicAndShared(u *Point) (public, shared Point) {
	a, b := k.timesBase(), k.times(u)
	// A zero would spoil the other quotient, so the neutral point becomes 0/1.
	neutral := p25519.Field.IsZero(&b.denominator)
	field.Select(&b.numerator, neutral, &element{}, &b.numerator)
	field.Select(&b.denominator, neutral, &element{1}, &b.denominator)
	inverses := [2]element{a.denominator, b.denominator}
	var scratch [2]element
	p25519.Field.InvertAll(inverses[:], scratch[:])
	return encodeProduct(&a.numerator, &inverses[0]), encodeProduct(&b.numerator, &inverses[1])
}

// clamped returns k as a multiple of 8 in [2^254, 2^255).
func (k *Scalar) clamped() Scalar {
	c := *k
	c[0] &^= 7
	c[Size-1] = c[Size-1]&0x7f | 0x40
	return c
}

func (u *Point) element() (x element) {
	for i := range x {
		x[i] = binary.LittleEndian.Uint64(u[8*i:])
	}
	x[len(x)-1] &^= 1 << 63
	return x
}

func (f fraction) point() Point {
	p25519.Field.Invert(&f.denominator, &f.denominator)
	return encodeProduct(&f.numerator, &f.denominator)
}

func encodeProduct(x, y *element) (u Point) {
	var product element
	p25519.Mul(&product, x, y)
	p25519.Field.Canonical(&product)
	for i, word := range product {
		binary.LittleEndian.PutUint64(u[8*i:], word)
	}
	return u
}
