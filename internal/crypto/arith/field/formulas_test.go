package field_test

import (
	"math/big"
	"testing"

	"github.com/keyrace/keyrace/internal/testenv"
)

func (m model[E]) testFormulas(t *testing.T) {
	if m.mul2 != nil {
		m.testQuadratic(t)
	}
	if m.double != nil {
		m.testPoints(t)
	}
}

func (m model[E]) testQuadratic(t *testing.T) {
	o := m.oracle(t)
	linear := big.NewInt(m.linear)
	x := testenv.NewGuarded[[2]E](t)
	y := testenv.NewGuarded[[2]E](t)
	z := testenv.NewGuarded[[2]E](t)
	for range rounds(1500) {
		*x, *y = [2]E{o.element(), o.element()}, [2]E{o.element(), o.element()}
		a := o.value(&x[0])
		b := o.value(&x[1])
		c := o.value(&y[0])
		d := o.value(&y[1])
		m.mul2(z, x, y)
		o.expect("Mul2", &z[0], sub(mul(a, c), mul(b, d)), x, y)
		o.expect("Mul2", &z[1], sub(add(mul(a, d), mul(b, c)), mul(linear, mul(b, d))), x, y)
		m.mul2(y, x, y)
		if *y != *z {
			t.Fatal("Mul2 differs in place")
		}
		m.square2(z, x)
		o.expect("Square2", &z[0], sub(mul(a, a), mul(b, b)), x)
		o.expect("Square2", &z[1], mul(sub(add(a, a), mul(linear, b)), b), x)
		m.square2(x, x)
		if *x != *z {
			t.Fatal("Square2 differs in place")
		}
	}
}

// testPoints checks the chord and tangent rules. They do not involve b, so any
// coordinates will do.
func (m model[E]) testPoints(t *testing.T) {
	o := m.oracle(t)
	p := testenv.NewGuarded[[3]E](t)
	q := testenv.NewGuarded[[2]E](t)
	r := testenv.NewGuarded[[3]E](t)
	for i := range rounds(600) {
		*p, *q = [3]E{o.element(), o.element(), o.element()}, [2]E{o.element(), o.element()}
		pFinite, qFinite := m.f.IsZero(&p[2]) == 0, *q != [2]E{}
		scale := o.inverse(o.value(&p[2]))
		x1 := o.mod(mul(o.value(&p[0]), mul(scale, scale)))
		y1 := o.mod(mul(o.value(&p[1]), mul(scale, mul(scale, scale))))
		expect := func(op string, x, y *big.Int) {
			z := o.value(&r[2])
			if z.Sign() == 0 {
				t.Fatalf("%s(%x, %x) is infinity", op, *p, *q)
			}
			o.expect(op, &r[0], mul(x, mul(z, z)), p, q)
			o.expect(op, &r[1], mul(y, mul(z, mul(z, z))), p, q)
		}
		expectLine := func(op string, rise, run, x2 *big.Int) {
			if o.mod(run).Sign() == 0 {
				o.expect(op, &r[2], new(big.Int), p, q)
				return
			}
			slope := mul(rise, o.inverse(run))
			x := sub(mul(slope, slope), add(x1, x2))
			expect(op, x, sub(mul(slope, sub(x1, x)), y1))
		}

		m.double(r, p)
		expectLine("Double", add(mul(big.NewInt(3), mul(x1, x1)), big.NewInt(m.a)), add(y1, y1), x1)
		inPlace := *p
		m.double(&inPlace, &inPlace)
		if inPlace != *r {
			t.Fatal("Double differs in place")
		}

		x2, y2 := o.value(&q[0]), o.value(&q[1])
		negate := i%2 == 1
		if negate {
			y2.Neg(y2)
		}
		m.addAffine(r, p, q, mask(negate))
		switch {
		case pFinite && qFinite:
			expectLine("AddAffine", sub(y2, y1), sub(x2, x1), x2)
		case qFinite:
			expect("AddAffine", x2, y2)
		case *r != *p:
			t.Fatalf("%x plus infinity is %x", *p, *r)
		}
		inPlace = *p
		m.addAffine(&inPlace, &inPlace, q, mask(negate))
		if inPlace != *r {
			t.Fatal("AddAffine differs in place")
		}
	}
}
