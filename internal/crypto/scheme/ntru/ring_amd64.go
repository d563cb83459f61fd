//go:build !purego

package ntru

import "github.com/keyrace/keyrace/internal/crypto/cpu"

// Widest returns the widest vectors that the kernels may use.
func Widest() Width {
	switch {
	case cpu.AVX512:
		return Width512
	case cpu.AVX2:
		return Width256
	}
	return Scalar
}

// addSparse adds s·src to dst.
func (r ring) addSparse(dst *poly, src *doubled, s sparse) {
	switch r.width {
	case Width512:
		addSparseAVX512(&dst[0], &src[r.n], &s[0], len(s)/2, r.n)
	case Width256:
		addSparseAVX2(&dst[0], &src[r.n], &s[0], len(s)/2, r.n)
	case Width128:
		addSparseAVX(&dst[0], &src[r.n], &s[0], len(s)/2, r.n)
	default:
		r.addSparseGeneric(dst, src, s)
	}
	clear(dst[r.n:]) // The kernels write whole stretches.
}

// addDense adds a·src to dst.
func (r ring) addDense(dst *poly, src *doubled, a *poly) {
	switch r.width {
	case Width512:
		addDenseAVX512(&dst[0], &src[r.n], &a[0], r.n)
	case Width256:
		addDenseAVX2(&dst[0], &src[r.n], &a[0], r.n)
	case Width128:
		addDenseAVX(&dst[0], &src[r.n], &a[0], r.n)
	default:
		r.addDenseGeneric(dst, src, a)
	}
	clear(dst[r.n:]) // The kernels write whole stretches.
}

// split separates a ciphertext into its two terms, as splitGeneric does.
func (r ring) split(e, te *poly) {
	switch r.width {
	case Width512:
		splitAVX512(&e[0], &te[0], r.n)
	case Width256:
		splitAVX2(&e[0], &te[0], r.n)
	case Width128:
		splitAVX(&e[0], &te[0], r.n)
	default:
		r.splitGeneric(e, te)
	}
}

// pack encodes src mod q. It may write zeros beyond the encoding.
func (r ring) pack(dst *packed, src *poly) {
	switch r.width {
	case Width512:
		pack11AVX512(&dst[0], &src[0], r.n)
	case Width256:
		pack11AVX2(&dst[0], &src[0], r.n)
	case Width128:
		pack11AVX(&dst[0], &src[0], r.n)
	default:
		packBits(dst[:], src[:r.n], qBits)
	}
}

// addUnpacked adds to dst what src encodes. The rest of src must be zero.
func (r ring) addUnpacked(dst *poly, src *packed) {
	switch r.width {
	case Width512:
		addUnpacked11AVX512(&dst[0], &src[0], r.n)
	case Width256:
		addUnpacked11AVX2(&dst[0], &src[0], r.n)
	case Width128:
		addUnpacked11AVX(&dst[0], &src[0], r.n)
	default:
		addUnpackedBits(dst[:r.n], src[:], qBits)
	}
}

// packTrits encodes src mod 4. It may write zeros beyond the encoding.
func (r ring) packTrits(dst *trits, src *poly) {
	switch r.width {
	case Width512:
		pack2AVX512(&dst[0], &src[0], r.n)
	case Width256:
		pack2AVX2(&dst[0], &src[0], r.n)
	case Width128:
		pack2AVX(&dst[0], &src[0], r.n)
	default:
		packBits(dst[:], src[:r.n], tritBits)
	}
}

// addTrits adds src to dst.
func (r ring) addTrits(dst *poly, src *trits) {
	switch r.width {
	case Width512:
		addUnpacked2AVX512(&dst[0], &src[0], r.n)
	case Width256:
		addUnpacked2AVX2(&dst[0], &src[0], r.n)
	case Width128:
		addUnpacked2AVX(&dst[0], &src[0], r.n)
	default:
		addUnpackedBits(dst[:r.n], src[:], tritBits)
	}
}
