// Package fips203 holds the constants of ML-KEM that its generators share.
package fips203

import "math/bits"

const (
	// Q is the modulus.
	Q = 3329
	// QInverse is its inverse modulo 2¹⁶.
	QInverse = -3327

	// PieceSize is pieceSize in internal/crypto/scheme/mlkem, in coefficients.
	PieceSize = 256 / 4
	// EntrySize is the length of an entryBuffer there, in coefficients.
	EntrySize = 256 + 112
)

// Centered returns x modulo Q, in (-Q/2, Q/2).
func Centered(x int) int { return (x%Q+Q+Q/2)%Q - Q/2 }

// Zeta returns ζ^BitRev7(i), with ζ = 17 (FIPS 203, Appendix A).
func Zeta(i int) int {
	power := 1
	for range bits.Reverse8(uint8(i)) >> 1 {
		power = power * 17 % Q
	}
	return power
}
