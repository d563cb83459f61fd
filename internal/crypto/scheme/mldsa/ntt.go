package mldsa

import "math/bits"

// A poly is 256 coefficients modulo q. Each function states the range of the
// representatives that it takes and gives.
type poly = [n]int32

type (
	ringElement poly // of Z_q[X]/(X²⁵⁶+1)
	nttElement  poly // its transform, in the standard's order
)

// A factor is a constant w in (-q/2, q/2), with w/q in units of 2⁻³².
type factor struct{ w, quotient int32 }

func newFactor(w int64) factor {
	w = (w+q/2)%q - q/2
	// Adding q keeps the dividend positive. It adds 2³² to the quotient, which int32 drops.
	quotient := ((w+q)<<32 + q/2) / q
	return factor{int32(w), int32(quotient)}
}

// times returns a·w, in (-qε, q+qε) with ε = |a|/2³³, and so in (-q/4, 5q/4).
func (f factor) times(a int32) int32 {
	return a*f.w - int32(int64(a)*int64(f.quotient)>>32)*q
}

// zetas[m] is ζ^BitRev₈(m), where ζ = 1753 has order 512.
var zetas = func() (table [n]factor) {
	power := int64(1)
	for i := range table {
		table[bits.Reverse8(uint8(i))] = newFactor(power)
		power = power * 1753 % q
	}
	return table
}()

// The last layer of the inverse transform also divides by 256, and multiplies by
// the 2³² that dot divides by.
var (
	scale      = newFactor(1 << 32 / n)
	scaledZeta = newFactor(1 << 32 / n * int64(zetas[1].w+q))
)

// nttGeneric is Algorithm 41. It takes |f| ≤ q/2 and gives |out| < 9q.
func nttGeneric(out *nttElement, f *ringElement) {
	*out = nttElement(*f)
	// Two layers at a time, on the four quarters of each block. Every index is below
	// 256; the conversions to uint8 only remove the bounds checks.
	for m, size := 1, n/4; size > 0; size /= 4 {
		for start := 0; start < n; start, m = start+4*size, m+1 {
			outer, left, right := zetas[uint8(m)], zetas[uint8(2*m)], zetas[uint8(2*m+1)]
			for j := start; j < start+size; j++ {
				a, b, c, d := &out[uint8(j)], &out[uint8(j+size)], &out[uint8(j+2*size)], &out[uint8(j+3*size)]
				s, t := outer.times(*c), outer.times(*d)
				u, v := left.times(*b+t), right.times(*b-t)
				sum, difference := *a+s, *a-s
				*a, *b = sum+u, sum-u
				*c, *d = difference+v, difference-v
			}
		}
		m *= 2
	}
}

// inverseNTTGeneric is Algorithm 42, times 2³². It takes |f| ≤ q, so that a sum of
// all 256 stays below 2³¹, and gives out in (-q/4, 5q/4).
func inverseNTTGeneric(out *ringElement, f *nttElement) {
	*out = ringElement(*f)
	for m, size := n/2-1, 1; size < n/4; size *= 4 {
		for start := 0; start < n; start, m = start+4*size, m-1 {
			outer, left, right := zetas[uint8(m)], zetas[uint8(2*m+1)], zetas[uint8(2*m)]
			for j := start; j < start+size; j++ {
				a, b, c, d := &out[uint8(j)], &out[uint8(j+size)], &out[uint8(j+2*size)], &out[uint8(j+3*size)]
				s, t := *a+*b, *c+*d
				u, v := left.times(*b-*a), right.times(*d-*c)
				*a, *b = s+t, u+v
				*c, *d = outer.times(t-s), outer.times(v-u)
			}
		}
		m /= 2
	}
	for j := range n / 4 {
		a, b, c, d := &out[j], &out[j+n/4], &out[j+n/2], &out[j+3*n/4]
		s, t := *a+*b, *c+*d
		u, v := zetas[3].times(*b-*a), zetas[2].times(*d-*c)
		*a, *b = scale.times(s+t), scale.times(u+v)
		*c, *d = scaledZeta.times(t-s), scaledZeta.times(v-u)
	}
}

// qInverse is 1/q modulo 2³².
const qInverse = 58728449

// dotGeneric sets out to (first·b[0] + rest[0]·b[1] + …)/2³². While the sum of
// products stays below 256q², it gives |out| ≤ q.
func dotGeneric(out, first *nttElement, rest, b []nttElement) {
	var sums [n]int64
	for j := range sums {
		sums[j] = int64(first[j]) * int64(b[0][j])
	}
	for i := range rest {
		f, g := &rest[i], &b[i+1]
		for j := range sums {
			sums[j] += int64(f[j]) * int64(g[j])
		}
	}
	for j, sum := range &sums {
		out[j] = int32((sum - int64(int32(sum)*qInverse)*q) >> 32)
	}
}

// multiply sets out to the inner product of a and b, out of the NTT domain and
// in (-q/4, 5q/4).
func multiply(out *ringElement, a, b []nttElement) { multiplyParts(out, &a[0], a[1:], b) }

// multiplyParts is multiply for a vector whose first element lies apart.
func multiplyParts(out *ringElement, first *nttElement, rest, b []nttElement) {
	dot((*nttElement)(out), first, rest, b)
	inverseNTT(out, (*nttElement)(out))
}
