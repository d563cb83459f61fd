//go:build !purego

package bcns15

import "github.com/keyrace/keyrace/internal/crypto/cpu"

// The AVX2 and AVX-512 kernels lay out an nttPoly in the same way.
var transformedAVector = cachedTransform(transformAVX2)

// transformedA returns the transform of a.
func transformedA() *nttPoly {
	if cpu.AVX2 {
		return transformedAVector()
	}
	return transformedAGeneric()
}

func sample(dst *[4 * batch]byte, uniform *[batchSize]byte) {
	switch {
	case cpu.AVX512:
		sampleAVX512(dst, uniform)
	case cpu.AVX2:
		sampleAVX2(dst, uniform)
	default:
		sampleGeneric(dst, uniform)
	}
}

func transform(dst *nttPoly, p *poly) {
	switch {
	case cpu.AVX512:
		transformAVX512(dst, p)
	case cpu.AVX2:
		transformAVX2(dst, p)
	default:
		transformGeneric(dst, p)
	}
}

func product(dst *poly, a, s *nttPoly, e *poly) {
	switch {
	case cpu.AVX512:
		productAVX512(dst, a, s, e)
	case cpu.AVX2:
		productAVX2(dst, a, s, e)
	default:
		productGeneric(dst, a, s, e)
	}
}

func round(key, hint *bitString, v *poly, dither *[2 * bitsSize]byte) {
	switch {
	case cpu.AVX512:
		roundAVX512(key, hint, v, dither)
	case cpu.AVX2:
		roundAVX2(key, hint, v, dither)
	default:
		roundGeneric(key, hint, v, dither)
	}
}

func reconcile(key *bitString, w *poly, hint *bitString) {
	switch {
	case cpu.AVX512:
		reconcileAVX512(key, w, hint)
	case cpu.AVX2:
		reconcileAVX2(key, w, hint)
	default:
		reconcileGeneric(key, w, hint)
	}
}
