package study

import (
	"errors"
	"slices"
	"testing"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/testenv"
)

// addSIMDRow makes up a result of the study.
func addSIMDRow(r *bench.Results, step simdStep, level cpu.Level, op string, ns float64) *bench.Result {
	samples := make([]bench.Sample, 10)
	for round := range samples {
		samples[round] = bench.Sample{Round: round, Ops: 1, NS: ns}
	}
	row := &bench.Result{
		ID: step.variant + string(level) + op, Scheme: simdScheme, Impl: catalog.Ours, Variant: step.variant,
		ISA: string(level), Op: op, Samples: samples, NS: bench.Summarize(samples),
	}
	r.Results = append(r.Results, row)
	return row
}

// The claims come as encryption and decryption for AVX2, AES-NI and both, and then
// the one on AVX-512.
func TestSIMDVerdicts(t *testing.T) {
	const yes, no, unknown = bench.Holds, bench.DoesNotHold, bench.NotMeasurable
	r := new(bench.Results)
	expect := func(what string, want ...bench.Verdict) {
		t.Helper()
		_, claims := judgeSIMD(r)
		if !slices.EqualFunc(claims, want, func(c bench.Claim, v bench.Verdict) bool { return c.Verdict == v }) {
			t.Errorf("%s: got %+v, want %v", what, claims, want)
		}
	}
	expect("no rows", slices.Repeat([]bench.Verdict{unknown}, 7)...)

	for _, op := range simdOps {
		addSIMDRow(r, simdBaseline, cpu.LevelAVX2, op, 1000)
		addSIMDRow(r, simdAVX2, cpu.LevelAVX2, op, 1000/1.25)
		addSIMDRow(r, simdAES, cpu.LevelAVX2, op, 1000/1.30)
		addSIMDRow(r, simdBoth, cpu.LevelAVX2, op, 1000/1.70)
	}
	expect("AVX2", yes, no, no, yes, no, yes, unknown)

	narrow := addSIMDRow(r, simdBaseline, cpu.LevelAVX512, bench.OpDecrypt, 1000)
	wide := addSIMDRow(r, simdAVX512, cpu.LevelAVX512, bench.OpDecrypt, 100)
	expect("AVX-512, not counted", yes, unknown, no, unknown, no, unknown, unknown)
	narrow.Instructions, wide.Instructions = 2000, 1000
	expect("half the instructions", yes, unknown, no, unknown, no, unknown, yes)
	wide.Instructions = 1100
	expect("a little short of the published ratio", yes, unknown, no, unknown, no, unknown, yes)
	wide.Instructions = 1300
	expect("more than half", yes, unknown, no, unknown, no, unknown, no)
}

func TestSIMDRacesTheStepsThatTheLevelHas(t *testing.T) {
	s, err := Named("ntru-simd")
	if err != nil {
		t.Fatal(err)
	}
	testenv.EachLevel(t, func(t *testing.T) {
		var got, want []string
		for i, has := range []bool{true, cpu.AVX2, cpu.AVX2, cpu.AVX512, cpu.AES, cpu.AES} {
			if has {
				want = append(want, simdSteps[i].variant)
			}
		}
		for _, impl := range s.Entrants(s.Own()) {
			got = append(got, impl.Variant)
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}

func TestWiderVectorsTakeFewerInstructions(t *testing.T) {
	if testing.Short() || !cpu.AVX2 {
		t.Skip("it needs AVX2, and some seconds")
	}
	r := new(bench.Results)
	narrow := addSIMDRow(r, simdBaseline, cpu.Current(), bench.OpEncrypt, 1)
	wide := addSIMDRow(r, simdAVX2, cpu.Current(), bench.OpEncrypt, 1)
	if _, err := simdProgram.Count(t.Context(), cpu.Current()); errors.Is(err, errors.ErrUnsupported) {
		t.Skip(err)
	}
	countSIMD(t.Context(), r)
	// The sparse product adds 2·106 rotations of 1171 coefficients, 8 or 16 at a time.
	const terms = 2 * 106 * 1171
	if saved := narrow.Instructions - wide.Instructions; wide.Instructions < terms/16 || saved < terms/16 || saved > terms/8 {
		t.Errorf("%d and %d instructions; warnings %q", narrow.Instructions, wide.Instructions, r.Warnings)
	}
}
