package textbook

import (
	"bytes"
	"errors"

	"github.com/keyrace/keyrace/internal/crypto/arith/fp2"
)

// A Chain is one operation that feeds on its own result.
type Chain struct {
	Step func()
	// Value returns the encoding of the last result or, of a point, of its affine x.
	Value func() []byte
}

// Chains has a chain for each operation on one curve, and in its field. The
// additions walk the Fibonacci multiples of a point P, from P + 2P, so that both
// of their operands vary. The doublings start from P.
type Chains struct {
	AffineAdd, AffineDouble, ProjectiveAdd, ProjectiveDouble Chain
	Mul, Invert                                              Chain
}

// KummerChains returns new chains on the Kummer line of SIDH's starting curve.
func KummerChains(f fp2.Field) Chains { return newLine(f).chains() }

// Check takes some steps in both kinds of coordinates, which must agree. The
// chains must be new.
func (c Chains) Check() error {
	const steps = 16
	for _, pair := range [][2]Chain{{c.AffineAdd, c.ProjectiveAdd}, {c.AffineDouble, c.ProjectiveDouble}} {
		first := pair[0].Value()
		for range steps {
			pair[0].Step()
			pair[1].Step()
		}
		if last := pair[0].Value(); bytes.Equal(last, first) || !bytes.Equal(last, pair[1].Value()) {
			return errors.New("textbook: affine and projective coordinates disagree")
		}
	}
	return nil
}

func (f weierstrass[E]) chains(start affine[E]) Chains {
	twice := start
	f.doubleAffine(&twice)

	plain := func(x *E, step func()) Chain { return Chain{step, func() []byte { return f.Append(nil, x) }} }
	scaled := func(p *projective[E], step func()) Chain {
		return Chain{step, func() []byte { return f.Append(nil, new(f.normalize(*p).x)) }}
	}
	as, a := [2]affine[E]{start, twice}, start
	ps, p := [2]projective[E]{f.lift(start), f.lift(twice)}, f.lift(start)
	product, inverse := start.x, start.x
	return Chains{
		AffineAdd:        plain(&as[1].x, func() { as[0], as[1] = as[1], as[0]; f.addAffine(&as[1], &as[0]) }),
		AffineDouble:     plain(&a.x, func() { f.doubleAffine(&a) }),
		ProjectiveAdd:    scaled(&ps[1], func() { ps[0], ps[1] = ps[1], ps[0]; f.add(&ps[1], &ps[0]) }),
		ProjectiveDouble: scaled(&p, func() { f.double(&p) }),
		Mul:              plain(&product, func() { f.Mul(&product, &product, &start.y) }),
		Invert:           plain(&inverse, func() { f.Invert(&inverse, &inverse) }),
	}
}
