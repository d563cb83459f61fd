// Package textbook is curve arithmetic as textbooks give it, in affine and in
// homogeneous projective coordinates, for the study that compares the two. Its
// time depends on its inputs, secret ones too, so it must be used for nothing else.
//
// I, M and S count a formula's inversions, products and squares.
package textbook

import "github.com/keyrace/keyrace/internal/crypto/arith/field"

// A weierstrass is the arithmetic of any curve y^2 = x^3 - 3x + b over a field.
// The additions need two finite points that differ in x.
type weierstrass[E field.Element] struct{ *field.Field[E] }

type affine[E field.Element] struct{ x, y E }

// A projective point is (x/z, y/z).
type projective[E field.Element] struct{ x, y, z E }

// addAffine sets p = p + q, in I + 2M + S.
func (f weierstrass[E]) addAffine(p, q *affine[E]) {
	var rise, run E
	f.Sub(&rise, &q.y, &p.y)
	f.Sub(&run, &q.x, &p.x)
	f.followLine(p, &q.x, &rise, &run)
}

// doubleAffine sets p = 2p, in I + 2M + 2S.
func (f weierstrass[E]) doubleAffine(p *affine[E]) {
	var rise, run E
	f.Square(&rise, &p.x)
	f.Sub(&rise, &rise, &f.One)
	f.triple(&rise)
	f.Add(&run, &p.y, &p.y)
	f.followLine(p, &p.x, &rise, &run)
}

// followLine replaces p by the reflection of the third point on the line through
// p and a point at otherX, whose slope is rise/run.
func (f weierstrass[E]) followLine(p *affine[E], otherX, rise, run *E) {
	var slope, x, y E
	f.Invert(&slope, run)
	f.Mul(&slope, &slope, rise)
	f.Square(&x, &slope)
	f.Sub(&x, &x, &p.x)
	f.Sub(&x, &x, otherX)
	f.Sub(&y, &p.x, &x)
	f.Mul(&y, &y, &slope)
	f.Sub(&p.y, &y, &p.y)
	p.x = x
}

// triple sets x = 3x.
func (f weierstrass[E]) triple(x *E) {
	var twice E
	f.Add(&twice, x, x)
	f.Add(x, x, &twice)
}

// add sets p = p + q, in 12M + 2S. The slope is u/v.
func (f weierstrass[E]) add(p, q *projective[E]) {
	var x1z2, y1z2, z, u, v, vv, vvv, r, w E
	f.Mul(&x1z2, &p.x, &q.z)
	f.Mul(&y1z2, &p.y, &q.z)
	f.Mul(&z, &p.z, &q.z)
	f.Mul(&u, &q.y, &p.z)
	f.Sub(&u, &u, &y1z2)
	f.Mul(&v, &q.x, &p.z)
	f.Sub(&v, &v, &x1z2)
	f.Square(&vv, &v)
	f.Mul(&vvv, &vv, &v)
	f.Mul(&r, &vv, &x1z2)

	f.Square(&w, &u) // w = u^2 z - v^3 - 2r
	f.Mul(&w, &w, &z)
	f.Sub(&w, &w, &vvv)
	f.Sub(&w, &w, &r)
	f.Sub(&w, &w, &r)

	f.Mul(&p.x, &v, &w)
	f.Sub(&r, &r, &w) // y = u(r - w) - v^3 y1 z2
	f.Mul(&r, &r, &u)
	f.Mul(&y1z2, &y1z2, &vvv)
	f.Sub(&p.y, &r, &y1z2)
	f.Mul(&p.z, &vvv, &z)
}

// double sets p = 2p, in 7M + 3S. The slope is w/s.
func (f weierstrass[E]) double(p *projective[E]) {
	var w, s, r, c, h E
	f.Sub(&w, &p.x, &p.z) // w = 3(x - z)(x + z)
	f.Add(&h, &p.x, &p.z)
	f.Mul(&w, &w, &h)
	f.triple(&w)
	f.Mul(&s, &p.y, &p.z) // s = 2yz
	f.Add(&s, &s, &s)
	f.Mul(&r, &p.y, &s)
	f.Mul(&c, &p.x, &r) // c = 2xr
	f.Add(&c, &c, &c)
	f.Square(&h, &w) // h = w^2 - 2c
	f.Sub(&h, &h, &c)
	f.Sub(&h, &h, &c)

	f.Mul(&p.x, &h, &s)
	f.Sub(&c, &c, &h) // y = w(c - h) - 2r^2
	f.Mul(&c, &c, &w)
	f.Square(&r, &r)
	f.Sub(&c, &c, &r)
	f.Sub(&p.y, &c, &r)
	f.Square(&p.z, &s)
	f.Mul(&p.z, &p.z, &s)
}

func (f weierstrass[E]) toProjective(p affine[E]) projective[E] {
	return projective[E]{p.x, p.y, f.One}
}

func (f weierstrass[E]) toAffine(p projective[E]) affine[E] {
	f.Invert(&p.z, &p.z)
	f.Mul(&p.x, &p.x, &p.z)
	f.Mul(&p.y, &p.y, &p.z)
	return affine[E]{p.x, p.y}
}

// mul returns [k]p by doubling and adding from the left. k is big-endian, and in
// [1, n) for the curve's prime order n, so no addition meets equal x.
func (f weierstrass[E]) mul(k []byte, p affine[E]) affine[E] {
	base := f.toProjective(p)
	sum := base
	seenTopBit := false
	for i := range 8 * len(k) {
		bit := k[i/8]&(0x80>>(i%8)) != 0
		if !seenTopBit {
			seenTopBit = bit
			continue
		}
		f.double(&sum)
		if bit {
			f.add(&sum, &base)
		}
	}
	return f.toAffine(sum)
}
