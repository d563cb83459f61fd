package kummer

// An isogeny is fixed only up to an isomorphism of its image. These land on the
// curves, and so give the coordinates, that SIKE's specification does. Neither
// depends on the curve it starts from, so moving to the image curve is a step of
// its own, which a walk may skip.

// Map3 replaces the points by their images under the isogeny whose kernel has
// order 3, at 4M + 2S each.
func (l *Line) Map3(points []Point, kernel *Point) {
	l.turn(&l.isogeny[0], kernel)
	for i := range points {
		l.pairs.Mul(&points[i], &points[i], l.crossSquares(&l.isogeny[0], &points[i]))
	}
}

// Move3 moves the line to that isogeny's image, whose (A + 2 : A - 2) is
// (d(3X + Z)^3 : s(3X - Z)^3).
func (l *Line) Move3(kernel *Point) {
	t, u, pairs := &l.t, &l.u, l.pairs
	pairs.Mix(t, kernel, firstTwice)
	pairs.Add(t, t, t)
	pairs.Mix(u, kernel, sumDifference)
	pairs.Add(t, t, u)
	// t is too heavy to square.
	l.turn(u, kernel)
	for range 3 {
		pairs.Mul(u, u, t)
	}
	pairs.Mix(&l.curve, u, differenceAndFirst)
}

// Map4 is Map3 for a kernel of order 4, whose x is not 1 or -1, at 6M + 2S each.
// With (u, v) the squares that a 3-isogeny would use, the image is
// (u(X^2 u - Z^2 v) : v(X^2 v - Z^2 u)), for the kernel's X and Z.
func (l *Line) Map4(points []Point, kernel *Point) {
	u, pairs := &l.u, l.pairs
	turned, squares := &l.isogeny[0], &l.isogeny[1]
	l.turn(turned, kernel)
	pairs.Square(squares, kernel)
	l.turn(squares, squares)
	for i := range points {
		t := l.crossSquares(turned, &points[i])
		pairs.Mix(u, t, sumDifference)
		pairs.Mul(u, u, squares)
		pairs.Mix(u, u, sumDifference)
		pairs.Mul(&points[i], t, u)
	}
}

// Move4 moves the line to that isogeny's image, whose (4 : A + 2) is (Z^4 : X^4).
func (l *Line) Move4(kernel *Point) {
	l.pairs.Mix(&l.curve, kernel, exchanged)
	l.pairs.Square(&l.curve, &l.curve)
	l.pairs.Square(&l.curve, &l.curve)
}
