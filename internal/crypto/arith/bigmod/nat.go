package bigmod

import (
	"encoding/binary"
	"encoding/hex"
	"math/big"
	"math/bits"
	"strings"
)

// A Nat is a natural number: 64-bit limbs, the lowest first. Its length is
// public and its value secret, unless a function's name says otherwise.
type Nat []uint64

// FromBytes reads a big-endian number into as many limbs as its bytes need.
func FromBytes(b []byte) Nat {
	x := make(Nat, (len(b)+7)/8)
	whole := len(b) / 8
	for i := range whole {
		x[i] = binary.BigEndian.Uint64(b[len(b)-8*(i+1):])
	}
	for _, c := range b[:len(b)%8] {
		x[whole] = x[whole]<<8 | uint64(c)
	}
	return x
}

// Bytes returns the lowest size bytes of x, big-endian.
func (x Nat) Bytes(size int) []byte {
	b := make([]byte, max(size, 8*len(x)))
	for i, limb := range x {
		binary.BigEndian.PutUint64(b[len(b)-8*(i+1):], limb)
	}
	return b[len(b)-size:]
}

// MustHex reads a constant of hex digits, which may be broken by white space.
func MustHex(digits string) Nat {
	b, err := hex.DecodeString(strings.Join(strings.Fields(digits), ""))
	if err != nil {
		panic(err)
	}
	return FromBytes(b)
}

// FromBigVarTime converts a public number that is not negative.
func FromBigVarTime(x *big.Int) Nat { return FromBytes(x.Bytes()) }

// BigVarTime converts a public number.
func (x Nat) BigVarTime() *big.Int { return new(big.Int).SetBytes(x.Bytes(8 * len(x))) }

// BitLenVarTime returns the length of x in bits, and reveals nothing else.
func (x Nat) BitLenVarTime() int {
	for i := len(x) - 1; i >= 0; i-- {
		if x[i] != 0 {
			return 64*i + bits.Len64(x[i])
		}
	}
	return 0
}

// Resized returns a copy of x, cut or extended to a number of limbs.
func (x Nat) Resized(limbs int) Nat {
	z := make(Nat, limbs)
	copy(z, x)
	return z
}

// limb returns limb i, which is 0 past the end.
func (x Nat) limb(i int) uint64 {
	if i < len(x) {
		return x[i]
	}
	return 0
}

// SetBit sets bit i of x, in place.
func (x Nat) SetBit(i int) { x[i/64] |= 1 << (i % 64) }

// bitsAt returns width bits of x, fewer than 64, from bit at upwards.
func (x Nat) bitsAt(at, width int) uint64 {
	i, shift := at/64, uint(at)%64
	low := x.limb(i) >> shift
	high := x.limb(i+1) << 1 << (63 - shift) // two shifts, so that neither reaches 64
	return (low | high) & (1<<uint(width) - 1)
}

// Equal reports whether x and y have the same value, whatever their lengths.
func (x Nat) Equal(y Nat) bool {
	var difference uint64
	for i := range max(len(x), len(y)) {
		difference |= x.limb(i) ^ y.limb(i)
	}
	return difference == 0
}

// Less reports whether x < y, whatever their lengths.
func (x Nat) Less(y Nat) bool {
	var borrow uint64
	for i := range max(len(x), len(y)) {
		_, borrow = bits.Sub64(x.limb(i), y.limb(i), borrow)
	}
	return borrow == 1
}

// Minus returns x - y in as many limbs as x, wrapping around if y is greater.
func (x Nat) Minus(y Nat) Nat {
	z := y.Resized(len(x))
	sub(z, x, z)
	return z
}

// Half returns ⌊x/2⌋.
func (x Nat) Half() Nat {
	z := make(Nat, len(x))
	for i := range z {
		z[i] = x[i]>>1 | x.limb(i+1)<<63
	}
	return z
}

// MulAdd returns xy + c in len(x) + len(y) limbs. c is no longer than x.
func MulAdd(x, y, c Nat) Nat {
	z := c.Resized(len(x) + len(y))
	for i, limb := range y {
		z[i+len(x)] = addMul(z[i:], x, limb)
	}
	return z
}

// DivideExact returns x/d, for an odd d that divides x. It finds the quotient
// from the lowest limb up, by multiplying alone.
func (x Nat) DivideExact(d uint64) Nat {
	z := make(Nat, len(x))
	inverse := InverseLimb(d)
	var carry uint64
	for i, limb := range x {
		rest, borrow := bits.Sub64(limb, carry, 0)
		z[i] = rest * inverse
		carry, _ = bits.Mul64(z[i], d)
		carry += borrow
	}
	return z
}

// InverseLimb returns 1/d mod 2⁶⁴ for an odd d.
func InverseLimb(d uint64) uint64 {
	// d is its own inverse mod 8, and each of Newton's steps doubles the bits.
	inverse := d
	for range 5 {
		inverse *= 2 - d*inverse
	}
	return inverse
}

// NegInverse returns -1/n mod 2^(64·limbs) for an odd n.
func NegInverse(n Nat, limbs int) Nat {
	// Add multiples of n to 1 until every limb is 0; the multipliers are the result.
	rest := Nat{1}.Resized(limbs)
	z := make(Nat, limbs)
	n = n.Resized(limbs)
	factor := -InverseLimb(n[0])
	for i := range z {
		z[i] = rest[i] * factor
		addMul(rest[i:], n[:limbs-i], z[i])
	}
	return z
}

// add sets z to x + y and returns the carry. All three have one length.
func add(z, x, y []uint64) (carry uint64) {
	for i := range z {
		z[i], carry = bits.Add64(x[i], y[i], carry)
	}
	return carry
}

// sub sets z to x - y and returns the borrow. All three have one length.
func sub(z, x, y []uint64) (borrow uint64) {
	for i := range z {
		z[i], borrow = bits.Sub64(x[i], y[i], borrow)
	}
	return borrow
}

// addIf adds x to z if condition is 1, and nothing if it is 0.
func addIf(z, x []uint64, condition uint64) {
	var carry uint64
	for i := range z {
		z[i], carry = bits.Add64(z[i], x[i]&-condition, carry)
	}
}

// addMul adds x·d to the first len(x) limbs of z and returns the limb above them.
func addMul(z, x []uint64, d uint64) (carry uint64) {
	z = z[:len(x)]
	for len(x) >= 4 && len(z) >= 4 {
		// Four products at a time make two unbroken chains of carries.
		h0, l0 := bits.Mul64(x[0], d)
		h1, l1 := bits.Mul64(x[1], d)
		h2, l2 := bits.Mul64(x[2], d)
		h3, l3 := bits.Mul64(x[3], d)
		l0, c := bits.Add64(l0, carry, 0)
		l1, c = bits.Add64(l1, h0, c)
		l2, c = bits.Add64(l2, h1, c)
		l3, c = bits.Add64(l3, h2, c)
		h3, _ = bits.Add64(h3, 0, c)
		z[0], c = bits.Add64(z[0], l0, 0)
		z[1], c = bits.Add64(z[1], l1, c)
		z[2], c = bits.Add64(z[2], l2, c)
		z[3], c = bits.Add64(z[3], l3, c)
		carry, _ = bits.Add64(h3, 0, c)
		x, z = x[4:], z[4:]
	}
	for i, limb := range x {
		high, low := bits.Mul64(limb, d)
		low, c := bits.Add64(low, z[i], 0)
		high, _ = bits.Add64(high, 0, c)
		z[i], c = bits.Add64(low, carry, 0)
		carry, _ = bits.Add64(high, 0, c)
	}
	return carry
}
