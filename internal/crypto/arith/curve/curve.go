// Package curve is arithmetic on y^2 = x^3 + ax + b, with a = 0 or -3, over any
// field of internal/crypto/arith/field.
//
// A scalar is a big-endian integer. Time is independent of scalars and points,
// except in the functions whose names end in VarTime, and for the public scalar
// of [Curve.Annihilates].
package curve

import (
	"encoding/hex"
	"sync"

	"github.com/keyrace/keyrace/internal/crypto/arith/field"
)

// A Point is Jacobian: (X, Y, Z) is (X/Z^2, Y/Z^3), and Z = 0 is infinity.
type Point[E field.Element] = [3]E

// An Affine point is (x, y), and (0, 0) is infinity.
type Affine[E field.Element] = [2]E

// Params defines a curve, and a subgroup of prime order.
type Params[E field.Element] struct {
	Field *field.Field[E]
	// Double and AddAffine are the field's formulas of those names.
	Double    func(r, p *Point[E])
	AddAffine func(r, p *Point[E], q *Affine[E], negate uint64)
	// MinusThree says that a is -3, not 0.
	MinusThree bool
	// B, and the generator's X and Y, are in hexadecimal.
	B, X, Y string
	// OrderBits is the length of the subgroup's order.
	OrderBits int
}

// A Curve is ready for use, by any number of goroutines.
type Curve[E field.Element] struct {
	Params[E]
	Generator Affine[E]
	// Base returns the generator's table, which the first call builds.
	Base func() *Table[E]
	a, b E
}

// New returns the curve of params, which must be constants of the program.
func New[E field.Element](params Params[E]) *Curve[E] {
	c := &Curve[E]{Params: params}
	f := params.Field
	c.b = Constant(f, c.B)
	c.Generator = Affine[E]{Constant(f, c.X), Constant(f, c.Y)}
	if c.MinusThree {
		c.a = Constant(f, "03")
		f.Neg(&c.a, &c.a)
	}
	c.Base = sync.OnceValue(func() *Table[E] { return c.NewTable(&c.Generator) })
	return c
}

// Constant returns the element that a hexadecimal literal stands for.
func Constant[E field.Element](f *field.Field[E], digits string) (x E) {
	b, err := hex.DecodeString(digits)
	if err != nil {
		panic("curve: malformed constant " + digits)
	}
	f.SetReduced(&x, b)
	return x
}

// Decode sets p to the point x || y, and reports whether that is on the curve
// with both coordinates in range. It does not check the point's order.
func (c *Curve[E]) Decode(p *Affine[E], encoding []byte) bool {
	f := c.Field
	half := len(encoding) / 2
	if !f.SetBytes(&p[0], encoding[:half]) || !f.SetBytes(&p[1], encoding[half:]) {
		return false
	}
	var left, right E
	f.Square(&left, &p[1])
	f.Square(&right, &p[0])
	f.Add(&right, &right, &c.a)
	f.Mul(&right, &right, &p[0])
	f.Add(&right, &right, &c.b)
	return f.Equal(&left, &right) != 0
}

// Append appends x || y to b.
func (c *Curve[E]) Append(b []byte, p *Affine[E]) []byte {
	b = c.Field.Append(b, &p[0])
	return c.Field.Append(b, &p[1])
}

// Normalize returns p as an affine point.
func (c *Curve[E]) Normalize(p *Point[E]) (r Affine[E]) {
	var inverse E
	c.Field.Invert(&inverse, &p[2])
	c.Scale(&r, p, &inverse)
	return r
}

// Scale sets r to p as an affine point, given 1/Z.
func (c *Curve[E]) Scale(r *Affine[E], p *Point[E], inverse *E) {
	f := c.Field
	var square E
	f.Square(&square, inverse)
	f.Mul(&r[1], &p[1], inverse)
	f.Mul(&r[0], &p[0], &square)
	f.Mul(&r[1], &r[1], &square)
}

// Jacobian returns p as a Jacobian point.
func (c *Curve[E]) Jacobian(p *Affine[E]) Point[E] {
	r := Point[E]{p[0], p[1]}
	infinite := c.Field.IsZero(&p[0]) & c.Field.IsZero(&p[1])
	field.Select(&r[2], infinite, &r[2], &c.Field.One)
	return r
}

// Equal returns the mask of p = q, for a finite q.
func (c *Curve[E]) Equal(p *Point[E], q *Affine[E]) uint64 {
	var scaled Affine[E]
	c.Scale(&scaled, &Point[E]{q[0], q[1]}, &p[2])
	f := c.Field
	return f.Equal(&scaled[0], &p[0]) & f.Equal(&scaled[1], &p[1]) &^ f.IsZero(&p[2])
}

func (c *Curve[E]) double(r, p *Point[E]) { c.Double(field.Local(r), field.Local(p)) }

// add sets r = p + q, or p - q under the mask. The two terms must not be the
// same finite point.
func (c *Curve[E]) add(r, p *Point[E], q *Affine[E], negate uint64) {
	c.AddAffine(field.Local(r), field.Local(p), field.Local(q), negate)
}

// addComplete sets p = p + q, or p - q under the mask, even if the terms are equal.
func (c *Curve[E]) addComplete(p *Point[E], q *Affine[E], negate uint64) {
	var twice Point[E]
	c.double(&twice, p)
	c.add(p, p, q, negate)
	// AddAffine gives (0, 0, 0) if, and only if, the terms were the same finite point.
	same := c.Field.IsZero(&p[0]) & c.Field.IsZero(&p[2])
	for i := range p {
		field.Select(&p[i], same, &twice[i], &p[i])
	}
}
