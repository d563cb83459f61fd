package ibe

import (
	"crypto/sha1"
	"crypto/subtle"
)

type digest = [sha1.Size]byte

// hashWithPrefix returns the hash of previous || s.
func hashWithPrefix(previous digest, s []byte) digest {
	const usualSize = 128 // An input of up to this size stays on the stack.
	input := make([]byte, 0, usualSize)
	input = append(input, previous[:]...)
	input = append(input, s...)
	return sha1.Sum(input)
}

// wideHash returns the integer that HashToRange reduces (RFC 5091, section 4.1.1).
func wideHash(s []byte) (wide [2 * sha1.Size]byte) {
	first := hashWithPrefix(digest{}, s)
	second := hashWithPrefix(first, s)
	copy(wide[:], first[:])
	copy(wide[sha1.Size:], second[:])
	return wide
}

// mask XORs data with HashBytes of the seed (RFC 5091, section 4.2.1).
func mask(data, seed []byte) {
	key := sha1.Sum(seed)
	var counter digest
	for len(data) > 0 {
		counter = sha1.Sum(counter[:])
		block := hashWithPrefix(counter, key[:])
		done := subtle.XORBytes(data, data, block[:])
		data = data[done:]
	}
}

// maskWithValue XORs rho with the hash of a pairing value.
func maskWithValue(rho []byte, theta value) {
	hash := sha1.Sum(theta.append(make([]byte, 0, PointSize)))
	subtle.XORBytes(rho, rho, hash[:])
}

// hashToScalar returns l, the secret that a ciphertext commits to.
func hashToScalar(rho, message []byte) (l scalar) {
	hash := sha1.Sum(message)
	input := make([]byte, 0, 2*sha1.Size)
	input = append(input, rho...)
	input = append(input, hash[:]...)
	wide := wideHash(input)
	fq.SetReduced(&l, wide[:])
	return l
}

// hashToCurve returns the point whose multiple by h stands for an identity.
func hashToCurve(identity []byte) affine {
	var y element
	wide := wideHash(identity)
	fp.SetReduced(&y, wide[:])
	return lift(&y)
}
