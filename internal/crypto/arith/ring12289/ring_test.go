package ring12289

import (
	"math"
	"math/big"
	"math/bits"
	"testing"

	"github.com/keyrace/keyrace/internal/testenv"
)

// guarded returns a copy of value that ends at an unmapped page.
func guarded[T any](t testing.TB, value T) *T {
	p := &testenv.Guarded[T](t, 1)[0]
	*p = value
	return p
}

// rounds is how many seeded inputs a test takes.
func rounds(full int) int {
	if testing.Short() {
		return 1
	}
	return full
}

// polys returns polynomials in [low, high]: constant at each end, seeded mixtures
// of the two ends, and seeded uniform ones.
func polys(label string, low, high, seeded int) []Poly {
	random := testenv.Random(label)
	list := make([]Poly, 2+2*rounds(seeded))
	for i := range N {
		list[0][i], list[1][i] = int16(low), int16(high)
		for k := 2; k < len(list); k += 2 {
			list[k][i] = int16(low + (high-low)*random.IntN(2))
			list[k+1][i] = int16(low + random.IntN(high-low+1))
		}
	}
	return list
}

func mod[T int16 | int64](x T) int16 { return int16((int64(x)%Q + Q) % Q) }

func TestPack(t *testing.T) {
	testenv.EachLevel(t, func(t *testing.T) {
		for _, p := range polys("pack", 0, entryMask, 10) {
			number := new(big.Int)
			for i, entry := range p {
				for bit := range entryBits {
					number.SetBit(number, entryBits*i+bit, uint((entry>>bit)&1))
				}
			}
			var want [PackedSize]byte
			for i, b := range number.FillBytes(make([]byte, PackedSize)) {
				want[PackedSize-1-i] = b
			}
			packed := guarded(t, [PackedSize]byte{})
			unpacked := guarded(t, Poly{})
			Pack(packed, guarded(t, p))
			if *packed != want {
				t.Fatal("Pack differs from the number that defines it")
			}
			Unpack(unpacked, packed)
			if *unpacked != p {
				t.Fatal("Unpack does not undo Pack")
			}
		}
	})
}

func TestNoise(t *testing.T) {
	weight := func(b byte) int16 { return int16(bits.OnesCount8(b)) }
	testenv.EachLevel(t, func(t *testing.T) {
		random := testenv.Random("noise")
		for round := range 2 * rounds(10) {
			u := [4 * N]byte(random.Bytes(4 * N))
			for i := range u {
				if round%2 == 0 { // all bits alike, for the ends of the range
					u[i] = -(u[i] & 1)
				}
			}
			var want16, want12 Poly
			for i := range N {
				want16[i] = weight(u[4*i]) + weight(u[4*i+1]) - weight(u[4*i+2]) - weight(u[4*i+3])
				sign := int16(1 - i%2*2)
				want12[i/2] += sign * (weight(u[i]) + weight(u[2*N+i]&15))
				want12[N/2+i/2] += sign * (weight(u[N+i]) + weight(u[2*N+i]>>4))
			}
			got := guarded(t, Poly{})
			Binomial16(got, guarded(t, u))
			if *got != want16 {
				t.Fatal("Binomial16 differs from its definition")
			}
			Binomial12(got, guarded(t, [3 * N]byte(u[:])))
			if *got != want12 {
				t.Fatal("Binomial12 differs from its definition")
			}
		}
	})
}

// A definition gives a domain's transforms as plain sums.
type definition struct {
	name string
	*Domain
	psi, inverseOfDivisor, productFactor, noiseFactor int64
	// forward and back give the exponent of ψ that joins entry i of a transform
	// with coefficient j.
	forward, back func(i, j int) int
}

var definitions = []definition{
	{"newhope", NewHope, 7, 12277, 1, 1, // 12277·1024 = 1
		func(i, j int) int { return (2*i + 1) * reverse(j) },
		func(i, j int) int { return -(2*i + 1) * j }},
	{"ln16", LN16, 1945, new(big.Int).ModInverse(big.NewInt(81*N), big.NewInt(Q)).Int64(), 27, 81,
		func(i, j int) int { return (2*reverse(i) + 1) * j },
		func(i, j int) int { return -(2*reverse(i) + 1) * j }},
}

