// Package prime finds random primes: secret ones for RSA, and public safe ones
// for Diffie-Hellman. A nil source of randomness means the operating system's.
package prime

import (
	"errors"
	"fmt"
	"io"

	"github.com/keyrace/keyrace/internal/crypto/arith/bigmod"
)

// MinBits is the length of the shortest prime that this package looks for.
const MinBits = 256

var errNotRandom = errors.New("found no prime: the source of randomness seems to repeat itself")

// candidate returns a random number that is 3 mod 4 and has its top two bits set.
func candidate(random io.Reader, bits int) (bigmod.Nat, error) {
	if bits < MinBits || bits > bigmod.MaxBits {
		return nil, fmt.Errorf("a prime must have %d to %d bits, not %d", MinBits, bigmod.MaxBits, bits)
	}
	n, err := bigmod.Random(random, bits)
	if err != nil {
		return nil, err
	}
	for _, bit := range []int{0, 1, bits - 2, bits - 1} {
		n.SetBit(bit)
	}
	return n, nil
}

// Secret returns a prime that is 3 mod 4 and has its top two bits set. Each
// candidate is drawn afresh, and the time spent on one depends on its value only
// if it is rejected, so the search tells nothing of the result.
func Secret(random io.Reader, bits int) (*bigmod.Modulus, error) {
	// One candidate in bits·ln(2)/2 is prime, so this fails once in e²⁸⁸ times.
	const candidatesPerBit = 100
	for range candidatesPerBit * bits {
		n, err := candidate(random, bits)
		if err != nil {
			return nil, err
		}
		if hasSmallFactor(n) {
			continue
		}
		m, err := bigmod.NewModulus(n)
		if err != nil {
			return nil, err
		}
		passed, err := millerRabin(random, m)
		if err != nil {
			return nil, err
		}
		if passed {
			return m, nil
		}
	}
	return nil, errNotRandom
}

// millerRabin tests a randomly chosen n that is 3 mod 4, for which a round is
// one exponentiation: a^((n-1)/2) must be ±1. It is not for an adversary's n.
func millerRabin(random io.Reader, m *bigmod.Modulus) (bool, error) {
	// By the bounds of Damgård, Landrock and Pomerance, a composite passes with
	// a chance of about 2⁻¹⁰⁰ at most.
	rounds := max(5, 4096/m.Bits()+1)
	one := bigmod.Nat{1}
	half := m.Nat().Half()
	minusOne := m.Nat().Minus(one)
	for range rounds {
		base, err := bigmod.Random(random, m.Bits()-1)
		if err != nil {
			return false, err
		}
		base.SetBit(1) // Neither 0 nor 1 is a witness.
		power := m.Exp(base, half, m.Bits()-1)
		// Both are compared, so that the time does not tell which sign it has.
		isOne := power.Equal(one)
		isMinusOne := power.Equal(minusOne)
		if isOne == isMinusOne { // It cannot be both, so it is neither.
			return false, nil
		}
	}
	return true, nil
}
