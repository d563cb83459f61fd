package ring12289

import "math/bits"

// A Domain is one scheme's transform, with the details in which its use of the
// ring differs from the other's. With ψ of order 2048, and brv reversing ten
// bits, both rest on
//
//	T(x)[i] = Σ x[j]·ψ^((2·brv(i)+1)·j).
type Domain struct {
	// reversed transforms by brv∘T∘brv, and goes back by T⁻¹∘brv. The two are
	// not inverses: the first takes noise to be in bit-reversed order already.
	reversed bool
	// productFactor and noiseFactor weigh the two terms of MulAdd.
	productFactor, noiseFactor int32
	// ditherStep is what a set bit of dither adds in Hint.
	ditherStep int16
	// limit is the least sum of distances that Reconcile takes for a 0.
	limit int32

	// zetas[k] is ψ^brv(k), and scale is the last factor of Product.
	zetas [N]factor
	scale factor
}

// The two domains. LN16's powers of 3 are left over from its authors' way of
// reducing, and show on the wire.
var (
	NewHope = Domain{reversed: true, productFactor: 1, noiseFactor: 1, ditherStep: 1, limit: 8 * Q}.withTables(7, N)
	LN16    = Domain{productFactor: 27, noiseFactor: 81, ditherStep: -1, limit: 8*Q + 1}.withTables(1945, 81*N)
)

// withTables computes d's tables, for the root ψ and a Product that divides by divisor.
func (d Domain) withTables(psi, divisor int) *Domain {
	zeta := 1
	for k := range N {
		d.zetas[reverse(k)] = factor(zeta) * one
		zeta = zeta * psi % Q
	}
	// By Fermat's little theorem, the inverse is divisor to the power Q − 2.
	inverse := 1
	power := divisor % Q
	for exponent := Q - 2; exponent > 0; exponent /= 2 {
		if exponent%2 == 1 {
			inverse = inverse * power % Q
		}
		power = power * power % Q
	}
	d.scale = factor(inverse) * one
	return &d
}

// Forward transforms noise, in [−16, 16], in place. The entries that it gives
// are not reduced, and differ from level to level by multiples of Q.
func (d *Domain) Forward(p *Poly) { d.forward(p) }

// MulAdd sets dst to a∘s + e in [0, Q), entry by entry; for LN16, to 27·a∘s + 81·e.
// a is in [0, 2^14). dst may be any of the three.
func (d *Domain) MulAdd(dst, a, s, e *Poly) { d.mulAdd(dst, a, s, e) }

// Product transforms a∘s back, adds the noise e, and sets dst to that in [0, Q).
// LN16 divides by 81 before it adds. a is in [0, 2^14), and e in [−16, 16].
// dst may be any of the three.
func (d *Domain) Product(dst, a, s, e *Poly) { d.product(dst, a, s, e) }

// A factor holds w/Q in fixed point, with 64 fractional bits and no integer part.
// A product with it overflows by whole numbers, which drops the multiples of Q.
type factor int64

const one factor = 1 << 64 / Q

// times returns x·f mod Q, at most Q/2 in size. f is w·one, and |x·w| < 2^48.
func (f factor) times(x int32) int32 {
	fraction := (int64(x) * int64(f)) >> 32 // of x·w/Q, in [−1/2, 1/2), with 32 bits
	return int32((fraction*Q + 1<<31) >> 32)
}

// canonical brings x from (−Q, Q) into [0, Q).
func canonical(x int32) int16 { return int16(x + ((x >> 31) & Q)) }

// reverse is brv: it reverses the ten bits of an index.
func reverse(i int) int { return int(bits.Reverse16(uint16(i)) >> (16 - 10)) }

// index returns where the domain keeps what T has at index i.
func (d *Domain) index(i int) int {
	if d.reversed {
		return reverse(i)
	}
	return i
}

// forwardGeneric does Cooley–Tukey butterflies, two layers at a time. Each layer
// adds about Q/2 to the bound, so only the end needs a reduction.
func (d *Domain) forwardGeneric(p *Poly) {
	var x [N]int32
	for i := range x {
		x[i] = int32(p[d.index(i)])
	}
	for size := N / 4; size > 0; size /= 4 {
		for k, start := N/4/size, 0; start < N; k, start = k+1, start+4*size {
			outer, left, right := d.zetas[k], d.zetas[2*k], d.zetas[2*k+1]
			x0, x1, x2, x3 := fourRuns(&x, start, size)
			for j := range x0 {
				t2, t3 := outer.times(x2[j]), outer.times(x3[j])
				t0 := left.times(x1[j] + t3)
				t1 := right.times(x1[j] - t3)
				x0[j], x1[j], x2[j], x3[j] = x0[j]+t2+t0, x0[j]+t2-t0, x0[j]-t2+t1, x0[j]-t2-t1
			}
		}
	}
	for i := range x {
		p[d.index(i)] = int16(one.times(x[i]))
	}
}

// fourRuns returns four adjacent slices of x, each of the given size.
func fourRuns(x *[N]int32, start, size int) (x0, x1, x2, x3 []int32) {
	return x[start:][:size], x[start+size:][:size], x[start+2*size:][:size], x[start+3*size:][:size]
}

func (d *Domain) mulAddGeneric(dst, a, s, e *Poly) {
	productFactor := factor(d.productFactor) * one
	noiseFactor := factor(d.noiseFactor) * one
	for i := range dst {
		sum := productFactor*factor(int32(a[i])*int32(s[i])) + noiseFactor*factor(e[i])
		dst[i] = canonical(sum.times(1))
	}
}

// productGeneric does Gentleman–Sande butterflies, two layers at a time. The sums
// reach 1024·Q/2 at most. The inverse of zetas[k] is minus the entry that mirrors
// it in its layer.
func (d *Domain) productGeneric(dst, a, s, e *Poly) {
	var x [N]int32
	for i := range x {
		at := d.index(i)
		x[i] = one.times(int32(a[at]) * int32(s[at]))
	}
	for size := 1; size < N; size *= 4 {
		for k, start := N/2/size-1, 0; start < N; k, start = k-1, start+4*size {
			outer, left, right := d.zetas[k], d.zetas[2*k+1], d.zetas[2*k]
			x0, x1, x2, x3 := fourRuns(&x, start, size)
			for j := range x0 {
				t0 := x0[j] + x1[j]
				t1 := left.times(x1[j] - x0[j])
				t2 := x2[j] + x3[j]
				t3 := right.times(x3[j] - x2[j])
				x0[j], x1[j], x2[j], x3[j] = t0+t2, t1+t3, outer.times(t2-t0), outer.times(t3-t1)
			}
		}
	}
	for i := range x {
		dst[i] = canonical(d.scale.times(x[i]) + int32(e[i]))
	}
}
