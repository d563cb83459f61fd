// Package keccak is FIPS 202: the Keccak permutation and the SHA-3 and SHAKE
// sponges built on it. A [Sponge] runs one of them; [Lanes] runs four side by
// side, which with vector kernels costs little more than one.
//
// Nothing here allocates, and nothing branches on the data.
//
// As everywhere in keyrace, a lane is one element's place in a vector register, and
// [Lanes] keeps one sponge in each. The state's 64-bit parts, which FIPS 202 calls
// lanes, are called words here.
package keccak

import "math/bits"

// A State is the 25 words of Keccak-f[1600]. Word (x, y) is at index x + 5y.
type State [25]uint64

// Permute applies Keccak-f[1600].
func (s *State) Permute() { permute(s) }

// roundConstants holds what ι adds in each round (FIPS 202, Algorithm 6).
var roundConstants = [24]uint64{
	0x0000000000000001, 0x0000000000008082, 0x800000000000808a, 0x8000000080008000,
	0x000000000000808b, 0x0000000080000001, 0x8000000080008081, 0x8000000000008009,
	0x000000000000008a, 0x0000000000000088, 0x0000000080008009, 0x000000008000000a,
	0x000000008000808b, 0x800000000000008b, 0x8000000000008089, 0x8000000000008003,
	0x8000000000008002, 0x8000000000000080, 0x000000000000800a, 0x800000008000000a,
	0x8000000080008081, 0x8000000000008080, 0x0000000080000001, 0x8000000080008008,
}

func permuteGeneric(s *State) {
	var other State
	for i := 0; i < len(roundConstants); i += 2 {
		round(&other, s, roundConstants[i])
		round(s, &other, roundConstants[i+1])
	}
}

// round sets out to one round of a (FIPS 202, section 3.3).
func round(out, a *State, constant uint64) {
	// θ adds d_x to every word of column x.
	c0 := a[0] ^ a[5] ^ a[10] ^ a[15] ^ a[20]
	c1 := a[1] ^ a[6] ^ a[11] ^ a[16] ^ a[21]
	c2 := a[2] ^ a[7] ^ a[12] ^ a[17] ^ a[22]
	c3 := a[3] ^ a[8] ^ a[13] ^ a[18] ^ a[23]
	c4 := a[4] ^ a[9] ^ a[14] ^ a[19] ^ a[24]
	d0 := c4 ^ rol(c1, 1)
	d1 := c0 ^ rol(c2, 1)
	d2 := c1 ^ rol(c3, 1)
	d3 := c2 ^ rol(c4, 1)
	d4 := c3 ^ rol(c0, 1)

	// π picks the words of each new row, and ρ rotates them.
	chi(out[0:5], a[0]^d0, rol(a[6]^d1, 44), rol(a[12]^d2, 43), rol(a[18]^d3, 21), rol(a[24]^d4, 14))
	out[0] ^= constant
	chi(out[5:10], rol(a[3]^d3, 28), rol(a[9]^d4, 20), rol(a[10]^d0, 3), rol(a[16]^d1, 45), rol(a[22]^d2, 61))
	chi(out[10:15], rol(a[1]^d1, 1), rol(a[7]^d2, 6), rol(a[13]^d3, 25), rol(a[19]^d4, 8), rol(a[20]^d0, 18))
	chi(out[15:20], rol(a[4]^d4, 27), rol(a[5]^d0, 36), rol(a[11]^d1, 10), rol(a[17]^d2, 15), rol(a[23]^d3, 56))
	chi(out[20:25], rol(a[2]^d2, 62), rol(a[8]^d3, 55), rol(a[14]^d4, 39), rol(a[15]^d0, 41), rol(a[21]^d1, 2))
}

// chi sets a row to χ of five words.
func chi(row []uint64, b0, b1, b2, b3, b4 uint64) {
	row[0] = b0 ^ b2&^b1
	row[1] = b1 ^ b3&^b2
	row[2] = b2 ^ b4&^b3
	row[3] = b3 ^ b0&^b4
	row[4] = b4 ^ b1&^b0
}

func rol(word uint64, n int) uint64 { return bits.RotateLeft64(word, n) }
