package sidh

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"testing"
	"testing/iotest"

	"github.com/keyrace/keyrace/internal/crypto/arith/fp2"
	"github.com/keyrace/keyrace/internal/crypto/arith/kummer"
	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/testenv"
)

// on returns the parameters with other arithmetic.
func (p *Params) on(pairs fp2.Pairs) *Params {
	q := newParams(p.Field, p.Two.secretBits, p.Three.steps, p.Three.secretBits, p.Two.own, p.Three.own)
	q.Two.pairs = func() fp2.Pairs { return pairs }
	q.Three.pairs = q.Two.pairs
	return q
}

// digest returns the hash of some seeded exchanges.
func digest(t *testing.T, p *Params, exchanges int) string {
	t.Helper()
	random := testenv.Random("sidh")
	hash := sha256.New()
	for range exchanges {
		key, err := p.GenerateKey(random)
		if err != nil {
			t.Fatal(err)
		}
		shared, ciphertext, err := p.Encapsulate(random, key.PublicKey())
		if err != nil {
			t.Fatal(err)
		}
		if other, err := key.Decapsulate(ciphertext); err != nil || !bytes.Equal(shared, other) {
			t.Fatalf("the sides have %x and %x; error: %v", shared, other, err)
		}
		hash.Write(slices.Concat(key.Bytes(), key.PublicKey(), ciphertext, shared))
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:16])
}

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("TestSeededExchanges runs the same kernels")
	}
}

func TestSeededExchanges(t *testing.T) {
	cases := []struct {
		p         *Params
		exchanges int
		want      string
	}{{P503, 1, "fe3c9dcc68de180a6c31898a59308d81"}, {P503, 10, "0ebdeccab2f5339947f4120febfcfde0"}, {P751, 4, "ad9cfa4cf4c18934291de4cb4d8d48fd"}}
	if testing.Short() {
		cases = cases[:1]
	}
	testenv.EachLevel(t, func(t *testing.T) {
		for _, c := range cases {
			arithmetics := []*Params{c.p}
			if cpu.ADX {
				arithmetics = append(arithmetics, c.p.on(c.p.Field.WordPairs()))
			}
			for i, p := range arithmetics {
				if got := digest(t, p, c.exchanges); got != c.want {
					t.Errorf("arithmetic %d: digest %s, want %s", i, got, c.want)
				}
			}
		}
	})
}

// weightChecker checks the limits of [fp2.Pairs], which only the rarest values would show
// to be broken. It keeps each weight in a word that WordPairs leaves unused.
type weightChecker struct {
	fp2.Pairs
	t *testing.T
}

func weight(x *fp2.Pair) *uint64 { return &x[len(x)-1][0] }

func (w weightChecker) set(z *fp2.Pair, to uint64) {
	*weight(z) = to
	if to == 0 || to > fp2.MaxWeight {
		w.t.Fatalf("a pair has weight %d", to)
	}
}

func (w weightChecker) Pack(z *fp2.Pair, first, second fp2.Element) {
	w.Pairs.Pack(z, first, second)
	w.set(z, 1)
}

func (w weightChecker) Add(z, x, y *fp2.Pair) {
	w.Pairs.Add(z, x, y)
	w.set(z, *weight(x)+*weight(y))
}

func (w weightChecker) Mix(z, x *fp2.Pair, m *fp2.Matrix) {
	w.Pairs.Mix(z, x, m)
	terms := func(row [2]int64) uint64 { return uint64(row[0]*row[0] + row[1]*row[1]) }
	w.set(z, *weight(x)*max(terms(m.Row(0)), terms(m.Row(1))))
}

func (w weightChecker) Mul(z, x, y *fp2.Pair) {
	if product := *weight(x) * *weight(y); product == 0 || product > fp2.MaxProductWeight {
		w.t.Fatalf("factors have weights %d and %d", *weight(x), *weight(y))
	}
	w.Pairs.Mul(z, x, y)
	w.set(z, 1)
}

func (w weightChecker) Square(z, x *fp2.Pair) { w.Mul(z, x, x) }

func (w weightChecker) Swap(mask uint64, x, y *fp2.Pair) {
	w.Pairs.Swap(mask, x, y)
	heavier := max(*weight(x), *weight(y))
	w.set(x, heavier)
	w.set(y, heavier)
}

func TestFormulasKeepWithinTheWeights(t *testing.T) {
	skipIfShort(t)
	digest(t, P503.on(weightChecker{P503.Field.WordPairs(), t}), 1)
}

func TestSecrets(t *testing.T) {
	skipIfShort(t)
	for _, p := range []*Params{P503, P751} {
		order := new(big.Int).Exp(big.NewInt(3), big.NewInt(int64(p.Three.steps)), nil)
		if p.Three.secretBits != order.BitLen()-1 {
			t.Errorf("3^%d has %d bits", p.Three.steps, order.BitLen())
		}
	}
	p := P503
	for _, fill := range []byte{0, 0xff} {
		two, _ := p.Two.NewSecret(bytes.NewReader(bytes.Repeat([]byte{fill}, 32)))
		three, _ := p.Three.NewSecret(bytes.NewReader(bytes.Repeat([]byte{fill}, 32)))
		first, err1 := p.Two.Agree(two, p.Three.AppendPublic(nil, three))
		second, err2 := p.Three.Agree(three, p.Two.AppendPublic(nil, two))
		if err1 != nil || err2 != nil || !bytes.Equal(first, second) {
			t.Errorf("secrets of %#x give %x and %x; errors: %v, %v", fill, first, second, err1, err2)
		}
	}
	broken := errors.New("broken")
	_, generating := p.GenerateKey(iotest.ErrReader(broken))
	_, _, encapsulating := p.Encapsulate(iotest.ErrReader(broken), nil)
	if !errors.Is(generating, broken) || !errors.Is(encapsulating, broken) {
		t.Errorf("without randomness: %v and %v", generating, encapsulating)
	}
}

