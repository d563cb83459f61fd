package textbook

import (
	"github.com/keyrace/keyrace/internal/crypto/arith/fp2"
	"github.com/keyrace/keyrace/internal/crypto/arith/kummer"
)

// A line is the x-only arithmetic of y^2 = x^3 + ax^2 + x. A product with the
// curve's constant counts as M, because in SIDH that is any element. The projective
// formulas are written here because those of package kummer use other field kernels
// than the affine ones do, which would distort the comparison.
type line struct {
	fp2.Field
	affine kummer.Affine
	// a24 is (a + 2)/4.
	a24, one fp2.Element
}

// An xz is the point whose x is x/z.
type xz struct{ x, z fp2.Element }

// newLine returns SIDH's starting curve, a = 6.
func newLine(f fp2.Field) *line {
	return &line{Field: f, affine: kummer.Affine{Field: f, A: f.Int(6)}, a24: f.Int(2), one: f.One()}
}

// add returns p + q, given p - q, in 4M + 2S.
func (f *line) add(p, q, difference *xz) xz {
	a := f.Mul(f.Add(p.x, p.z), f.Sub(q.x, q.z))
	b := f.Mul(f.Sub(p.x, p.z), f.Add(q.x, q.z))
	return xz{f.Mul(difference.z, f.Square(f.Add(a, b))), f.Mul(difference.x, f.Square(f.Sub(a, b)))}
}

// double returns 2p, in 3M + 2S.
func (f *line) double(p *xz) xz {
	sum := f.Square(f.Add(p.x, p.z))
	difference := f.Square(f.Sub(p.x, p.z))
	fourXZ := f.Sub(sum, difference)
	return xz{f.Mul(sum, difference), f.Mul(fourXZ, f.Add(difference, f.Mul(f.a24, fourXZ)))}
}

// chains start from x = 5 + 7i. Its order has a large odd factor, so no doubling
// reaches infinity.
func (f *line) chains() Chains {
	encoding := make([]byte, f.Size())
	encoding[0], encoding[f.Size()/2] = 5, 7
	start, _ := f.Decode(encoding) // Both numbers are below p.
	twice := f.affine.Double(start)

	elementChain := func(x *fp2.Element, step func()) Chain {
		return Chain{Step: step, Value: func() []byte { return f.Append(nil, *x) }}
	}
	projectiveChain := func(p *xz, step func()) Chain {
		return Chain{Step: step, Value: func() []byte { return f.Append(nil, f.Mul(p.x, f.Invert(p.z))) }}
	}

	// The additions keep the last three terms. The first is the difference of the
	// other two, which x-only addition needs.
	xs := [3]fp2.Element{start, start, twice}
	ps := [3]xz{{start, f.one}, {start, f.one}, {twice, f.one}}
	x := start
	p := xz{start, f.one}
	product, inverse := twice, twice
	return Chains{
		AffineAdd: elementChain(&xs[2], func() {
			sum := f.affine.Add(xs[2], xs[1], xs[0])
			xs[0], xs[1], xs[2] = xs[1], xs[2], sum
		}),
		ProjectiveAdd: projectiveChain(&ps[2], func() {
			sum := f.add(&ps[2], &ps[1], &ps[0])
			ps[0], ps[1], ps[2] = ps[1], ps[2], sum
		}),
		AffineDouble:     elementChain(&x, func() { x = f.affine.Double(x) }),
		ProjectiveDouble: projectiveChain(&p, func() { p = f.double(&p) }),
		Mul:              elementChain(&product, func() { product = f.Mul(product, twice) }),
		Invert:           elementChain(&inverse, func() { inverse = f.Invert(inverse) }),
	}
}
