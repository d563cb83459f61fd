package mldsa

import (
	"bytes"
	"testing"

	"github.com/keyrace/keyrace/internal/crypto/symmetric/keccak"
	"github.com/keyrace/keyrace/internal/testenv"
)

// These tests hold the arithmetic against the standard's definitions, written plainly.

func mod(x int64) int32 { return int32((x%q + q) % q) }

// centered is r mod± m, for r ≥ 0.
func centered(r, m int32) int32 {
	r %= m
	if r > m/2 {
		return r - m
	}
	return r
}

// decomposeModel is Algorithm 36.
func decomposeModel(x, gamma2 int32) (high, low int32) {
	r := mod(int64(x))
	low = centered(r, 2*gamma2)
	if r-low == q-1 {
		return 0, low - 1
	}
	return (r - low) / (2 * gamma2), low
}

func TestMultiplyIsTheRingProduct(t *testing.T) {
	eachTrial(t, func(t trial) {
		f, g := t.poly(-q/2, q/2), t.poly(-q/2, q/2)
		var transforms [2]nttElement
		var got ringElement
		ntt(&transforms[0], f)
		ntt(&transforms[1], g)
		multiply(&got, transforms[:1], transforms[1:])
		var want [2 * n]int64
		for i := range f {
			for j := range g {
				want[i+j] += int64(f[i]) * int64(g[j])
			}
		}
		for i, x := range got {
			t.same("a coefficient", mod(int64(x)), mod(want[i]-want[n+i]))
		}
	})
}

// TestRounding tries every input, or under -short those around 0 and q-γ₂.
func TestRounding(t *testing.T) {
	testenv.EachLevel(t, func(t *testing.T) {
		for _, r := range []rounding{MLDSA44.rounding, MLDSA65.rounding} {
			starts := []int32{-q / 4, -r.gamma2 - 9, -9, r.gamma2 - 9, 1<<12 - 9, q - r.gamma2 - 9, q - 9, 5*q/4 - n}
			for start := int32(-q / 4); start < 5*q/4 && !testing.Short(); start += n {
				starts = append(starts, start)
			}
			poly := func() *ringElement { return &testenv.Guarded[ringElement](t, 1)[0] }
			w, high, t0, t1 := poly(), poly(), poly(), poly()
			for _, start := range starts {
				*t0 = ringElement{}
				for i := range w {
					w[i] = start + int32(i)
				}
				*t1 = *w
				power2Round(t1, t0)
				decompose(high, w, r)
				for i := range w {
					x := start + int32(i)
					if wantHigh, wantLow := decomposeModel(x, r.gamma2); high[i] != wantHigh || w[i] != wantLow {
						t.Fatalf("decompose(%d) = %d, %d; want %d, %d", x, high[i], w[i], wantHigh, wantLow)
					}
					x = mod(int64(x))
					if t0[i] != centered(x, 1<<droppedBits) || t1[i]<<droppedBits+t0[i] != x {
						t.Fatalf("power2Round(%d) = %d, %d", x, t1[i], t0[i])
					}
				}
			}
		}
	})
}

func TestHintsRecoverTheHighPart(t *testing.T) {
	eachTrial(t, func(t trial) {
		r := t.params().rounding
		high, low, ct0 := t.poly(0, r.highest), t.poly(1-r.gamma2, r.gamma2-1), t.poly(1-r.gamma2, r.gamma2-1)
		for i := range n / 2 { // Sums next to ±γ₂ and 0, also with a high part of 0.
			sum := int32(i%3-1)*r.gamma2 + int32(i/3%3-1)
			low[i], ct0[i], high[i] = sum/2, sum-sum/2, high[i]*int32(i%2)
		}
		want := *ct0
		for i := range ct0 {
			ct0[i] += q * t.random.Int32N(2)
		}
		h := &testenv.Guarded[hintRow](t, 1)[0]
		makeHint(h, high, low, ct0, r.gamma2)
		t.same("c·t₀", *ct0, want)
		for i := range high {
			moved, rest := decomposeModel(high[i]*2*r.gamma2+low[i]+ct0[i], r.gamma2)
			t.same("a hint", h[i/8]>>(i%8)&1 == 1, moved != high[i])
			if moved != high[i] {
				t.same("useHint", r.useHint(moved, rest), high[i])
			}
		}
	})
}

func TestUseHintStepsDownFromZero(t *testing.T) {
	if r := MLDSA44.rounding; r.useHint(5, 0) != 4 || r.useHint(0, 0) != 43 {
		t.Error("a low part of 0 must count as not positive")
	}
}

func TestSampleInBall(t *testing.T) {
	eachTrial(t, func(t trial) {
		// Large bytes are mostly refused, so a second block is needed; they
		// also make the swaps collide.
		first := t.random.Bytes(keccak.Rate256)
		for i := 8; i < len(first); i++ {
			first[i] |= []byte{0, 0xc0, 0xfc, 0xff}[t.round%4]
		}
		var sponge keccak.State
		sponge.Absorb(first)
		stream, next := bytes.Clone(first), sponge
		for range 2 {
			next.Permute()
			next.Squeeze(first)
			stream = append(stream, first...)
		}

		tau, size := t.params().tau, []int32{1, -1 << droppedBits}[t.round%2]
		var want ringElement
		for i, rest := n-tau, stream[8:]; i < n; rest = rest[1:] {
			if j, bit := int(rest[0]), i+tau-n; j <= i {
				want[i] = want[j]
				want[j] = size * (1 - 2*int32(stream[bit/8]>>(bit%8)&1))
				i++
			}
		}
		got := t.poly(7, 7)
		sampleInBall(got, &sponge, tau, size)
		t.same("the challenge", *got, want)
	})
}

func TestHintEncodingIsUnique(t *testing.T) {
	p := &Params{k: 2, omega: 4}
	for encoded, valid := range map[[6]byte]bool{
		{0, 0, 0, 0, 0, 0}: true,
		{0, 9, 0, 9, 2, 4}: true,
		{9, 9, 0, 0, 1, 2}: true,
		{9, 9, 0, 0, 2, 2}: false, // a position twice
		{9, 8, 0, 0, 0, 2}: false, // positions out of order
		{1, 0, 0, 0, 1, 0}: false, // a count that falls
		{1, 2, 3, 4, 4, 5}: false, // more than ω
		{1, 0, 0, 1, 1, 1}: false, // padding that is not zero
	} {
		if _, ok := p.unpackHint(encoded[:]); ok != valid {
			t.Errorf("unpackHint(%v) = %t", encoded, ok)
		}
	}
}
