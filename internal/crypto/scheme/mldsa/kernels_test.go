package mldsa

import (
	"bytes"
	"testing"

	"github.com/keyrace/keyrace/internal/crypto/symmetric/keccak"
	"github.com/keyrace/keyrace/internal/testenv"
)

// scaled returns full, or short under -short.
func scaled(full, short int) int {
	if testing.Short() {
		return short
	}
	return full
}

// A trial is one round of a kernel's test.
type trial struct {
	*testing.T
	random *testenv.Stream
	round  int
}

func eachTrial(t *testing.T, test func(trial)) {
	testenv.EachLevel(t, func(t *testing.T) {
		random := testenv.Random(t.Name())
		for round := range scaled(48, 6) {
			test(trial{t, random, round})
		}
	})
}

// poly returns guarded values in [low, high]: in turn all low, all high, a mix of
// those, and any.
func (t trial) poly(low, high int32) *ringElement {
	f := &testenv.Guarded[ringElement](t, 1)[0]
	for i := range f {
		choices := []int32{low, high, low + (high-low)*t.random.Int32N(2), low + t.random.Int32N(high-low+1)}
		f[i] = choices[min(t.round%6, 3)]
	}
	return f
}

func (t trial) params() *Params { return sets[t.round%len(sets)] }

func (t trial) same(name string, got, want any) {
	t.Helper()
	if got != want {
		t.Fatalf("round %d: %s is\n%v\nwant\n%v", t.round, name, got, want)
	}
}

func (t trial) within(name string, f *ringElement, low, high int32) {
	t.Helper()
	for _, x := range f {
		if x < low || x > high {
			t.Fatalf("round %d: %s gives %d, outside [%d, %d]", t.round, name, x, low, high)
		}
	}
}

func TestTransformKernels(t *testing.T) {
	eachTrial(t, func(t trial) {
		var want ringElement
		f, got := t.poly(-q/2, q/2), t.poly(0, 0)
		nttGeneric((*nttElement)(&want), f)
		ntt((*nttElement)(got), f)
		t.same("ntt", *got, want)
		t.within("ntt", got, -9*q, 9*q)

		f = t.poly(-q, q)
		inverseNTTGeneric(&want, (*nttElement)(f))
		inverseNTT(got, (*nttElement)(f))
		t.same("inverseNTT", *got, want)
		t.within("inverseNTT", got, -q/4, 5*q/4)
	})
}

func TestDotKernel(t *testing.T) {
	eachTrial(t, func(t trial) {
		for _, others := range []int{0, 1 + t.round%maxL, maxL} {
			rest, b := testenv.Guarded[nttElement](t, maxL)[maxL-others:], testenv.Guarded[nttElement](t, 1+others)
			for i := range rest {
				rest[i] = nttElement(*t.poly(0, q-1))
			}
			for i := range b {
				b[i] = nttElement(*t.poly(-9*q, 9*q))
			}
			var want nttElement
			first, got := (*nttElement)(t.poly(-9*q, 9*q)), t.poly(0, 0)
			dotGeneric(&want, first, rest, b)
			dot((*nttElement)(got), first, rest, b)
			t.same("dot", nttElement(*got), want)
			t.within("dot", got, -q, q)
		}
	})
}

func TestIsShort(t *testing.T) {
	eachTrial(t, func(t trial) {
		bound := 1 + t.random.Int32N(q)
		f := t.poly(1-bound, bound-1)
		t.same("isShort", isShort(f, bound), true)
		for i, x := range f {
			f[i] = bound * int32(1-(i+t.round)%2*2)
			t.same("isShort at the bound", isShort(f, bound), false)
			f[i] = x
		}
	})
}

func TestRespondSplitsWhatJoinJoins(t *testing.T) {
	eachTrial(t, func(t trial) {
		y, low, product := t.poly(-1<<19, 1<<19), t.poly(-q/32, q/32), t.poly(0, 1)
		wantY, wantLow, beta := *y, *low, MLDSA65.beta()
		cs1, cs2 := t.poly(-beta, beta), t.poly(-beta, beta)
		for i := range product {
			wantY[i] += cs1[i]
			wantLow[i] -= cs2[i]
		}
		join(cs1, cs2)
		for i := range product {
			product[i] = product[i]*q + cs1[i]
		}
		respond(y, low, product)
		t.same("z", *y, wantY)
		t.same("r₀", *low, wantLow)
	})
}

func TestCodings(t *testing.T) {
	codings := []coding{plain(t1Bits), t0Coding}
	for _, p := range sets {
		codings = append(codings, p.secretCoding(), p.zCoding(), plain(p.w1Bits))
	}
	eachTrial(t, func(t trial) {
		for _, c := range codings {
			f, want := t.poly(0, 1<<c.d-1), make([]byte, encodedSize(c.d))
			for bit := range n * c.d {
				want[bit/8] |= byte(f[bit/c.d]>>(bit%c.d)&1) << (bit % 8)
			}
			if b := c.offset - 1; c.flip != 0 {
				for i := range f {
					f[i] = b - f[i]
				}
			}
			got, back := testenv.Guarded[byte](t, 2*len(want)), t.poly(0, 0)
			pack(got, 1, f, c)
			t.same("pack", bytes.Equal(got, append(make([]byte, len(want)), want...)), true)
			unpack(back, got, 1, c)
			t.same("unpack", *back, *f)

			pack(got, 0, f, c)
			t.same("pack at the start", string(got[:len(want)]), string(want))
			unpack(back, got, 0, c)
			t.same("unpack at the start", *back, *f)
		}
	})
}

