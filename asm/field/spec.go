package main

import (
	"encoding/binary"
	"errors"
	"math/big"
	"slices"
)

// A spec describes a field. Its elements have n words and are in Montgomery's
// form, with R = 2^(64n), unless it is folded.
type spec struct {
	name, about string
	p           *big.Int
	// formulas are wanted besides the basic operations. portableFormulas get no assembly.
	formulas, portableFormulas []formula
	// general ignores the form of the prime.
	general bool
	// lazy keeps elements below 2p, not below p, which spares every product
	// its last subtraction. It needs 16p < R.
	lazy bool
	// folded is for a prime just below 2^(64n-1): see fold.go.
	folded bool
	// portable leaves out the assembly, for a field that no hot loop uses.
	portable bool
}

func (s spec) check() error {
	if !s.p.ProbablyPrime(0) {
		return errors.New("the modulus is not prime")
	}
	if s.lazy && s.p.BitLen()+4 > 64*s.size() {
		return errors.New("a lazy field needs four spare bits")
	}
	if s.folded && (s.deficit().Sign() < 0 || s.deficit().BitLen() > foldBits) {
		return errors.New("a folded field needs a prime just below 2^(64n-1)")
	}
	return nil
}

// size returns n.
func (s spec) size() int { return (s.p.BitLen() + 63) / 64 }

// bound returns the number that all elements are below.
func (s spec) bound() *big.Int {
	if s.folded {
		return sum(s.foldLimit(), 1<<foldSlack)
	}
	if s.lazy {
		return new(big.Int).Lsh(s.p, 1)
	}
	return s.p
}

// sumsCarry reports whether the sum of two elements may need another word.
func (s spec) sumsCarry() bool { return s.bound().BitLen() == 64*s.size() }

// radix returns R^k mod p.
func (s spec) radix(k int) *big.Int {
	if s.folded {
		return big.NewInt(1)
	}
	return new(big.Int).Exp(big.NewInt(2), big.NewInt(int64(64*s.size()*k)), s.p)
}

// negInverse returns -1/p mod 2^64.
func (s spec) negInverse() uint64 {
	return -new(big.Int).ModInverse(s.p, power(2, 64)).Uint64()
}

// rowWords returns the words that a step of reduction multiplies by, and how
// many low words it skips. If p = -1 mod 2^64, adding m*p to a number whose low
// word is m is the same as dropping that word and adding m*(p + 1), and p + 1
// begins with zero words.
func (s spec) rowWords() (words []uint64, skip int) {
	if s.general || s.negInverse() != 1 {
		return s.split(s.p), 0
	}
	next := sum(s.p, 1)
	return s.split(next), int(next.TrailingZeroBits() / 64)
}

// split returns the n words of x, lowest first.
func (s spec) split(x *big.Int) []uint64 {
	var words []uint64
	for chunk := range slices.Chunk(x.FillBytes(make([]byte, 8*s.size())), 8) {
		words = append(words, binary.BigEndian.Uint64(chunk))
	}
	slices.Reverse(words)
	return words
}
