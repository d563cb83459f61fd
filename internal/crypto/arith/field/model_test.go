package field_test

import (
	"math/big"
	"testing"

	"github.com/keyrace/keyrace/internal/crypto/arith/field"
	"github.com/keyrace/keyrace/internal/testenv"
)

// A model is a field, with the formulas that were generated for it.
type model[E field.Element] struct {
	f    *field.Field[E]
	lazy bool
	// slack is how far above p the bound of a folded field lies.
	slack int64

	a         int64
	double    func(r, p *[3]E)
	addAffine func(r, p *[3]E, q *[2]E, negate uint64)
	// mul2 and square2 work on x[0] + x[1]*w, where w^2 + linear*w + 1 = 0.
	linear  int64
	mul2    func(z, x, y *[2]E)
	square2 func(z, x *[2]E)
}

// An oracle makes elements, and checks results with math/big.
type oracle[E field.Element] struct {
	t                        *testing.T
	random                   *testenv.Stream
	p, bound, rInverse, half *big.Int
}

func (m model[E]) oracle(t *testing.T) *oracle[E] {
	p := integer(&m.f.Modulus)
	o := &oracle[E]{t: t, random: testenv.Random(p.String()), p: p, bound: add(p, big.NewInt(m.slack))}
	if m.lazy {
		o.bound = add(p, p)
	}
	o.rInverse = o.inverse(integer(&m.f.One))
	o.half = o.inverse(big.NewInt(2))
	return o
}

// element returns an element, most often one at which carries change: near 0,
// p or the bound, or made of extreme words.
func (o *oracle[E]) element() (z E) {
	extremes := []uint64{0, 0, 1, 1<<32 - 1, 1 << 32, 1 << 63, 1<<64 - 1<<32, 1<<64 - 2, 1<<64 - 1, 1<<64 - 1}
	kind := o.random.IntN(8)
	for i := range len(z) {
		z[i] = o.random.Uint64()
		if kind > 1 && o.random.IntN(8) > 0 {
			z[i] = extremes[o.random.IntN(len(extremes))]
		}
	}
	x := integer(&z)
	switch small := big.NewInt(o.random.Int64N(5) - 2); kind {
	case 2:
		x = small
	case 3:
		x = add(o.p, small)
	case 4:
		x = add(new(big.Int).Lsh(big.NewInt(1), o.random.UintN(uint(o.bound.BitLen()))), small)
	case 5:
		x = sub(o.bound, x.Rsh(x, o.random.UintN(uint(64*len(z)))))
	default:
		x.And(x, sub(new(big.Int).Lsh(big.NewInt(1), uint(o.bound.BitLen())), big.NewInt(1)))
	}
	x.Mod(x, o.bound)
	for i := range len(z) {
		z[i] = new(big.Int).And(x, new(big.Int).SetUint64(1<<64-1)).Uint64()
		x.Rsh(x, 64)
	}
	return z
}

// value returns the number that x stands for.
func (o *oracle[E]) value(x *E) *big.Int { return o.mod(mul(integer(x), o.rInverse)) }

func (o *oracle[E]) mod(x *big.Int) *big.Int { return new(big.Int).Mod(x, o.p) }

// inverse returns 1/x, or 0 for 0.
func (o *oracle[E]) inverse(x *big.Int) *big.Int {
	z := new(big.Int)
	z.ModInverse(o.mod(x), o.p)
	return z
}

func (o *oracle[E]) expect(op string, got *E, want *big.Int, inputs ...any) {
	if integer(got).Cmp(o.bound) >= 0 || o.value(got).Cmp(o.mod(want)) != 0 {
		o.t.Fatalf("%s%x = %x, which stands for %x; want %x", op, inputs, *got, o.value(got), o.mod(want))
	}
}

func integer[E field.Element](x *E) *big.Int {
	z, word := new(big.Int), new(big.Int)
	for i := len(*x) - 1; i >= 0; i-- {
		z.Lsh(z, 64).Or(z, word.SetUint64((*x)[i]))
	}
	return z
}

func add(x, y *big.Int) *big.Int { return new(big.Int).Add(x, y) }
func sub(x, y *big.Int) *big.Int { return new(big.Int).Sub(x, y) }
func mul(x, y *big.Int) *big.Int { return new(big.Int).Mul(x, y) }

func mask(set bool) uint64 {
	if set {
		return 1<<64 - 1
	}
	return 0
}

func rounds(full int) int {
	if testing.Short() {
		return full / 50
	}
	return full
}
