package mlkem

// A poly is 256 integers that stand for their residues modulo q. They are
// reduced only as far as the next step needs, so each function states the range
// that it takes and gives. Levels may differ in which such integer they give.
type poly = [n]int16

// A ringElement is a polynomial in Z_q[X]/(X²⁵⁶ + 1).
type ringElement poly

// An nttElement is the NTT of a ringElement: 128 polynomials of degree one.
type nttElement poly

// reduce returns x modulo q, in (-q, q), for |x| < 2³⁰. It is Barrett's method.
func reduce(x int32) int16 {
	const inverse = (1 << 32) / q
	quotient := int32((int64(x)*inverse + 1<<31) >> 32)
	return int16(x - quotient*q)
}

// canonical returns x modulo q, in [0, q).
func canonical(x int16) int16 {
	x = reduce(int32(x))
	return x + (x>>15)&q // Add q if x is negative.
}

// addGeneric adds g to f, without reducing. The sums must fit in 16 bits.
func addGeneric(f, g *ringElement) {
	for i := range f {
		f[i] += g[i]
	}
}

// subtractGeneric subtracts g from f, without reducing. The differences must
// fit in 16 bits.
func subtractGeneric(f, g *ringElement) {
	for i := range f {
		f[i] -= g[i]
	}
}

// normalizeGeneric brings any coefficients into [0, q).
func normalizeGeneric(f *nttElement) {
	for i := range f {
		f[i] = canonical(f[i])
	}
}
