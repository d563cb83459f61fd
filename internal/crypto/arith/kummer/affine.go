package kummer

import "github.com/keyrace/keyrace/internal/crypto/arith/fp2"

// Affine is arithmetic on affine x-coordinates, with an inversion in each operation.
// It cannot represent infinity, and returns zero in its place.
type Affine struct {
	Field fp2.Field
	A     fp2.Element
}

// Double returns x(2P) = (x^2 - 1)^2 / (4x(x^2 + Ax + 1)), in I + 3M + 2S.
func (c Affine) Double(x fp2.Element) fp2.Element {
	f := c.Field
	xx := f.Square(x)
	numerator := f.Square(f.Sub(xx, f.One()))
	denominator := f.Add(xx, f.Mul(c.A, x))
	denominator = f.Mul(x, f.Add(denominator, f.One()))
	denominator = f.Add(denominator, denominator)
	denominator = f.Add(denominator, denominator)
	return f.Mul(numerator, f.Invert(denominator))
}

// Add returns x(P + Q) = (pq - 1)^2 / (x(P - Q) * (p - q)^2), in I + 3M + 2S.
func (c Affine) Add(p, q, difference fp2.Element) fp2.Element {
	f := c.Field
	numerator := f.Square(f.Sub(f.Mul(p, q), f.One()))
	denominator := f.Mul(difference, f.Square(f.Sub(p, q)))
	return f.Mul(numerator, f.Invert(denominator))
}

// RecoverA returns the A of the curve on which p, q and r are x(P), x(Q) and
// x(P - Q): (1 - pq - pr - qr)^2 / (4pqr) - p - q - r. It reports whether there is
// such a curve, and it is not singular.
func RecoverA(f fp2.Field, p, q, r fp2.Element) (a fp2.Element, ok bool) {
	pq := f.Mul(p, q)
	sum := f.Add(p, q)
	four := f.Int(4)
	products := f.Add(pq, f.Mul(sum, r)) // pq + pr + qr
	numerator := f.Square(f.Sub(f.One(), products))
	denominator := f.Mul(four, f.Mul(pq, r))
	a = f.Sub(f.Mul(numerator, f.Invert(denominator)), f.Add(sum, r))
	discriminant := f.Sub(f.Square(a), four)
	return a, !f.IsZero(denominator) && !f.IsZero(discriminant)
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
		otherZs := f.Mul(zs[(i+1)%3], zs[(i+2)%3])
		xs[i] = f.Mul(f.Mul(xs[i], inverse), otherZs)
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
	difference := l.f.Sub(l.f.Mul(px, qz), l.f.Mul(qx, pz))
	return !l.f.IsZero(difference)
}