func TestMalformedKeysAreRefused(t *testing.T) {
	skipIfShort(t)
	testenv.EachLevel(t, func(t *testing.T) {
		p := P503
		f := P503.Field
		random := testenv.Random("malformed")
		encode := func(xs ...fp2.Element) (b []byte) {
			for _, x := range xs {
				b = f.Append(b, x)
			}
			return b
		}
		curve := kummer.Affine{Field: f, A: f.Int(startA)}
		singular := kummer.Affine{Field: f, A: f.Int(2)}
		for side, other := range map[*Side]*Side{p.Two: p.Three, p.Three: p.Two} {
			secret, _ := side.NewSecret(random)
			basis := side.Basis()
			good := encode(basis[:]...)
			if _, err := side.Agree(secret, good); err != nil {
				t.Fatal(err)
			}
			damaged := func(at int) []byte {
				b := bytes.Clone(good)
				b[at] ^= 1
				return b
			}
			// lower is P, 6Q and P + 6Q, so Q falls short of either side's full order.
			sums := []fp2.Element{basis[2], basis[0]}
			q := basis[1]
			for n := range 6 {
				sums = append(sums, curve.Add(sums[n+1], q, sums[n]))
			}
			lower := encode(basis[0], curve.Double(curve.Add(curve.Double(q), q, q)), sums[7])
			cases := []struct {
				name string
				key  []byte
				want error
			}{
				{"all ones", bytes.Repeat([]byte{0xff}, len(good)), errRange},
				{"all zeros", make([]byte, len(good)), errCurve},
				{"a singular curve", encode(singular.Double(q), q, q), errCurve},
				{"a damaged P", damaged(0), errOrder},
				{"a damaged Q", damaged(f.Size()), errOrder},
				{"a damaged P - Q", damaged(2 * f.Size()), errOrder},
				{"the other side's basis", encode(other.Basis()[:]...), errOrder},
				{"a Q of lower order", lower, errOrder},
			}
			for _, c := range cases {
				if _, err := side.Agree(secret, c.key); !errors.Is(err, c.want) {
					t.Errorf("%s, for %d steps: error %v, want %v", c.name, side.steps, err, c.want)
				}
			}
		}

		// The 3-side's check also needs P of full order, and independent of Q.
		secret, _ := p.Three.NewSecret(random)
		x := p.Three.Basis()[0]
		for name, key := range map[string][]byte{
			"dependent points": encode(curve.Double(x), x, x),
			"a P of order 4":   encode(f.One(), x, p.Three.Basis()[2]),
		} {
			if _, err := p.Three.Agree(secret, key); !errors.Is(err, errOrder) {
				t.Errorf("%s: error %v", name, err)
			}
		}
	})
}

// everyCost returns the cost of each way to walk h steps.
func everyCost(h, multiplyCost, mapCost int) (costs []int) {
	if h == 1 {
		return []int{0}
	}
	for m := 1; m < h; m++ {
		for _, first := range everyCost(h-m, multiplyCost, mapCost) {
			for _, second := range everyCost(m, multiplyCost, mapCost) {
				costs = append(costs, first+second+m*multiplyCost+(h-m)*mapCost)
			}
		}
	}
	return costs
}

func TestWalksCostTheLeastPossible(t *testing.T) {
	for _, d := range []degree{three, four, {multiplyCost: 1, mapCost: 5}} {
		for h := 1; h <= 9; h++ {
			cost, deepest := 0, 0
			d.multiply = func(*kummer.Line, *kummer.Point) { cost += d.multiplyCost }
			d.setCodomain = func(*kummer.Line, *kummer.Point) {}
			d.mapPoints = func(_ *kummer.Line, points []kummer.Point, _ *kummer.Point) {
				cost = cost + len(points)*d.mapCost
				deepest = max(deepest, len(points)+1)
			}
			w := walk{degree: &d, keep: optimalStrategy(h, d.multiplyCost, d.mapCost), points: make([]kummer.Point, 1)}
			w.traverse(h, true)
			if least := slices.Min(everyCost(h, d.multiplyCost, d.mapCost)); cost != least || deepest != w.keep.depth(h) {
				t.Errorf("%d steps cost %d, want %d; hold %d points, want %d", h, cost, least, deepest, w.keep.depth(h))
			}
		}
	}
}

func BenchmarkExchange(b *testing.B) {
	for _, p := range []*Params{P503, P751} {
		for name, p := range map[string]*Params{"best": p, "words": p.on(p.Field.WordPairs())} {
			b.Run(fmt.Sprintf("%d-bytes/%s", p.PublicKeySize(), name), func(b *testing.B) {
				for b.Loop() {
					key, _ := p.GenerateKey(nil)
					_, ciphertext, _ := p.Encapsulate(nil, key.PublicKey())
					if _, err := key.Decapsulate(ciphertext); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
