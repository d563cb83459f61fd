//go:build !amd64 || purego

package ntru

// Widest returns the widest vectors that the kernels may use.
func Widest() Width { return Scalar }

func (r ring) addSparse(dst *poly, src *doubled, s sparse) { r.addSparseGeneric(dst, src, s) }
func (r ring) addDense(dst *poly, src *doubled, a *poly)   { r.addDenseGeneric(dst, src, a) }
func (r ring) split(e, te *poly)                           { r.splitGeneric(e, te) }
func (r ring) pack(dst *packed, src *poly)                 { packBits(dst[:], src[:r.n], qBits) }
func (r ring) addUnpacked(dst *poly, src *packed)          { addUnpackedBits(dst[:r.n], src[:], qBits) }
func (r ring) packTrits(dst *trits, src *poly)             { packBits(dst[:], src[:r.n], tritBits) }
func (r ring) addTrits(dst *poly, src *trits)              { addUnpackedBits(dst[:r.n], src[:], tritBits) }
