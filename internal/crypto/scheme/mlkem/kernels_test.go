package mlkem

import (
	"encoding/binary"
	"math"
	"slices"
	"testing"

	"github.com/keyrace/keyrace/internal/crypto/symmetric/keccak"
	"github.com/keyrace/keyrace/internal/testenv"
)

// eachInput runs the check that setUp returns many times on every level. fill
// sets a polynomial to values in [low, high]: all at one end, at both ends in
// runs of each length that a butterfly has, at either end, or anywhere.
func eachInput(t *testing.T, setUp func(t *testing.T, fill func(f []int16, low, high int)) (check func())) {
	rounds := 300
	if testing.Short() {
		rounds = 24
	}
	testenv.EachLevel(t, func(t *testing.T) {
		random, round := testenv.Random(t.Name()), 0
		check := setUp(t, func(f []int16, low, high int) {
			for i := range f {
				switch ends := [2]int16{int16(low), int16(high)}; {
				case round < 18:
					f[i] = ends[(i>>(round/2)^round)&1]
				case round%2 == 0:
					f[i] = ends[random.IntN(2)]
				default:
					f[i] = int16(low + random.IntN(high-low+1))
				}
			}
		})
		for ; round < rounds; round++ {
			check()
		}
	})
}

// checkCongruent fails unless got equals want modulo q, and is in (-bound, bound).
func checkCongruent(t *testing.T, got, want []int16, bound int) {
	t.Helper()
	for i := range got {
		if x := int(got[i]); (x-int(want[i]))%q != 0 || x <= -bound || x >= bound {
			t.Fatalf("coefficient %d is %d; want %d modulo q, inside ±%d", i, x, want[i], bound)
		}
	}
}

func TestSumsAndNormalize(t *testing.T) {
	eachInput(t, func(t *testing.T, fill func([]int16, int, int)) func() {
		f, g := testenv.NewGuarded[ringElement](t), testenv.NewGuarded[ringElement](t)
		return func() {
			fill(f[:], -8*q, 8*q)
			fill(g[:], -q, q)
			before := *f
			add(f, g)
			sum := *f
			subtract(f, g)
			for i := range f {
				if sum[i] != before[i]+g[i] || f[i] != before[i] {
					t.Fatalf("coefficient %d is wrong", i)
				}
			}
		}
	})
	testenv.EachLevel(t, func(t *testing.T) {
		f := testenv.NewGuarded[nttElement](t)
		for start := math.MinInt16; start <= math.MaxInt16; start += n {
			for i := range f {
				f[i] = int16(start + i)
			}
			normalize(f)
			for i, x := range f {
				if int(x) != (start+i+10*q)%q {
					t.Fatalf("%d became %d", start+i, x)
				}
			}
		}
	})
}

func TestTransforms(t *testing.T) {
	eachInput(t, func(t *testing.T, fill func([]int16, int, int)) func() {
		f, fHat := testenv.NewGuarded[ringElement](t), testenv.NewGuarded[nttElement](t)
		return func() {
			var want ringElement
			var wantHat nttElement
			fill(f[:], -q+1, q-1)
			nttGeneric(&wantHat, f)
			ntt(fHat, f)
			checkCongruent(t, fHat[:], wantHat[:], 8*q)

			fill(fHat[:], -q+1, q-1)
			inverseNTTGeneric(&want, fHat)
			inverseNTT(f, fHat)
			checkCongruent(t, f[:], want[:], q)
		}
	})
}

