package kummer

// A kernel determines an isogeny only up to an isomorphism of its codomain. These
// formulas choose the same codomains as SIKE's specification, so they give the same
// coordinates. Mapping a point does not need the curve's coefficient, so computing
// the codomain is a separate step, which the caller may skip.

// Map3 replaces the points by their images under the isogeny whose kernel has
// order 3, at 4M + 2S each.
func (l *Line) Map3(points []Point, kernel *Point) {
	l.toDS(&l.isogeny[0], kernel)
	for i := range points {
		t := l.crossSquares(&l.isogeny[0], &points[i])
		l.pairs.Mul(&points[i], &points[i], t)
	}
}

// SetCodomain3 sets the line's curve to that isogeny's codomain, whose (A + 2 : A - 2) is
// (d(3X + Z)^3 : s(3X - Z)^3).
func (l *Line) SetCodomain3(kernel *Point) {
	t, u := &l.t, &l.u
	pairs := l.pairs
	pairs.Mix(t, kernel, firstTwice)
	pairs.Add(t, t, t)
	pairs.Mix(u, kernel, sumDifference)
	pairs.Add(t, t, u)
	// t's weight is too high for Square, so it is multiplied in three times.
	l.toDS(u, kernel)
	for range 3 {
		pairs.Mul(u, u, t)
	}
	pairs.Mix(&l.curve, u, differenceAndFirst)
}

// Map4 is Map3 for a kernel of order 4, whose x is not 1 or -1, at 6M + 2S each.
// With (u, v) the squares that a 3-isogeny would use, the image is
// (u(X^2 u - Z^2 v) : v(X^2 v - Z^2 u)), for the kernel's X and Z.
func (l *Line) Map4(points []Point, kernel *Point) {
	u := &l.u
	pairs := l.pairs
	ds, squares := &l.isogeny[0], &l.isogeny[1]
	l.toDS(ds, kernel)
	pairs.Square(squares, kernel)
	l.toDS(squares, squares)
	for i := range points {
		t := l.crossSquares(ds, &points[i])
		pairs.Mix(u, t, sumDifference)
		pairs.Mul(u, u, squares)
		pairs.Mix(u, u, sumDifference)
		pairs.Mul(&points[i], t, u)
	}
}

// SetCodomain4 sets the line's curve to that isogeny's codomain, whose (4 : A + 2)
// is (Z^4 : X^4).
func (l *Line) SetCodomain4(kernel *Point) {
	l.pairs.Mix(&l.curve, kernel, swapped)
	l.pairs.Square(&l.curve, &l.curve)
	l.pairs.Square(&l.curve, &l.curve)
}
