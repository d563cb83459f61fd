package bcns15

import (
	"encoding/binary"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/keyrace/keyrace/internal/crypto/scheme/rlwetest"
	"github.com/keyrace/keyrace/internal/testenv"
)

func TestBCNS15(t *testing.T) {
	rlwetest.Run(t, Params{}, rlwetest.Facts{
		Public: 4096, Ciphertext: 4224, Shared: 128, KeygenReads: 49408, EncapsReads: 74368,
		ShortDigest: "d88d6526559993b4f1ac47f67490d268", LongDigest: "3f32072cb9709dd87524f2d1a568672e",
	})
}

func fill(p *poly, f func(i int) uint32) {
	for i := range n {
		binary.LittleEndian.PutUint32(p[4*i:], f(i))
	}
}

// Random draws never get far into the table, so these sit at and around every entry.
func TestSampleAtEveryThreshold(t *testing.T) {
	var table []*big.Int
	for line := range strings.FieldsSeq(cdfHex) {
		entry, _ := new(big.Int).SetString(line, 16)
		table = append(table, entry)
	}
	draws := []*big.Int{new(big.Int)}
	step := 1
	if testing.Short() {
		step = 8 * drawSize
	}
	random := testenv.Random("draws")
	for _, entry := range table {
		draws = append(draws, entry)
		for bit := 0; bit < 8*drawSize; bit += step {
			change := new(big.Int).Lsh(big.NewInt(1), uint(bit))
			low := new(big.Int).SetBytes(random.Bytes(drawSize))
			low.Mod(low, change)
			draws = append(draws, new(big.Int).Add(entry, change), new(big.Int).Sub(entry, change), low.Xor(low, entry))
		}
	}
	draws = slices.DeleteFunc(draws, func(r *big.Int) bool { return r.Sign() < 0 || r.BitLen() > 8*drawSize })

	testenv.EachLevel(t, func(t *testing.T) {
		got := testenv.NewGuarded[[4 * batch]byte](t)
		uniform := testenv.NewGuarded[[batchSize]byte](t)
		for some := range slices.Chunk(draws, batch) {
			_, _ = random.Read(uniform[:])
			for j, draw := range some {
				slices.Reverse(draw.FillBytes(uniform[batch/8+drawSize*j:][:drawSize]))
			}
			sample(got, uniform)
			for j, draw := range some {
				m, found := slices.BinarySearchFunc(table, draw, (*big.Int).Cmp)
				if found {
					m++
				}
				if (uniform[j/8]>>(j%8))&1 == 0 && m > 0 {
					m = 1 - m
				}
				if have := binary.LittleEndian.Uint32(got[4*j:]); int64(have)%q != (int64(m)+q)%q {
					t.Fatalf("the draw %048x gave %#x, want %d", draw, have, m)
				}
			}
		}
	})
}

func TestProductMatchesSchoolbook(t *testing.T) {
	random := testenv.Random("product")
	step := 1
	if testing.Short() {
		step = 93
	}
	always := func(x uint32) func(int) uint32 { return func(int) uint32 { return x } }
	either := func(x, y uint32) func(int) uint32 {
		return func(int) uint32 { return []uint32{x, y}[random.IntN(2)] }
	}
	uniform := func(int) uint32 { return random.Uint32() }
	cases := map[string]struct{ a, s, e func(int) uint32 }{
		"uniform":            {uniform, func(int) uint32 { return uint32(random.IntN(2*maxNoise+1) - maxNoise) }, uniform},
		"greatest":           {always(1<<31 - 1), always(maxNoise), always(q)},
		"least":              {always(1 << 31), always(maxNoise), always(0)},
		"extremes":           {either(1<<31-1, 1<<31), either(maxNoise, q-maxNoise), either(0, q)},
		"both forms of zero": {either(0, q), either(1, q-1), either(0, q)},
	}
	testenv.EachLevel(t, func(t *testing.T) {
		a := testenv.NewGuarded[poly](t)
		s := testenv.NewGuarded[poly](t)
		e := testenv.NewGuarded[poly](t)
		got := testenv.NewGuarded[poly](t)
		aHat := testenv.NewGuarded[nttPoly](t)
		sHat := testenv.NewGuarded[nttPoly](t)
		for name, c := range cases {
			fill(a, c.a)
			fill(s, c.s)
			fill(e, c.e)
			transform(aHat, a)
			transform(sHat, s)
			product(got, aHat, sHat, e)
			for k := n - 1; k >= 0; k -= step {
				sum := int64(coefficient(e, k))
				for i := range n {
					small := int64(coefficient(s, (k-i+n)%n))
					if small > maxNoise {
						small -= q
					}
					if i > k {
						small = -small
					}
					sum += int64(coefficient(a, i)) * small
				}
				if want := uint32((sum%q + q) % q); coefficient(got, k) != want {
					t.Fatalf("%s: coefficient %d is %#x, want %#x", name, k, coefficient(got, k), want)
				}
			}
		}
	})
}

func TestRoundingAtEveryEdge(t *testing.T) {
	bit := func(b []byte, i int) int64 { return int64((b[i/8] >> (i % 8)) & 1) }
	within := func(low, x, high int64) int64 {
		if low <= x && x < high {
			return 1
		}
		return 0
	}
	testenv.EachLevel(t, func(t *testing.T) {
		random := testenv.Random("edges")
		v := testenv.NewGuarded[poly](t)
		dither := testenv.NewGuarded[[2 * bitsSize]byte](t)
		key := testenv.NewGuarded[bitString](t)
		hint := testenv.NewGuarded[bitString](t)
		given := testenv.NewGuarded[bitString](t)
		other := testenv.NewGuarded[bitString](t)
		for range 4 {
			fill(v, func(int) uint32 { return uint32(((random.Int64N(8) << 29) + random.Int64N(7) - 3 + q) % q) })
			_, _ = random.Read(dither[:])
			_, _ = random.Read(given[:])
			round(key, hint, v, dither)
			reconcile(other, v, given)
			for i := range n {
				x := int64(coefficient(v, i))
				y := 2*x + bit(dither[:], 2*i) - bit(dither[:], 2*i+1)
				start := 3<<29 - (bit(given[:], i) << 30)
				got := []int64{bit(key[:], i), bit(hint[:], i), bit(other[:], i)}
				want := []int64{within(1<<30, x, 3<<30), within(1<<31, y, 1<<32) + within(3<<31-2, y, 1<<33), within(start, x, start+1<<31)}
				if !slices.Equal(got, want) {
					t.Fatalf("%#x gives the key, hint and reconciled bits %v, want %v", x, got, want)
				}
			}
		}
	})
}

func BenchmarkBCNS15(b *testing.B) { rlwetest.Benchmark(b, Params{}) }

func BenchmarkKernels(b *testing.B) {
	var (
		p       poly
		s       nttPoly
		uniform [batchSize]byte
	)
	testenv.EachLevel(b, func(b *testing.B) {
		for name, kernel := range map[string]func(){
			"transform": func() { transform(&s, &p) },
			"product":   func() { product(&p, transformedA(), &s, &p) },
			"sample":    func() { sample((*[4 * batch]byte)(p[:]), &uniform) },
		} {
			b.Run(name, func(b *testing.B) {
				for b.Loop() {
					kernel()
				}
			})
		}
	})
}
