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
	NewHope = Domain{reversed: true, productFactor: 1, noiseFactor: 1, ditherStep: 1, limit: 8 * Q}.with(7, N)
	LN16    = Domain{productFactor: 27, noiseFactor: 81, ditherStep: -1, limit: 8*Q + 1}.with(1945, 81*N)
)

// with completes d for the root ψ, and a Product that divides by divisor in all.
func (d Domain) with(psi, divisor int) *Domain {
	for k, zeta := 0, 1; k < N; k, zeta = k+1, zeta*psi%Q {
		d.zetas[reverse(k)] = factor(zeta) * one
	}
	inverse := 1 // by Fermat, divisor to the power Q − 2
	for exponent, power := Q-2, divisor%Q; exponent > 0; exponent, power = exponent/2, power*power%Q {
		if exponent%2 == 1 {
			inverse = inverse * power % Q
		}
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

// A factor is a number over Q, as a fraction of 2^64. Wrapping around then drops
// the multiples of Q from a product.
type factor int64

const one factor = 1 << 64 / Q

// times returns x·f mod Q, at most Q/2 in size. f is w·one, and |x·w| < 2^48.
func (f factor) times(x int32) int32 {
	return int32((int64(x)*int64(f)>>32*Q + 1<<31) >> 32)
}

// canonical brings x from (−Q, Q) into [0, Q).
func canonical(x int32) int16 { return int16(x + x>>31&Q) }

func reverse(i int) int { return int(bits.Reverse16(uint16(i)) >> 6) }

// place returns where the domain keeps what T has at index i.
func (d *Domain) place(i int) int {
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
		x[i] = int32(p[d.place(i)])
	}
	for size := N / 4; size > 0; size /= 4 {
		for k, start := N/4/size, 0; start < N; k, start = k+1, start+4*size {
			outer, left, right := d.zetas[k], d.zetas[2*k], d.zetas[2*k+1]
			x0, x1, x2, x3 := quarter(&x, start, size)
			for j := range x0 {
				t2, t3 := outer.times(x2[j]), outer.times(x3[j])
				t0, t1 := left.times(x1[j]+t3), right.times(x1[j]-t3)
				x0[j], x1[j], x2[j], x3[j] = x0[j]+t2+t0, x0[j]+t2-t0, x0[j]-t2+t1, x0[j]-t2-t1
			}
		}
	}
	for i := range x {
		p[d.place(i)] = int16(one.times(x[i]))
	}
}

// quarter returns four runs of x in a row.
func quarter(x *[N]int32, start, size int) (x0, x1, x2, x3 []int32) {
	return x[start:][:size], x[start+size:][:size], x[start+2*size:][:size], x[start+3*size:][:size]
}

func (d *Domain) mulAddGeneric(dst, a, s, e *Poly) {
	productFactor, noiseFactor := factor(d.productFactor)*one, factor(d.noiseFactor)*one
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
		at := d.place(i)
		x[i] = one.times(int32(a[at]) * int32(s[at]))
	}
	for size := 1; size < N; size *= 4 {
		for k, start := N/2/size-1, 0; start < N; k, start = k-1, start+4*size {
			outer, left, right := d.zetas[k], d.zetas[2*k+1], d.zetas[2*k]
			x0, x1, x2, x3 := quarter(&x, start, size)
			for j := range x0 {
				t0, t1 := x0[j]+x1[j], left.times(x1[j]-x0[j])
				t2, t3 := x2[j]+x3[j], right.times(x3[j]-x2[j])
				x0[j], x1[j], x2[j], x3[j] = t0+t2, t1+t3, outer.times(t2-t0), outer.times(t3-t1)
			}
		}
	}
	for i := range x {
		dst[i] = canonical(d.scale.times(x[i]) + int32(e[i]))
	}
}
