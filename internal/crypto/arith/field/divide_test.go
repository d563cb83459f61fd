package field

import (
	"math/big"
	"slices"
	"testing"

	"github.com/keyrace/keyrace/internal/testenv"
)

// TestDivide compares divide with divideGeneric after each number of batches, on
// odd moduli and numbers whose limbs and half limbs are extreme.
func TestDivide(t *testing.T) {
	const n = 5
	extremes := []int64{0, 1, 1 << 19, 1<<30 - 1, 1 << 30, limbMask - (1<<30 - 1), limbMask - 1, limbMask, limbMask}
	count := 5000
	if testing.Short() {
		count = 100
	}
	testenv.EachLevel(t, func(t *testing.T) {
		random := testenv.Random("divide")
		// fill gives x a top limb that is at most top.
		fill := func(x []int64, top int64) {
			for i := range x {
				x[i] = random.Int64N(limbMask + 1)
				if random.IntN(4) > 0 {
					x[i] = extremes[random.IntN(len(extremes))]
				}
			}
			x[n-1] = min(x[n-1], top)
		}
		d, e := testenv.Guarded[int64](t, n), testenv.Guarded[int64](t, n)
		g, p := testenv.Guarded[int64](t, n), testenv.Guarded[int64](t, n)
		for i := range count {
			fill(p, 0)
			p[0] |= 1
			p[n-1] = []int64{1, 1<<15 - 1, 1<<16 - 1, 1<<29 - 1, 1 << 29}[random.IntN(5)]
			for _, x := range [][]int64{d, e, g} {
				fill(x, p[n-1]-1)
			}
			if i%7 == 0 {
				clear(g[:1+random.IntN(n)])
			}
			inverse := new(big.Int).ModInverse(big.NewInt(p[0]), new(big.Int).Lsh(big.NewInt(1), 64))
			negInverse, batches := -inverse.Uint64(), 1+i%11

			before := slices.Concat(d, e, g, p)
			want := slices.Clone(d)
			wantSign := divideGeneric(want, slices.Clone(e), slices.Clone(g), p, negInverse, batches)
			sign := divide(d, e, g, p, negInverse, batches)
			if sign != wantSign || !slices.Equal(d, want) {
				t.Fatalf("%d batches on %x give %x and %d, want %x and %d", batches, before, d, sign, want, wantSign)
			}
		}
	})
}