func eachDomain(t *testing.T, f func(*testing.T, definition)) {
	testenv.EachLevel(t, func(t *testing.T) {
		for _, d := range definitions {
			t.Run(d.name, func(t *testing.T) { f(t, d) })
		}
	})
}

func TestTransformsMatchTheirSums(t *testing.T) {
	step := 1
	if testing.Short() {
		step = 101
	}
	eachDomain(t, func(t *testing.T, d definition) {
		powers := [2 * N]int64{1}
		for k := 1; k < 2*N; k++ {
			powers[k] = powers[k-1] * d.psi % Q
		}
		x := polys("x", -16, 16, 1)[3]
		a := polys("a", 0, entryMask, 1)[3]
		s := x
		v := Poly{}
		d.Forward(&s)
		d.Product(&v, &a, &s, &x)
		for k := 0; k < N; k += step {
			var forward, back int64
			for other := range N {
				forward += int64(x[other]) * powers[d.forward(k, other)&(2*N-1)]
				back += int64(a[other]) * int64(s[other]) * powers[d.back(other, k)&(2*N-1)]
			}
			if mod(s[k]) != mod(forward) {
				t.Fatalf("Forward is wrong at %d", k)
			}
			if v[k] != mod(back%Q*d.inverseOfDivisor+int64(x[k])) {
				t.Fatalf("Product is wrong at %d", k)
			}
		}
	})
}

func TestArithmeticAtItsBounds(t *testing.T) {
	noise := polys("noise", -16, 16, 100)
	public := polys("public", 0, entryMask, 100)
	any16 := polys("any", math.MinInt16, math.MaxInt16, 100)
	eachDomain(t, func(t *testing.T, d definition) {
		got := guarded(t, Poly{})
		a := guarded(t, Poly{})
		s := guarded(t, Poly{})
		e := guarded(t, Poly{})
		for k := range noise {
			want := noise[k]
			d.forwardGeneric(&want)
			*got = noise[k]
			d.Forward(got)
			for i := range N {
				if mod(got[i]) != mod(want[i]) {
					t.Fatalf("Forward differs from the generic form in case %d, at %d", k, i)
				}
			}

			*a, *s, *e = public[k], any16[k], noise[k]
			d.productGeneric(&want, a, s, e)
			d.Product(e, a, s, e)
			if *e != want {
				t.Fatalf("Product differs from the generic form in case %d", k)
			}

			*e = any16[len(any16)-1-k]
			for i := range N {
				want[i] = mod(d.productFactor*int64(a[i])*int64(s[i]) + d.noiseFactor*int64(e[i]))
			}
			d.MulAdd(a, a, s, e)
			if *a != want {
				t.Fatalf("MulAdd is wrong in case %d", k)
			}
		}
	})
}

func BenchmarkKernels(b *testing.B) {
	var (
		p, a    Poly
		uniform = [4 * N]byte(testenv.Random("bench").Bytes(4 * N))
		hint    [HintSize]byte
		key     [KeySize]byte
	)
	kernels := []struct {
		name string
		run  func()
	}{
		{"forward-newhope", func() { NewHope.Forward(&p) }},
		{"forward-ln16", func() { LN16.Forward(&p) }},
		{"product-newhope", func() { NewHope.Product(&p, &a, &p, &a) }},
		{"product-ln16", func() { LN16.Product(&p, &a, &p, &a) }},
		{"mul-add", func() { NewHope.MulAdd(&p, &a, &p, &a) }},
		{"binomial16", func() { Binomial16(&p, &uniform) }},
		{"sample", func() { Sampler{}.Sample(&p, 0, uniform[:]) }},
		{"sample-low14", func() { Sampler{Low14: true}.Sample(&p, 0, uniform[:]) }},
		{"shake", func() { Sampler{}.SHAKE(&p, &key) }},
		{"hint", func() { NewHope.Hint(&hint, &a, &key) }},
		{"reconcile", func() { NewHope.Reconcile(&key, &a, &hint) }},
	}
	testenv.EachLevel(b, func(b *testing.B) {
		for _, kernel := range kernels {
			b.Run(kernel.name, func(b *testing.B) {
				for b.Loop() {
					kernel.run()
				}
			})
		}
	})
}
