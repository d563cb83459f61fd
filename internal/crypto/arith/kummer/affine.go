package kummer

import "github.com/keyrace/keyrace/internal/crypto/arith/fp2"

// Affine is a line whose points are x alone, at an inversion for each operation.
// It cannot hold infinity; a result that would be is zero.
type Affine struct {
	Field fp2.Field
	A     fp2.Element
}

// Double returns x(2P) = (x^2 - 1)^2 / (4x(x^2 + Ax + 1)), in I + 3M + 2S.
func (c Affine) Double(x fp2.Element) fp2.Element {
	f, one := c.Field, c.Field.One()
	xx := f.Square(x)
	below := f.Mul(x, f.Add(f.Add(xx, f.Mul(c.A, x)), one))
	below = f.Add(below, below)
	return f.Mul(f.Square(f.Sub(xx, one)), f.Invert(f.Add(below, below)))
}

// Add returns x(P + Q) = (pq - 1)^2 / (x(P - Q) * (p - q)^2), in I + 3M + 2S.
func (c Affine) Add(p, q, difference fp2.Element) fp2.Element {
	f := c.Field
	above := f.Square(f.Sub(f.Mul(p, q), f.One()))
	return f.Mul(above, f.Invert(f.Mul(difference, f.Square(f.Sub(p, q)))))
}

// Through returns the A of the curve on which p, q and r are x(P), x(Q) and
// x(P - Q): (1 - pq - pr - qr)^2 / (4pqr) - p - q - r. It reports whether there is
// such a curve, and it is not singular.
func Through(f fp2.Field, p, q, r fp2.Element) (a fp2.Element, ok bool) {
	pq, sum, four := f.Mul(p, q), f.Add(p, q), f.Int(4)
	above := f.Square(f.Sub(f.One(), f.Add(pq, f.Mul(sum, r))))
	below := f.Mul(four, f.Mul(pq, r))
	a = f.Sub(f.Mul(above, f.Invert(below)), f.Add(sum, r))
	return a, !f.IsZero(below) && !f.IsZero(f.Sub(f.Square(a), four))
}

// Normalize returns the x of three finite points, with one inversion.
func (l *Line) Normalize(points *[3]Point) (xs [3]fp2.Element) {
	f := l.f
	var zs [3]fp2.Element
	for i := range points {
		xs[i], zs[i] = l.pairs.Unpack(&points[i])
	}
	inverse := f.Invert(f.Mul(f.Mul(zs[0], zs[1]), zs[2]))
	for i := range xs {
		xs[i] = f.Mul(f.Mul(xs[i], inverse), f.Mul(zs[(i+1)%3], zs[(i+2)%3]))
	}
	return xs
}

// IsInfinity reports whether p is infinity. (0 : 0) is not.
func (l *Line) IsInfinity(p *Point) bool {
	x, z := l.pairs.Unpack(p)
	return l.f.IsZero(z) && !l.f.IsZero(x)
}

// Distinct reports whether p and q are points with different x.
func (l *Line) Distinct(p, q *Point) bool {
	px, pz := l.pairs.Unpack(p)
	qx, qz := l.pairs.Unpack(q)
	return !l.f.IsZero(l.f.Sub(l.f.Mul(px, qz), l.f.Mul(qx, pz)))
}
