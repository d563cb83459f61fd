//go:build !purego

package x25519

import (
	"math/big"
	"testing"

	"github.com/keyrace/keyrace/internal/crypto/arith/field/p25519"
	"github.com/keyrace/keyrace/internal/testenv"
)

// extremeLimbs has the limbs at which a carry changes, and those that give the
// largest factors: near 2^50 where limbs are signed, and near 2^51 where they are not.
var extremeLimbs = []uint64{
	0, 1, 1<<50 - 1, 1 << 50, 1<<50 + 1, 1<<51 - 19, 1<<51 - 1, 1 << 51,
	1<<60 - 1<<50 - 1, 1<<60 - 1<<50, 1<<60 - 1,
}

// extremeQuad gives each lane one extreme limb throughout, or a mix of extreme and random ones.
func extremeQuad(random *testenv.Stream) (q quad) {
	for lane := range lanes {
		kind := random.IntN(3)
		limb := extremeLimbs[random.IntN(len(extremeLimbs))]
		for i := range q {
			if kind > 0 {
				limb = extremeLimbs[random.IntN(len(extremeLimbs))]
			}
			if kind > 1 && random.IntN(2) == 0 {
				limb = random.Uint64() >> 4
			}
			q[i][lane] = limb
		}
	}
	return q
}

// value returns a lane's element, reduced, and checks the bound of its limbs.
func (q *quad) value(t *testing.T, lane int) element {
	t.Helper()
	x := new(big.Int)
	for i := len(q) - 1; i >= 0; i-- {
		if q[i][lane] >= 1<<60 {
			t.Fatalf("limb %d of %x is too large", i, *q)
		}
		x.Lsh(x, limbBits).Add(x, new(big.Int).SetUint64(q[i][lane]))
	}
	u := littleEndian(x.Mod(x, prime))
	return u.element()
}

func expectLane(t *testing.T, q *quad, lane int, want *element, inputs ...any) {
	t.Helper()
	got := q.value(t, lane)
	if p25519.Field.Equal(&got, want) == 0 {
		t.Fatalf("from %x, lane %d is %x, want %x", inputs, lane, got, *want)
	}
}

func eachVectorLevel(t *testing.T, test func(*testing.T)) {
	testenv.EachLevel(t, func(t *testing.T) {
		if hasKernels() {
			test(t)
		}
	})
}

func TestQuad(t *testing.T) {
	random := testenv.Random("quad")
	for i := range rounds(2000) {
		q, lane := extremeQuad(random), i%lanes
		var x element
		q.get(lane, &x)
		expectLane(t, &q, lane, &x)
		if x[3] > 1<<63 || x[3] == 1<<63 && (x[2]|x[1] != 0 || x[0] >= 1<<23) {
			t.Fatalf("%x is too large for an element", x)
		}
		q.set(lane, &x)
		expectLane(t, &q, lane, &x)
	}
}

func TestLadderSteps(t *testing.T) {
	eachVectorLevel(t, func(t *testing.T) {
		random := testenv.Random("ladder")
		state, u := testenv.NewGuarded[quad](t), testenv.NewGuarded[quad](t)
		allSwaps := testenv.Guarded[byte](t, 3)
		for i := range rounds(6000) {
			*state, *u = extremeQuad(random), extremeQuad(random)
			u.set(2, &element{1})
			swaps := allSwaps[i%len(allSwaps):]
			copy(swaps, random.Bytes(len(swaps)))

			var pair [4]element
			for j := 0; j < len(pair); j += 2 {
				sum, difference := state.value(t, j), state.value(t, j+1)
				p25519.Add(&pair[j], &sum, &difference)
				p25519.Half(&pair[j], &pair[j])
				p25519.Sub(&pair[j+1], &sum, &pair[j])
			}
			point := u.value(t, 3)
			for _, swap := range swaps {
				p25519.LadderStep(&pair, &point, -uint64(swap>>7))
			}

			before := *state
			ladderSteps(state, u, swaps)
			for j := 0; j < len(pair); j += 2 {
				var sum, difference element
				p25519.Add(&sum, &pair[j], &pair[j+1])
				p25519.Sub(&difference, &pair[j], &pair[j+1])
				expectLane(t, state, j, &sum, before, *u, swaps)
				expectLane(t, state, j+1, &difference, before, *u, swaps)
			}
		}
	})
}

func TestAddDigits(t *testing.T) {
	eachVectorLevel(t, func(t *testing.T) {
		random := testenv.Random("digits")
		sum, r, d := testenv.NewGuarded[[4]quad](t), testenv.NewGuarded[rows](t), testenv.NewGuarded[digits](t)
		for i := range max(rounds(2000), 2*entries) {
			for j := range sum {
				sum[j] = extremeQuad(random)
			}
			var want [lanes]extended
			for lane := range lanes {
				size := (i + 5*lane) % entries
				d.size[lane], d.negative[lane] = uint64(size), -uint64((i+lane)%2)
				// The formula is a polynomial, so the entry need not be on the curve.
				var term addend
				for part := range term {
					q := extremeQuad(random)
					q.get(lane, &term[part])
				}
				r.set(lane, size, &term)
				for j := range sum {
					want[lane][j] = sum[j].value(t, lane)
				}
				p25519.AddEdwards(&want[lane], &term, d.negative[lane])
			}

			before := *sum
			addDigits(sum, r, d)
			for lane := range lanes {
				for j := range sum {
					expectLane(t, &sum[j], lane, &want[lane][j], before, *d)
				}
			}
		}
	})
}
