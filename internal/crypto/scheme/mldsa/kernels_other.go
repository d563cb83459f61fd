//go:build !amd64 || purego

package mldsa

import "github.com/keyrace/keyrace/internal/crypto/symmetric/keccak"

func ntt(out *nttElement, f *ringElement) { nttGeneric(out, f) }

func inverseNTT(out *ringElement, f *nttElement) { inverseNTTGeneric(out, f) }

func dot(out, first *nttElement, rest, b []nttElement) { dotGeneric(out, first, rest, b) }

func isShort(f *ringElement, bound int32) bool { return isShortGeneric(f, bound) }

func power2Round(t, s *ringElement) { power2RoundGeneric(t, s) }

func decompose(high, w *ringElement, r rounding) { decomposeGeneric(high, w, r) }

func join(s1, s2 *ringElement) { joinGeneric(s1, s2) }

func respond(y, low, product *ringElement) { respondGeneric(y, low, product) }

func makeHint(h *hintRow, high, low, ct0 *ringElement, gamma2 int32) {
	makeHintGeneric(h, high, low, ct0, gamma2)
}

func pack(vector []byte, i int, f *ringElement, c coding) { packGeneric(vector, i, f, c) }

func unpack(f *ringElement, vector []byte, i int, c coding) { unpackGeneric(f, vector, i, c) }

func signedBits(c *ringElement, nonzero, negative *[n / 64]uint64, size int32) {
	signedBitsGeneric(c, nonzero, negative, size)
}

func candidates(entries []nttElement, start, count int, lanes *keccak.Lanes) {
	candidatesGeneric(entries, start, count, lanes)
}

func shuffle(nonzero, negative *[n / 64]uint64, swaps *[maxTau]byte, signs uint64, tau int) {
	shuffleGeneric(nonzero, negative, swaps, signs, tau)
}

func firstRejected(f *nttElement) int { return firstRejectedGeneric(f) }

func sampleSecret(out *[blockNibbles]byte, lanes *keccak.Lanes, lane int, eta int32) int {
	return sampleSecretGeneric(out, lanes, lane, eta)
}
