//go:build !amd64 || purego

package bcns15

// transformedA returns the transform of a.
func transformedA() *nttPoly { return transformedAGeneric() }

func sample(dst *[4 * batch]byte, uniform *[batchSize]byte) {
	sampleGeneric(dst, uniform)
}

func transform(dst *nttPoly, p *poly) {
	transformGeneric(dst, p)
}

func product(dst *poly, a, s *nttPoly, e *poly) {
	productGeneric(dst, a, s, e)
}

func round(key, hint *bitString, v *poly, dither *[2 * bitsSize]byte) {
	roundGeneric(key, hint, v, dither)
}

func reconcile(key *bitString, w *poly, hint *bitString) {
	reconcileGeneric(key, w, hint)
}