func TestProducts(t *testing.T) {
	eachInput(t, func(t *testing.T, fill func([]int16, int, int)) func() {
		f, got := testenv.NewGuarded[nttElement](t), testenv.NewGuarded[multiplier](t)
		matrix, vector := testenv.Guarded[Encoded](t, 2*maxK), testenv.Guarded[multiplier](t, maxK)
		return func() {
			var want multiplier
			fill(f[:], math.MinInt16, math.MaxInt16)
			prepareGeneric(&want, f)
			prepare(got, f)
			checkCongruent(t, got[0][:], want[0][:], q)
			checkCongruent(t, got[1][:], want[1][:], q)

			for i := range matrix {
				fill(f[:], 0, q-1)
				encodeGeneric(&matrix[i], f)
				fill(vector[i/2][i%2][:], -q+1, q-1)
			}
			for k := 2; k <= maxK; k++ {
				var want nttElement
				stride := 1 + k%2
				a, b := matrix[len(matrix)-1-(k-1)*stride:], vector[maxK-k:]
				dotGeneric(&want, a, stride, b)
				dot(f, a, stride, b)
				checkCongruent(t, f[:], want[:], q)
			}
			dotGeneric((*nttElement)(&want[0]), matrix, 2, vector)
			dot(f, matrix, 2, vector)
			checkCongruent(t, f[:], want[0][:], q)
		}
	})
}

func TestPublicPieces(t *testing.T) {
	eachInput(t, func(t *testing.T, fill func([]int16, int, int)) func() {
		got, e := testenv.NewGuarded[Encoded](t), testenv.NewGuarded[nttElement](t)
		row, vector := testenv.Guarded[entryBuffer](t, maxK), testenv.Guarded[multiplier](t, maxK)
		return func() {
			var encoded [maxK]Encoded
			for i := range row {
				fill(row[i][:], 0, q-1)
				encodeGeneric(&encoded[i], (*nttElement)(row[i][:]))
				fill(vector[i][0][:], -q+1, q-1)
				fill(vector[i][1][:], -q+1, q-1)
			}
			fill(e[:], -8*q+1, 8*q-1)
			for k := 2; k <= maxK; k++ {
				var sum nttElement
				var want Encoded
				dotGeneric(&sum, encoded[maxK-k:], 1, vector[maxK-k:])
				addGeneric((*ringElement)(&sum), (*ringElement)(e))
				normalizeGeneric(&sum)
				encodeGeneric(&want, &sum)

				// The later pieces come first, so that a write past the end of the others shows.
				*got = Encoded{}
				publicPieces(got, row[maxK-k:], vector[maxK-k:], e, k-1, pieces)
				publicPieces(got, row[maxK-k:], vector[maxK-k:], e, 0, k-1)
				if *got != want {
					t.Fatalf("k = %d:\ngot  %x\nwant %x", k, *got, want)
				}
			}
		}
	})
}

// bitsAt returns value i of a string of d-bit values.
func bitsAt(b []byte, i, d int) (x int) {
	for bit := range d {
		at := i*d + bit
		x |= int(b[at/8]>>(at%8)&1) << bit
	}
	return x
}

func TestEncoding(t *testing.T) {
	eachInput(t, func(t *testing.T, fill func([]int16, int, int)) func() {
		f, encoded := testenv.NewGuarded[nttElement](t), testenv.NewGuarded[Encoded](t)
		return func() {
			fill(f[:], 0, q-1)
			encode(encoded, f)
			for i, x := range f {
				if bitsAt(encoded[:], i, 12) != int(x) {
					t.Fatalf("coefficient %d is encoded wrongly", i)
				}
			}
			if !isReduced(encoded) {
				t.Fatal("values below q are refused")
			}
		}
	})
	testenv.EachLevel(t, func(t *testing.T) {
		for i := range n {
			var f nttElement
			var encoded [encodedSize12]byte
			f[i] = q
			pack(encoded[:], (*poly)(&f), 12)
			if isReduced(&encoded) {
				t.Fatalf("q is accepted as coefficient %d", i)
			}
		}
	})
}

