package textbook

import (
	"bytes"
	"errors"

	"github.com/keyrace/keyrace/internal/crypto/arith/fp2"
)

// A Chain repeats one operation, with each result as the next input.
type Chain struct {
	Step func()
	// Value returns the encoding of the last result or, of a point, of its affine x.
	Value func() []byte
}

// Chains has a chain for each operation on one curve, and in its field. The
// additions compute the Fibonacci multiples of a point P, from P + 2P, so that both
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
	if !agree(c.AffineAdd, c.ProjectiveAdd) || !agree(c.AffineDouble, c.ProjectiveDouble) {
		return errors.New("textbook: affine and projective coordinates disagree")
	}
	return nil
}

// agree advances two chains, and reports whether they reach the same new value.
func agree(a, b Chain) bool {
	const steps = 16
	first := a.Value()
	for range steps {
		a.Step()
		b.Step()
	}
	last := a.Value()
	return !bytes.Equal(last, first) && bytes.Equal(last, b.Value())
}

func (f weierstrass[E]) chains(start affine[E]) Chains {
	twice := start
	f.doubleAffine(&twice)

	elementChain := func(x *E, step func()) Chain {
		return Chain{Step: step, Value: func() []byte { return f.Append(nil, x) }}
	}
	projectiveChain := func(p *projective[E], step func()) Chain {
		value := func() []byte {
			point := f.toAffine(*p)
			return f.Append(nil, &point.x)
		}
		return Chain{Step: step, Value: value}
	}

	// The additions keep the last two terms, and replace the older by their sum.
	affineTerms := [2]affine[E]{start, twice}
	projectiveTerms := [2]projective[E]{f.toProjective(start), f.toProjective(twice)}
	affinePoint := start
	projectivePoint := f.toProjective(start)
	product, inverse := start.x, start.x
	return Chains{
		AffineAdd: elementChain(&affineTerms[1].x, func() {
			affineTerms[0], affineTerms[1] = affineTerms[1], affineTerms[0]
			f.addAffine(&affineTerms[1], &affineTerms[0])
		}),
		ProjectiveAdd: projectiveChain(&projectiveTerms[1], func() {
			projectiveTerms[0], projectiveTerms[1] = projectiveTerms[1], projectiveTerms[0]
			f.add(&projectiveTerms[1], &projectiveTerms[0])
		}),
		AffineDouble:     elementChain(&affinePoint.x, func() { f.doubleAffine(&affinePoint) }),
		ProjectiveDouble: projectiveChain(&projectivePoint, func() { f.double(&projectivePoint) }),
		Mul:              elementChain(&product, func() { f.Mul(&product, &product, &start.y) }),
		Invert:           elementChain(&inverse, func() { f.Invert(&inverse, &inverse) }),
	}
}
