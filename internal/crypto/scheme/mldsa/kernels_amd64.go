//go:build !purego

package mldsa

import (
	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/crypto/symmetric/keccak"
)

// Each function picks a kernel, after any check of bounds that the assembly needs.
// The samplers would gain little from wider registers, so 256 bits serve both levels.

func ntt(out *nttElement, f *ringElement) {
	switch {
	case cpu.AVX512:
		nttAVX512((*poly)(out), (*poly)(f))
	case cpu.AVX2:
		nttAVX2((*poly)(out), (*poly)(f))
	default:
		nttGeneric(out, f)
	}
}

func inverseNTT(out *ringElement, f *nttElement) {
	switch {
	case cpu.AVX512:
		inverseNTTAVX512((*poly)(out), (*poly)(f))
	case cpu.AVX2:
		inverseNTTAVX2((*poly)(out), (*poly)(f))
	default:
		inverseNTTGeneric(out, f)
	}
}

func dot(out, first *nttElement, rest, b []nttElement) {
	_ = b[len(rest)]
	var others *poly
	if len(rest) > 0 {
		others = (*poly)(&rest[0])
	}
	switch {
	case cpu.AVX512:
		dotAVX512((*poly)(out), (*poly)(first), others, (*poly)(&b[0]), len(rest))
	case cpu.AVX2:
		dotAVX2((*poly)(out), (*poly)(first), others, (*poly)(&b[0]), len(rest))
	default:
		dotGeneric(out, first, rest, b)
	}
}

func isShort(f *ringElement, bound int32) bool {
	switch {
	case cpu.AVX512:
		return isShortAVX512((*poly)(f), bound)
	case cpu.AVX2:
		return isShortAVX2((*poly)(f), bound)
	default:
		return isShortGeneric(f, bound)
	}
}

func power2Round(t, s *ringElement) {
	switch {
	case cpu.AVX512:
		power2RoundAVX512((*poly)(t), (*poly)(s))
	case cpu.AVX2:
		power2RoundAVX2((*poly)(t), (*poly)(s))
	default:
		power2RoundGeneric(t, s)
	}
}

func decompose(high, w *ringElement, r rounding) {
	switch {
	case cpu.AVX512:
		decomposeAVX512((*poly)(high), (*poly)(w), r.gamma2, r.reciprocal)
	case cpu.AVX2:
		decomposeAVX2((*poly)(high), (*poly)(w), r.gamma2, r.reciprocal)
	default:
		decomposeGeneric(high, w, r)
	}
}

func join(s1, s2 *ringElement) {
	switch {
	case cpu.AVX512:
		joinAVX512((*poly)(s1), (*poly)(s2))
	case cpu.AVX2:
		joinAVX2((*poly)(s1), (*poly)(s2))
	default:
		joinGeneric(s1, s2)
	}
}

func respond(y, low, product *ringElement) {
	switch {
	case cpu.AVX512:
		respondAVX512((*poly)(y), (*poly)(low), (*poly)(product))
	case cpu.AVX2:
		respondAVX2((*poly)(y), (*poly)(low), (*poly)(product))
	default:
		respondGeneric(y, low, product)
	}
}

func makeHint(h *hintRow, high, low, ct0 *ringElement, gamma2 int32) {
	switch {
	case cpu.AVX512:
		makeHintAVX512(h, (*poly)(high), (*poly)(low), (*poly)(ct0), gamma2)
	case cpu.AVX2:
		makeHintAVX2(h, (*poly)(high), (*poly)(low), (*poly)(ct0), gamma2)
	default:
		makeHintGeneric(h, high, low, ct0, gamma2)
	}
}

func pack(vector []byte, i int, f *ringElement, c coding) {
	switch {
	case cpu.AVX512:
		packAVX512(&c.element(vector, i)[0], (*poly)(f), c.d, c.flip, c.offset)
	case cpu.AVX2:
		packAVX2(&c.element(vector, i)[0], (*poly)(f), c.d, c.flip, c.offset)
	default:
		packGeneric(vector, i, f, c)
	}
}

func unpack(f *ringElement, vector []byte, i int, c coding) {
	switch {
	case cpu.AVX512:
		unpackAVX512((*poly)(f), &c.element(vector, i)[0], c.d, c.flip, c.offset)
	case cpu.AVX2:
		unpackAVX2((*poly)(f), &c.element(vector, i)[0], c.d, c.flip, c.offset)
	default:
		unpackGeneric(f, vector, i, c)
	}
}

func signedBits(c *ringElement, nonzero, negative *[n / 64]uint64, size int32) {
	switch {
	case cpu.AVX512:
		signedBitsAVX512((*poly)(c), nonzero, negative, size)
	case cpu.AVX2:
		signedBitsAVX2((*poly)(c), nonzero, negative, size)
	default:
		signedBitsGeneric(c, nonzero, negative, size)
	}
}

func candidates(entries []nttElement, start, count int, lanes *keccak.Lanes) {
	if cpu.AVX2 {
		_ = lanes[0][len(entries)-1]
		out := entries[0][start : start+count]
		candidatesAVX2(&out[0], len(entries), count, (*[25][keccak.Width]uint64)(lanes))
		return
	}
	candidatesGeneric(entries, start, count, lanes)
}

func shuffle(nonzero, negative *[n / 64]uint64, swaps *[maxTau]byte, signs uint64, tau int) {
	if cpu.AVX2 {
		_ = swaps[tau-1]
		shuffleAVX2(nonzero, negative, swaps, signs, tau)
		return
	}
	shuffleGeneric(nonzero, negative, swaps, signs, tau)
}

func firstRejected(f *nttElement) int {
	if cpu.AVX2 {
		return firstRejectedAVX2((*poly)(f))
	}
	return firstRejectedGeneric(f)
}

func sampleSecret(out *[blockNibbles]byte, lanes *keccak.Lanes, lane int, eta int32) int {
	if cpu.AVX2 {
		return sampleSecretAVX2(out, &lanes[0][lane], int(eta))
	}
	return sampleSecretGeneric(out, lanes, lane, eta)
}
