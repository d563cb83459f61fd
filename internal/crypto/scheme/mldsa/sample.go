package mldsa

import (
	"encoding/binary"

	"github.com/keyrace/keyrace/internal/crypto/symmetric/keccak"
)

// What one block of output holds.
const (
	blockCandidates = keccak.Rate128 / 3
	blockNibbles    = keccak.Rate256 * 2
)

// candidatesGeneric cuts a lane's block into 23-bit values (Algorithm 14), and
// reports whether all are below q, as they are in 19 blocks of 20.
func candidatesGeneric(out *[blockCandidates]int32, lanes *keccak.Lanes, lane int) bool {
	var block [keccak.Rate128 + 1]byte
	lanes.Squeeze(lane, block[:keccak.Rate128])
	var flags int32
	for i := range out {
		out[i] = int32(binary.LittleEndian.Uint32(block[3*i:]) & (1<<23 - 1))
		flags |= q - 1 - out[i]
	}
	return flags >= 0
}

// sampleUniform is one block of Algorithm 30. It adds to the count coefficients
// that f has, and returns how many it has then.
func sampleUniform(f *nttElement, count int, lanes *keccak.Lanes, lane int) int {
	if count+blockCandidates <= n {
		return count + accept((*[blockCandidates]int32)(f[count:]), lanes, lane)
	}
	var last [blockCandidates]int32
	accepted := accept(&last, lanes, lane)
	copied := copy(f[count:], last[:accepted])
	return count + copied
}

// accept puts a block's values below q at the start of out, and counts them.
func accept(out *[blockCandidates]int32, lanes *keccak.Lanes, lane int) (count int) {
	allBelowQ := candidates(out, lanes, lane)
	if allBelowQ {
		return len(out)
	}
	for _, x := range out {
		out[count] = x
		count += int(uint32(x-q) >> 31)
	}
	return count
}

// sampleSecretGeneric is one block of Algorithm 31. For each half-byte that
// Algorithm 15 accepts, it writes η less the coefficient, and it returns their
// count. The rest of out is undefined.
func sampleSecretGeneric(out *[blockNibbles]byte, lanes *keccak.Lanes, lane int, eta int32) (count int) {
	limit, fifth := uint32(9), uint32(0)
	if eta == 2 {
		limit, fifth = 15, 13 // x·13>>6 is ⌊x/5⌋ for x < 15.
	}
	for i := range keccak.Rate256 / 8 {
		word := lanes[i][lane]
		for range 16 {
			x := uint32(word & 15)
			quotient := (x * fifth) >> 6
			out[count] = byte(x - 5*quotient) // x mod 5 for η = 2, and x for η = 4
			count += int((x - limit) >> 31)   // 1 if x < limit
			word >>= 4
		}
	}
	return count
}

// sampleInBall is Algorithm 29, times size, from a sponge that has its first block
// ready. The challenge of an attempt that fails is never published, so the shuffle
// runs on sets of bits, and touches all of them in each step.
func sampleInBall(c *ringElement, sponge *keccak.State, tau int, size int32) {
	var block [keccak.Rate256]byte
	sponge.Squeeze(block[:])
	signs, at := binary.LittleEndian.Uint64(block[:]), 8

	var nonzero, negative [n / 64]uint64
	for i := uint(n - tau); i < n; at++ {
		if at == len(block) {
			sponge.Permute()
			sponge.Squeeze(block[:])
			at = 0
		}
		j := uint64(block[at])
		//assure:public The bytes that are dropped say nothing of those that are kept.
		if j > uint64(i) {
			continue
		}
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
		i++
		signs >>= 1
	}
	signedBits(c, &nonzero, &negative, size)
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