func TestShuffle(t *testing.T) {
	eachTrial(t, func(t trial) {
		swaps, signs, tau := testenv.NewGuarded[[maxTau]byte](t), t.random.Uint64(), t.params().tau
		for step := range tau {
			i := n - tau + step
			choices := []int{0, i, i - 1, i - t.random.IntN(8), t.random.IntN(i + 1)}
			swaps[step] = byte(choices[min(t.round, 3+t.round%2)])
		}
		var wantNonzero, wantNegative [n / 64]uint64
		shuffleGeneric(&wantNonzero, &wantNegative, swaps, signs, tau)
		nonzero, negative := testenv.NewGuarded[[n / 64]uint64](t), testenv.NewGuarded[[n / 64]uint64](t)
		shuffle(nonzero, negative, swaps, signs, tau)
		t.same("the nonzero set", *nonzero, wantNonzero)
		t.same("the negative set", *negative, wantNegative)
	})
}

func TestSignedBits(t *testing.T) {
	eachTrial(t, func(t trial) {
		nonzero, negative := testenv.Guarded[uint64](t, n/64), testenv.Guarded[uint64](t, n/64)
		for i := range nonzero {
			choices := []uint64{0, 1<<64 - 1, t.random.Uint64(), t.random.Uint64()}
			nonzero[i], negative[i] = choices[min(t.round, 2)], choices[min(t.round, 3)]
		}
		c := t.poly(-q, q)
		signedBits(c, (*[n / 64]uint64)(nonzero), (*[n / 64]uint64)(negative), 3)
		for i, x := range c {
			t.same("a coefficient", x, int32(nonzero[i/64]>>(i%64)&1)*(3-6*int32(negative[i/64]>>(i%64)&1)))
		}
	})
}

// The first rounds have no rejection, and so many that five blocks are not enough.
func TestSampleUniform(t *testing.T) {
	eachTrial(t, func(t trial) {
		lanes := testenv.NewGuarded[keccak.Lanes](t)
		entries := testenv.Guarded[nttElement](t, keccak.Width-t.round%keccak.Width)
		want := make([][]int32, len(entries))
		take := func(lane int, state *keccak.State) {
			var block [keccak.Rate128]byte
			state.Squeeze(block[:])
			for i := 0; i < len(block); i += 3 {
				if x := int32(block[i]) | int32(block[i+1])<<8 | int32(block[i+2]&127)<<16; x < q {
					want[lane] = append(want[lane], x)
				}
			}
		}

		states := make([]keccak.State, len(entries))
		for number := range jobBlocks {
			for lane := range entries {
				states[lane] = t.uniformBlock()
				lanes.Load(lane, &states[lane])
				take(lane, &states[lane])
			}
			sampleUniform(entries, number, lanes)
		}
		for lane := range entries {
			for len(want[lane]) < n {
				states[lane].Permute()
				take(lane, &states[lane])
			}
			t.same("an entry", entries[lane], nttElement(want[lane][:n]))
		}
	})
}

// uniformBlock returns a sponge whose candidates are in turn all 0, all rejected, and
// any with a few at q-1 and q.
func (t trial) uniformBlock() (state keccak.State) {
	block := bytes.Repeat([]byte{byte(-t.round)}, keccak.Rate128)
	if t.round >= 2 {
		block = t.random.Bytes(keccak.Rate128)
		for i := range t.round % 16 {
			edge := q - i%2
			copy(block[3*t.random.IntN(blockCandidates):], []byte{byte(edge), byte(edge >> 8), byte(edge >> 16)})
		}
	}
	state.Absorb(block)
	return state
}

func TestFirstRejected(t *testing.T) {
	eachTrial(t, func(t trial) {
		f := (*nttElement)(t.poly(0, q-1))
		for i := n; i > 0; i-- {
			t.same("firstRejected", firstRejected(f), i)
			f[i-1] = []int32{q, 1<<23 - 1}[t.round%2]
		}
	})
}

func TestSampleSecret(t *testing.T) {
	eachTrial(t, func(t trial) {
		lanes := &testenv.Guarded[keccak.Lanes](t, 1)[0]
		for lane := range keccak.Width {
			block := t.random.Bytes(keccak.Rate128)
			if t.round < 2 {
				block = bytes.Repeat([]byte{byte(-t.round)}, len(block))
			}
			var state keccak.State
			state.Absorb(block)
			lanes.Load(lane, &state)

			for _, eta := range []int32{2, 4} {
				var want []byte
				for i := range blockNibbles {
					if x := block[i/2] >> (i % 2 * 4) & 15; eta == 2 && x < 15 || x < 9 {
						want = append(want, x%byte(2*eta+1))
					}
				}
				got := &testenv.Guarded[[blockNibbles]byte](t, 1)[0]
				t.same("the samples", string(got[:sampleSecret(got, lanes, lane, eta)]), string(want))
			}
		}
	})
}
