package bigmod

import (
	"math/bits"
	"unsafe"
)

// A Multiplier computes Montgomery products for one modulus n, on residues in a
// form of its own. This package's are safe for concurrent use.
type Multiplier interface {
	// Shape returns a residue's length in words, and log₂ R.
	Shape() (words, rBits int)
	// Load sets the residue z to x, which has at most as many limbs as n.
	Load(z []uint64, x Nat)
	// Store sets x to the value of the residue z, as far as it fits.
	Store(x Nat, z []uint64)
	// Mul sets z to a residue congruent to xy/R. It is below 2n if x or y was
	// loaded from a number below n. z may be x or y, and if x is y, Mul squares.
	Mul(z, x, y []uint64)
}

// Limbs is the form of residues that are plain numbers of so many limbs.
type Limbs int

// Shape implements [Multiplier].
func (l Limbs) Shape() (words, rBits int) { return int(l), 64 * int(l) }

// Load implements [Multiplier].
func (Limbs) Load(z []uint64, x Nat) {
	copied := copy(z, x)
	clear(z[copied:])
}

// Store implements [Multiplier].
func (Limbs) Store(x Nat, z []uint64) {
	copied := copy(x, z)
	clear(x[copied:])
}

// classic multiplies row by row and reduces limb by limb. It is the reference
// for every kernel. Its residues are below R, but not always below n.
type classic struct {
	Limbs
	n          Nat
	negInverse uint64 // -1/n mod 2⁶⁴
}

func newClassic(n Nat, limbs int) *classic {
	return &classic{Limbs(limbs), n.Resized(limbs), -InverseLimb(n[0])}
}

func (c *classic) Mul(z, x, y []uint64) {
	size := len(c.n)
	// A buffer of constant size stays on the stack. The small one is quicker to zero.
	const smallLimbs = 16
	var product []uint64
	if size <= smallLimbs {
		product = make([]uint64, 2*smallLimbs)[:2*size]
	} else {
		product = make([]uint64, 2*maxLimbs)[:2*size]
	}
	if &x[0] == &y[0] {
		square(product, x[:size])
	} else {
		for i, limb := range y[:size] {
			product[i+size] = addMul(product[i:], x[:size], limb)
		}
	}

	// Montgomery reduction, then a subtraction of n if that carried.
	var carry, borrow uint64
	for i := range size {
		top := addMul(product[i:], c.n, product[i]*c.negInverse)
		product[i+size], carry = bits.Add64(product[i+size], top, carry)
	}
	for i, limb := range c.n {
		z[i], borrow = bits.Sub64(product[size+i], limb&-carry, borrow)
	}
}

// square sets z, which is zero, to x².
func square(z, x []uint64) {
	for i, limb := range x {
		z[i+len(x)] = addMul(z[2*i+1:], x[i+1:], limb)
	}
	var shiftedOut, carry uint64
	for i, limb := range x {
		high, low := bits.Mul64(limb, limb)
		even, odd := z[2*i], z[2*i+1]
		z[2*i], carry = bits.Add64(even<<1|shiftedOut, low, carry)
		z[2*i+1], carry = bits.Add64(odd<<1|even>>63, high, carry)
		shiftedOut = odd >> 63
	}
}

// lookupGeneric copies entry index of table to z, and reads all the others too.
func lookupGeneric(z, table []uint64, index int) {
	clear(z)
	for i := 0; len(table) > 0; i++ {
		_, same := bits.Sub64(uint64(i^index), 1, 0) // 1 if i == index, and else 0
		for j, word := range table[:len(z)] {
			z[j] |= word & -same
		}
		table = table[len(z):]
	}
}

// aligned returns zeroed words that start at a cache line.
func aligned(words int) []uint64 {
	const cacheLine, wordSize = 64, 8
	buffer := make([]uint64, words+cacheLine/wordSize-1)
	address := uintptr(unsafe.Pointer(&buffer[0]))
	skip := (-address % cacheLine) / wordSize
	return buffer[skip:][:words:words]
}