// Every value in the range is checked against the standard's formulas.
func TestCompression(t *testing.T) {
	stride := n
	if testing.Short() {
		stride = 13 * n
	}
	testenv.EachLevel(t, func(t *testing.T) {
		random, f := testenv.Random("compression"), testenv.NewGuarded[ringElement](t)
		for _, d := range []int{1, 4, 5, 10, 11} {
			packed := testenv.Guarded[byte](t, encodedSize(d))
			for start := -4*q + 1; start < 4*q; start += stride {
				for i, j := range random.Perm(n) {
					f[i] = int16(min(start+j, 4*q-1))
				}
				compress(packed, f, d)
				for i, x := range f {
					if got, want := bitsAt(packed, i, d), ((int(x)+4*q)%q<<d+q/2)/q%(1<<d); got != want {
						t.Fatalf("Compress_%d(%d) = %d, want %d", d, x, got, want)
					}
				}
				decompress(f, packed, d)
				for i, got := range f {
					if y := bitsAt(packed, i, d); int(got) != (q*y+1<<(d-1))>>d {
						t.Fatalf("Decompress_%d(%d) = %d", d, y, got)
					}
				}
			}
		}
	})
}

func TestCenteredBinomial(t *testing.T) {
	eachInput(t, func(t *testing.T, fill func([]int16, int, int)) func() {
		f, uniform := testenv.NewGuarded[ringElement](t), testenv.NewGuarded[[maxNoiseSize]byte](t)
		return func() {
			fill(f[:], 0, 255)
			for i := range uniform {
				uniform[i] = byte(f[i])
			}
			for eta := 2; eta <= 3; eta++ {
				centeredBinomial(f, uniform, eta)
				for i, got := range f {
					want := 0
					for j := range eta {
						want += bitsAt(uniform[:], 2*i*eta+j, 1) - bitsAt(uniform[:], 2*i*eta+eta+j, 1)
					}
					if int(got) != want {
						t.Fatalf("η = %d: coefficient %d is %d, want %d", eta, i, got, want)
					}
				}
			}
		}
	})
}

// From every count, in every run of lanes, with blocks whose candidates all pass,
// all fail, or lie on both sides of q.
func TestSampleBlocks(t *testing.T) {
	testenv.EachLevel(t, func(t *testing.T) {
		random, lanes := testenv.Random("blocks"), testenv.NewGuarded[keccak.Lanes](t)
		allEntries, allCounts := testenv.Guarded[entryBuffer](t, keccak.Width), testenv.Guarded[int](t, keccak.Width)
		for start := 0; start <= n; start++ {
			if testing.Short() && start%16 != 0 {
				continue
			}
			for _, span := range [][2]int{{0, q - 1}, {q, 4095}, {q - 1, q}, {0, 4095}} {
				first := random.IntN(keccak.Width)
				unused := first + random.IntN(keccak.Width-first)
				if start == 0 { // These begin where the guarded memory does.
					first, unused = 0, 0
				}
				entries, counts := allEntries[unused:], allCounts[unused:]
				var want [keccak.Width][]int16
				for i := range entries {
					var candidates poly
					for j := range candidates {
						candidates[j], entries[i][j] = int16(span[0]+random.IntN(span[1]-span[0]+1)), int16(j)
					}
					block := make([]byte, encodedSize12)
					pack(block, &candidates, 12)
					for j := range lanes {
						lanes[j][first+i] = binary.LittleEndian.Uint64(block[8*j:])
					}

					counts[i] = max(0, start-(len(entries)-1-i))
					want[i] = slices.Clone(entries[i][:counts[i]])
					for _, x := range candidates[:keccak.Rate128*8/12] {
						if x < q && len(want[i]) < n {
							want[i] = append(want[i], x)
						}
					}
				}
				sampleBlocks(entries, counts, lanes, first)
				for i := range entries {
					if got := entries[i][:counts[i]]; !slices.Equal(got, want[i]) {
						t.Fatalf("from %d, with candidates in %v:\ngot  %v\nwant %v", start, span, got, want[i])
					}
				}
			}
		}
	})
}
