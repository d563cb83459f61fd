package field_test

import (
	"math/big"
	"testing"

	"github.com/keyrace/keyrace/internal/crypto/arith/field/p25519"
	"github.com/keyrace/keyrace/internal/testenv"
)

// The formulas are polynomials, so they can be checked off the curve, on the
// elements at which carries change.

var model25519 = model[p25519.Element]{f: p25519.Field, slack: 19 + 1<<23}

// fill sets each element, and returns the numbers that they stand for.
func (o *oracle[E]) fill(elements []E) (values []*big.Int) {
	for i := range elements {
		elements[i] = o.element()
		values = append(values, o.value(&elements[i]))
	}
	return values
}

func TestLadderStep(t *testing.T) {
	testenv.EachLevel(t, func(t *testing.T) {
		o := model25519.oracle(t)
		s := testenv.NewGuarded[[4]p25519.Element](t)
		u := testenv.NewGuarded[[1]p25519.Element](t)
		square := func(x *big.Int) *big.Int { return mul(x, x) }
		for i := range rounds(3000) {
			v := o.fill(s[:])
			difference := o.fill(u[:])[0]
			before := *s
			x, z := v[i%2*2], v[i%2*2+1]
			xz := mul(x, z)
			p25519.LadderStep(s, &u[0], mask(i%2 == 1))
			for j, want := range []*big.Int{
				square(sub(square(x), square(z))),
				mul(mul(big.NewInt(4), xz), add(add(square(x), square(z)), mul(big.NewInt(486662), xz))),
				square(mul(big.NewInt(2), sub(mul(v[0], v[2]), mul(v[1], v[3])))),
				mul(difference, square(mul(big.NewInt(2), sub(mul(v[0], v[3]), mul(v[1], v[2]))))),
			} {
				o.expect("LadderStep", &s[j], want, before, u[0])
			}
		}
	})
}

func TestAddExtended(t *testing.T) {
	testenv.EachLevel(t, func(t *testing.T) {
		o := model25519.oracle(t)
		r := testenv.NewGuarded[[4]p25519.Element](t)
		q := testenv.NewGuarded[[4]p25519.Element](t)
		twiceD := testenv.NewGuarded[[1]p25519.Element](t)
		twice := func(x *big.Int) *big.Int { return add(x, x) }
		for range rounds(3000) {
			v, w := o.fill(r[:]), o.fill(q[:])
			c := mul(mul(v[3], w[3]), o.fill(twiceD[:])[0])
			before := *r
			e := twice(add(mul(v[0], w[1]), mul(v[1], w[0])))
			h := twice(add(mul(v[1], w[1]), mul(v[0], w[0])))
			f := sub(twice(mul(v[2], w[2])), c)
			g := add(twice(mul(v[2], w[2])), c)
			p25519.AddExtended(r, q, &twiceD[0])
			for j, want := range []*big.Int{mul(e, f), mul(g, h), mul(f, g), mul(e, h)} {
				o.expect("AddExtended", &r[j], want, before, *q)
			}
		}
	})
}

func TestAddEdwards(t *testing.T) {
	testenv.EachLevel(t, func(t *testing.T) {
		o := model25519.oracle(t)
		r := testenv.NewGuarded[[4]p25519.Element](t)
		q := testenv.NewGuarded[[3]p25519.Element](t)
		for i := range rounds(3000) {
			v, w := o.fill(r[:]), o.fill(q[:])
			before := *r
			x := sub(w[0], w[1])
			y := add(w[0], w[1])
			dxy := w[2]
			if i%2 == 1 {
				x.Neg(x)
				dxy.Neg(dxy)
			}
			e := add(mul(v[0], y), mul(v[1], x))
			h := add(mul(v[1], y), mul(v[0], x))
			f := sub(v[2], mul(v[3], dxy))
			g := add(v[2], mul(v[3], dxy))
			p25519.AddEdwards(r, q, mask(i%2 == 1))
			for j, want := range []*big.Int{mul(e, f), mul(g, h), mul(f, g), mul(e, h)} {
				o.expect("AddEdwards", &r[j], want, before, *q)
			}
		}
	})
}
