// Package kummer is constant-time arithmetic on the Kummer line, the x-coordinates,
// of a Montgomery curve y^2 = x^3 + Ax^2 + x over one of SIDH's fields.
//
// Every projective formula is a chain of steps that do the same to X as to Z, so a
// point is an [fp2.Pair]. Below, s is X + Z and d is X - Z, and M and S count
// products and squares of single elements.
package kummer

import "github.com/keyrace/keyrace/internal/crypto/arith/fp2"

// A Point is (X : Z), with x = X/Z, and of weight 1. Infinity has Z = 0 and X != 0.
// (0 : 0) is no point; the formulas pass it on.
type Point = fp2.Pair

// The linear steps, named for their two results. From (x, y), the sum is x + y,
// the difference x - y, and the negated difference y - x.
var (
	sumDifference          = fp2.NewMatrix(1, 1, 1, -1)
	differenceSum          = fp2.NewMatrix(1, -1, 1, 1)
	swapped                = fp2.NewMatrix(0, 1, 1, 0)
	firstTwice             = fp2.NewMatrix(1, 0, 1, 0)
	firstAndNegDifference  = fp2.NewMatrix(1, 0, -1, 1)
	secondAndNegDifference = fp2.NewMatrix(0, 1, -1, 1)
	firstAndSum            = fp2.NewMatrix(1, 0, 1, 1)
	differenceAndFirst     = fp2.NewMatrix(1, -1, 1, 0)
)

// A Line holds a curve, and scratch space, so it serves one goroutine. Results
// may alias arguments.
type Line struct {
	f     fp2.Field
	pairs fp2.Pairs
	*state
}

// state is allocated by itself, which aligns it.
type state struct {
	// curve is (4 : A + 2), of weight 2 at most.
	curve fp2.Pair
	// t and u are scratch space that any formula may overwrite. ds holds a point's
	// (d, s), and twice its double, from one formula to the next.
	t, u, ds, twice fp2.Pair
	// ladder is the three points of a ladder.
	ladder [3]Point
	// isogeny is the constants of the last isogeny.
	isogeny [2]fp2.Pair
}

// New returns the line of the curve with the coefficient a, on which pairs of the
// field f do the arithmetic.
func New(f fp2.Field, pairs fp2.Pairs, a fp2.Element) *Line {
	l := &Line{f, pairs, new(state)}
	pairs.Pack(&l.curve, f.Int(4), f.Add(a, f.Int(2)))
	return l
}

// Set sets p to the point (x : 1).
func (l *Line) Set(p *Point, x fp2.Element) { l.pairs.Pack(p, x, l.f.One()) }

// toDS sets z to p's (d, s) = (X - Z, X + Z), with weight 2.
func (l *Line) toDS(z *fp2.Pair, p *Point) { l.pairs.Mix(z, p, differenceSum) }

// Double sets r = 2p, in 4M + 2S.
func (l *Line) Double(r, p *Point) {
	l.toDS(&l.ds, p)
	l.doubleDS(r, &l.ds)
}

// doubleDS sets r to twice the point with the given (d, s).
// With w = s^2 - d^2 and the curve (K : L), the double
// is (Kd^2 * s^2 : (Kd^2 + Lw) * w).
func (l *Line) doubleDS(r *Point, ds *fp2.Pair) {
	t, u := &l.t, &l.u
	pairs := l.pairs
	pairs.Square(t, ds)
	pairs.Mix(u, t, firstAndNegDifference)
	pairs.Mul(u, u, &l.curve)
	pairs.Mix(t, t, secondAndNegDifference)
	pairs.Mix(u, u, firstAndSum)
	pairs.Mul(r, t, u)
}

// addDS sets r = p + q, given the (d, s) of p, and p - q, in 4M + 2S. If that
// difference is infinity or has x = 0, r is (0 : 0).
func (l *Line) addDS(r *Point, ds *fp2.Pair, q, difference *Point) {
	l.pairs.Mix(&l.u, difference, swapped)
	t := l.crossSquares(ds, q)
	l.pairs.Mul(r, t, &l.u)
}

// crossSquares returns ((a + b)^2, (a - b)^2) in l.t, where a is the given d
// times q's s, and b is the given s times q's d.
func (l *Line) crossSquares(ds *fp2.Pair, q *Point) *fp2.Pair {
	t := &l.t
	pairs := l.pairs
	pairs.Mix(t, q, sumDifference)
	pairs.Mul(t, t, ds)
	pairs.Mix(t, t, sumDifference)
	pairs.Square(t, t)
	return t
}

// Triple sets r = 3p, as 2p + p, in 8M + 4S. The usual 7M + 5S does not come in
// pairs. If p is infinity or has x = 0, r is (0 : 0).
func (l *Line) Triple(r, p *Point) {
	l.toDS(&l.ds, p)
	l.doubleDS(&l.twice, &l.ds)
	l.addDS(r, &l.ds, &l.twice, p)
}

// J returns the curve's j-invariant, 256(A^2 - 3)^3 / (A^2 - 4).
func (l *Line) J() fp2.Element {
	f := l.f
	// With the curve (K : L), A is (4L - 2K)/K.
	k, numerator := l.pairs.Unpack(&l.curve)
	numerator = f.Mul(f.Int(2), f.Sub(f.Add(numerator, numerator), k))
	kk := f.Square(k)
	less3 := f.Sub(f.Square(numerator), f.Mul(f.Int(3), kk))
	less4 := f.Sub(less3, kk)
	// less3 is K^2(A^2 - 3), and less4 is K^2(A^2 - 4).
	top := f.Mul(f.Square(f.Mul(f.Int(16), less3)), less3)
	bottom := f.Mul(less4, f.Square(kk))
	return f.Mul(top, f.Invert(bottom))
}
