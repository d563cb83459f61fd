//go:build !purego

package x25519

import (
	"encoding/binary"

	"github.com/keyrace/keyrace/internal/crypto/arith/field/p25519"
	"github.com/keyrace/keyrace/internal/crypto/cpu"
)

// hasKernels reports whether the vector kernels run. Those for AVX2 need an exact
// FMA, and no ADX. But the emulator that tests AVX-512 rounds FMA wrongly, and the
// lack of ADX tells it from all but the first processors with AVX2.
func hasKernels() bool { return cpu.AVX512 || cpu.ADX && roundsToNearest() }

// negligible is a variable so that the compiler leaves its sums to the processor.
var negligible = 0x1p-60

// roundsToNearest reports whether this thread rounds as the AVX2 kernels need.
// Go's threads do, but a C program that calls into Go may have changed the mode.
func roundsToNearest() bool { return 1+negligible == 1-negligible }

// ladder equals ladderGeneric, but for a common factor of the fraction's parts.
func ladder(k *Scalar, u *element) fraction {
	if !hasKernels() {
		return ladderGeneric(k, u)
	}
	// A step swaps where a bit of k differs from the one above. The product moves
	// a byte's bits, highest first, to the top bits of eight bytes.
	var swaps [8 * Size]byte
	var above byte
	for i := range Size {
		b := k[Size-1-i]
		differences := b ^ (b>>1 | above<<7)
		binary.LittleEndian.PutUint64(swaps[8*i:], uint64(differences)*0x8040201008040201)
		above = b
	}

	// The two points start as (1 : 0) and (u : 1).
	var state, factors quad
	state[0][0], state[0][1], factors[0][2] = 1, 1, 1
	var x, y element
	p25519.Add(&x, u, &element{1})
	p25519.Sub(&y, u, &element{1})
	state.set(2, &x)
	state.set(3, &y)
	factors.set(3, u)
	ladderSteps(&state, &factors, swaps[len(swaps)-scalarBits:])

	var product fraction
	state.get(0, &x)
	state.get(1, &y)
	p25519.Add(&product.numerator, &x, &y)
	p25519.Sub(&product.denominator, &x, &y)
	return product
}

// ladderSteps does what [p25519.LadderStep] does, once for each of the swaps, of
// which it reads the top bit. state has X + Z and X - Z of the first point, and
// then of the second. u has 1 in lane 2, and u in lane 3.
func ladderSteps(state, u *quad, swaps []byte) {
	if cpu.AVX512 {
		ladderAVX512(state, u, &swaps[0], len(swaps))
	} else {
		ladderAVX2(state, u, &swaps[0], len(swaps))
	}
}

// sumDigits equals sumDigitsGeneric, but for a common factor of the coordinates.
func sumDigits(sum *extended, table *[groups]rows, all *[groups]digits) {
	if !hasKernels() {
		sumDigitsGeneric(sum, table, all)
		return
	}
	var sums [len(extended{})]quad
	for i := range sums {
		for lane := range lanes {
			sums[i].set(lane, &neutral[i])
		}
	}
	for i := range table {
		addDigits(&sums, &table[i], &all[i])
	}
	var point extended
	for lane := range lanes {
		for i := range sums {
			sums[i].get(lane, &point[i])
		}
		if lane == 0 {
			*sum = point
		} else {
			p25519.AddExtended(sum, &point, &twiceD)
		}
	}
}

// addDigits does, in each lane, what [rows.lookup] and then [p25519.AddEdwards] do.
func addDigits(sum *[4]quad, r *rows, d *digits) {
	if cpu.AVX512 {
		addDigitsAVX512(sum, r, d)
	} else {
		addDigitsAVX2(sum, r, d)
	}
}

//go:noescape
func ladderAVX2(state, u *quad, swaps *byte, steps int)

//go:noescape
func ladderAVX512(state, u *quad, swaps *byte, steps int)

//go:noescape
func addDigitsAVX2(sum *[4]quad, rows *rows, digits *digits)

//go:noescape
func addDigitsAVX512(sum *[4]quad, rows *rows, digits *digits)
