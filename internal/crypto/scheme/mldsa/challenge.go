package mldsa

import (
	"encoding/binary"

	"github.com/keyrace/keyrace/internal/crypto/symmetric/keccak"
)

// sampleInBall is Algorithm 29, times size, from a sponge that has its first block ready.
func sampleInBall(c *ringElement, sponge *keccak.State, tau int, size int32) {
	var block [keccak.Rate256]byte
	sponge.Squeeze(block[:])
	signs, at := binary.LittleEndian.Uint64(block[:]), 8

	var swaps [maxTau]byte
	for i := n - tau; i < n; at++ {
		if at == len(block) {
			sponge.Permute()
			sponge.Squeeze(block[:])
			at = 0
		}
		j := block[at]
		swaps[i-(n-tau)] = j
		//assure:public The bytes that are dropped say nothing of those that are kept.
		kept := (int(j) - 1 - i) >> 9 // -1 if j ≤ i, and otherwise 0
		i -= kept
	}
	var nonzero, negative [n / 64]uint64
	shuffle(&nonzero, &negative, &swaps, signs, tau)
	signedBits(c, &nonzero, &negative, size)
}

// shuffleGeneric is the loop of Algorithm 29, given the j of each of its τ steps. The
// challenge of an attempt that fails is never published, so the shuffle runs on sets of
// bits, which must start empty, and touches all of them in each step.
func shuffleGeneric(nonzero, negative *[n / 64]uint64, swaps *[maxTau]byte, signs uint64, tau int) {
	for step, swap := range swaps[:tau] {
		i, j := uint(n-tau+step), uint64(swap)
		// j0 to j3 are the words of the set {j}. Two masks pick the word that has the bit.
		bit := uint64(1) << (j % 64)
		odd := -(j >> 6 & 1) // word 1 or 3
		upper := -(j >> 7)   // word 2 or 3
		j0 := bit &^ odd &^ upper
		j1 := bit & odd &^ upper
		j2 := bit &^ odd & upper
		j3 := bit & odd & upper

		// c[i] = c[j], and then c[j] = ±1.
		wasNonzero := nonzero[0]&j0 | nonzero[1]&j1 | nonzero[2]&j2 | nonzero[3]&j3
		wasNegative := negative[0]&j0 | negative[1]&j1 | negative[2]&j2 | negative[3]&j3

		nonzero[0] |= j0
		nonzero[1] |= j1
		nonzero[2] |= j2
		nonzero[3] |= j3 | wasNonzero>>(j%64)<<(i%64) // τ ≤ 64 keeps i in the last word.
		change := wasNegative ^ -(signs & 1)
		negative[0] ^= j0 & change
		negative[1] ^= j1 & change
		negative[2] ^= j2 & change
		negative[3] ^= j3&change | wasNegative>>(j%64)<<(i%64)
		signs >>= 1
	}
}

// signedBitsGeneric sets c to ±size on the set nonzero, and to 0 elsewhere.
func signedBitsGeneric(c *ringElement, nonzero, negative *[n / 64]uint64, size int32) {
	for i := range c {
		isNonzero := -int32(nonzero[i/64] >> (i % 64) & 1)
		isNegative := -int32(negative[i/64] >> (i % 64) & 1)
		signed := (size ^ isNegative) - isNegative
		c[i] = signed & isNonzero
	}
}
