package kummer

import (
	"testing"

	"github.com/keyrace/keyrace/internal/crypto/arith/fp2"
	"github.com/keyrace/keyrace/internal/testenv"
)

// A fixture is a random curve, with the first multiples of a random point by the
// affine formulas.
type fixture struct {
	*testing.T
	Affine
	line *Line
	// x[n] is x(nP), for n > 0.
	x []fp2.Element
}

func eachFixture(t *testing.T, test func(*fixture)) {
	testenv.EachLevel(t, func(t *testing.T) {
		for _, f := range []fp2.Field{fp2.P503, fp2.P751} {
			random := testenv.Random("kummer")
			element := func() fp2.Element {
				b := random.Bytes(f.Size())
				b[len(b)/2-1], b[len(b)-1] = 0, 0
				x, _ := f.Decode(b)
				return x
			}
			c := &fixture{T: t, Affine: Affine{f, element()}, x: []fp2.Element{{}, element()}}
			c.line = New(f, f.Pairs(), c.A)
			c.x = append(c.x, c.Double(c.x[1]))
			for n := 3; n <= 40; n++ {
				c.x = append(c.x, c.Add(c.x[n-1], c.x[1], c.x[n-2]))
			}
			test(c)
		}
	})
}

func (c *fixture) point(n int) *Point {
	p := new(Point)
	c.line.Set(p, c.x[n])
	return p
}

func (c *fixture) expect(op string, p *Point, n int) {
	c.Helper()
	if got := c.line.Normalize(&[3]Point{*c.point(1), *p, *c.point(2)})[1]; !c.Field.IsZero(c.Field.Sub(got, c.x[n])) {
		c.Errorf("%s does not give %dP", op, n)
	}
}

func TestProjectiveAgreesWithAffine(t *testing.T) {
	eachFixture(t, func(c *fixture) {
		p := c.point(2)
		c.line.Double(p, p)
		c.expect("Double", p, 4)
		c.line.Triple(p, p)
		c.expect("Triple", p, 12)
		var ds fp2.Pair
		c.line.toDS(&ds, p)
		c.line.addDS(p, &ds, c.point(5), c.point(7))
		c.expect("addDS", p, 17)
		c.line.toDS(&ds, c.point(20))
		c.line.addDS(p, &ds, c.point(3), p)
		c.expect("addDS", p, 23)
	})
}

func TestLadders(t *testing.T) {
	eachFixture(t, func(c *fixture) {
		basis := &[3]fp2.Element{c.x[7], c.x[2], c.x[5]}
		table := c.line.NewTable(basis, 4)
		var r, last Point
		for k := range 16 {
			c.line.Ladder(&r, &last, basis, []byte{byte(k)}, 4)
			c.expect("Ladder", &r, 7+2*k)
			c.expect("Ladder's doubling", &last, 16)
			c.line.FixedLadder(&r, table, []byte{byte(k)})
			c.expect("FixedLadder", &r, 7+2*k)
		}
	})
}

func TestRecoverA(t *testing.T) {
	eachFixture(t, func(c *fixture) {
		f := c.Field
		if a, ok := RecoverA(f, c.x[9], c.x[4], c.x[5]); !ok || !f.IsZero(f.Sub(a, c.A)) {
			c.Error("three points do not give their curve")
		}
		singular := Affine{f, f.Int(2)}
		_, throughZero := RecoverA(f, c.x[9], fp2.Element{}, c.x[5])
		_, throughSingular := RecoverA(f, singular.Double(c.x[1]), c.x[1], c.x[1])
		if throughZero || throughSingular {
			c.Errorf("accepted x = 0: %t; A = 2: %t", throughZero, throughSingular)
		}
	})
}

func TestJ(t *testing.T) {
	testenv.EachLevel(t, func(t *testing.T) {
		f := fp2.P503
		// j is 12^3 for A = 0, and 66^3 for A = 6.
		for a, root := range map[byte]byte{0: 12, 6: 66} {
			if j := New(f, f.Pairs(), f.Int(a)).J(); !f.IsZero(f.Sub(j, f.Mul(f.Int(root), f.Square(f.Int(root))))) {
				t.Errorf("j for A = %d is %x", a, f.Append(nil, j))
			}
		}
	})
}
