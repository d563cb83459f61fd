package ibe

import (
	"github.com/keyrace/keyrace/internal/crypto/arith/field/ss512"
	"github.com/keyrace/keyrace/internal/crypto/scratch"
)

// Miller's loop goes from A to [q-1]A = -A, for q = 2^159 + 2^17 + 1: by 159
// tangents, and one chord for bit 17. The last chord is the vertical through A.
//
// Each step, from T to R by a line of slope s, contributes that line over the
// vertical through R, at the point (zeta*x, y) for B = (x, y). The final power
// erases any factor in F_p, and times y - yR the quotient is
//
//	xR^2 + s(yR - y) - x^2  +  (x*xR - x^2)zeta.
//
// So the loop needs no division, and works in the basis (1, zeta) of F_p^2.
const (
	steps     = 160
	chordStep = 159 - 17
)

// A millerPoint is the point T of Miller's loop, which starts at A.
type millerPoint struct {
	start *affine
	point jacobian
	// xx is X^2, and the last line's slope is slopeNumerator/Z.
	xx, slopeNumerator element
}

func newMillerPoint(a *affine) millerPoint {
	w := millerPoint{start: a, point: group.Jacobian(a)}
	ss512.Square(&w.xx, &a[0])
	return w
}

func (w *millerPoint) advance(step int) {
	t := &w.point
	if step == chordStep {
		ss512.Square(&w.slopeNumerator, &t[2])
		ss512.Mul(&w.slopeNumerator, &w.slopeNumerator, &t[2])
		ss512.Mul(&w.slopeNumerator, &w.slopeNumerator, &w.start[1])
		ss512.Sub(&w.slopeNumerator, &w.slopeNumerator, &t[1])
		ss512.AddAffine(t, t, w.start, 0)
	} else {
		// Double makes the new Z from YZ, so the slope's numerator is 3X^2/2.
		ss512.Half(&w.slopeNumerator, &w.xx)
		ss512.Add(&w.slopeNumerator, &w.slopeNumerator, &w.xx)
		ss512.Double(t, t)
	}
	ss512.Square(&w.xx, &t[0])
}

// factor sets f to the last step's contribution at b, times Z^4.
func (w *millerPoint) factor(f *[2]element, b *affine) {
	t := &w.point
	var zz, x, xx, y element
	ss512.Square(&zz, &t[2])
	ss512.Mul(&y, &b[1], &t[2])
	ss512.Mul(&x, &b[0], &zz)
	ss512.Mul(&y, &y, &zz)
	ss512.Square(&xx, &x)
	ss512.Sub(&y, &t[1], &y)
	ss512.Mul(&x, &x, &t[0])
	ss512.Mul(&y, &y, &w.slopeNumerator)
	ss512.Sub(&f[1], &x, &xx)
	ss512.Sub(&f[0], &w.xx, &xx)
	ss512.Add(&f[0], &f[0], &y)
}

// lines holds what each step's contribution takes from A.
type lines [steps]line

// A line is s, xR and xR^2 + s*yR.
type line struct{ slope, x, constant element }

var lineWorkspaces scratch.Pool[struct {
	points   [steps]jacobian
	inverses [2 * steps]element
}]

func newLines(a *affine) *lines {
	table := new(lines)
	w := newMillerPoint(a)
	workspace := lineWorkspaces.Get()
	defer lineWorkspaces.Put(workspace)
	points, inverses := &workspace.points, &workspace.inverses
	for i := range table {
		w.advance(i)
		points[i] = w.point
		inverses[i] = w.point[2]
		table[i].slope = w.slopeNumerator
	}
	fp.InvertAll(inverses[:steps], inverses[steps:])
	for i := range table {
		l := &table[i]
		var r affine
		group.Scale(&r, &points[i], &inverses[i])
		l.x = r[0]
		ss512.Mul(&l.slope, &l.slope, &inverses[i])
		ss512.Mul(&r[1], &r[1], &l.slope)
		ss512.Square(&l.constant, &r[0])
		ss512.Add(&l.constant, &l.constant, &r[1])
	}
	return table
}

// factor sets f to the line's contribution at b, given the square of b's x.
func (l *line) factor(f *[2]element, b *affine, xx *element) {
	ss512.Mul(&f[0], &l.slope, &b[1])
	ss512.Mul(&f[1], &l.x, &b[0])
	ss512.Sub(&f[0], &l.constant, &f[0])
	ss512.Sub(&f[1], &f[1], xx)
	ss512.Sub(&f[0], &f[0], xx)
}

// miller returns Miller's function for p at the image of b, up to a factor in
// F_p, as f[0] + f[1]*zeta. That factor is zero if T is ever b.
func (p *Point) miller(b *affine) [2]element {
	f := [2]element{fp.One}
	w := newMillerPoint(&p.affine)
	var factor [2]element
	var xx element
	ss512.Square(&xx, &b[0])
	for i := range steps {
		if p.lines != nil {
			p.lines[i].factor(&factor, b, &xx)
		} else {
			w.advance(i)
			w.factor(&factor, b)
		}
		if i != chordStep {
			ss512.SquareZeta(&f, &f)
		}
		ss512.MulZeta(&f, &f, &factor)
	}
	fp.Neg(&factor[0], &p.affine[0])
	factor[1] = b[0]
	ss512.MulZeta(&f, &f, &factor)
	return f
}
