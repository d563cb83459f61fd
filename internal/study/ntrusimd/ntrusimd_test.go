package ntrusimd

import (
	"errors"
	"flag"
	"slices"
	"testing"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/crypto/scheme/ntru"
	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/study/studytest"
	"github.com/keyrace/keyrace/internal/testenv"
)

// addRow makes up a result of the study.
func addRow(r *bench.Results, s step, level cpu.Level, op string, ns float64) *bench.Result {
	return studytest.AddRow(r, bench.Result{Scheme: schemeName, Impl: catalog.Ours, Variant: s.variant, ISA: string(level), Op: op}, ns)
}

// The claims come as encryption and decryption for AVX2, AES-NI and both, and then
// the one on AVX-512.
func TestVerdicts(t *testing.T) {
	const yes, no, unknown = bench.Holds, bench.DoesNotHold, bench.NotMeasurable
	r := new(bench.Results)
	expect := func(what string, want ...bench.Verdict) {
		t.Helper()
		_, claims := judge(r)
		if !slices.EqualFunc(claims, want, func(c bench.Claim, v bench.Verdict) bool { return c.Verdict == v }) {
			t.Errorf("%s: got %+v, want %v", what, claims, want)
		}
	}
	expect("no rows", slices.Repeat([]bench.Verdict{unknown}, 7)...)

	for _, op := range ops {
		addRow(r, baseline, cpu.LevelAVX2, op, 1000)
		addRow(r, withAVX2, cpu.LevelAVX2, op, 1000/1.25)
		addRow(r, withAES, cpu.LevelAVX2, op, 1000/1.30)
		addRow(r, withAVX2AES, cpu.LevelAVX2, op, 1000/1.70)
	}
	expect("AVX2", yes, no, no, yes, no, yes, unknown)

	narrow := addRow(r, baseline, cpu.LevelAVX512, bench.OpDecrypt, 1000)
	wide := addRow(r, withAVX512, cpu.LevelAVX512, bench.OpDecrypt, 100)
	expect("AVX-512, not counted", yes, unknown, no, unknown, no, unknown, unknown)
	narrow.Instructions, wide.Instructions = 2000, 1000
	expect("half the instructions", yes, unknown, no, unknown, no, unknown, yes)
	wide.Instructions = 1100
	expect("a little short of the published ratio", yes, unknown, no, unknown, no, unknown, yes)
	wide.Instructions = 1300
	expect("more than half", yes, unknown, no, unknown, no, unknown, no)
}

func TestOnlyStepsThatTheLevelHasAreRaced(t *testing.T) {
	testenv.EachLevel(t, func(t *testing.T) {
		var got, want []string
		for i, has := range []bool{true, cpu.AVX2, cpu.AVX2, cpu.AVX512, cpu.AES, cpu.AES} {
			if has {
				want = append(want, allSteps[i].variant)
			}
		}
		for _, impl := range Study.Entrants(Study.Own()) {
			got = append(got, impl.Variant)
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}

var everyCount = flag.Bool("every-count", false, "log the instructions of each step, as on an emulator that is too slow for the study's race")

func logEveryCount(t *testing.T) {
	for _, op := range ops {
		for _, s := range countedSteps {
			if s.width <= ntru.Widest() {
				counts := testenv.Must(countedProgram.Count(t.Context(), cpu.Current(), s.variant, op))
				t.Logf("%s, %s: %d instructions", op, s.variant, counts[0])
			}
		}
	}
}

func TestWiderVectorsTakeFewerInstructions(t *testing.T) {
	if testing.Short() || !cpu.AVX2 {
		t.Skip("it needs AVX2, and some seconds")
	}
	r := new(bench.Results)
	narrow := addRow(r, baseline, cpu.Current(), bench.OpEncrypt, 1)
	wide := addRow(r, withAVX2, cpu.Current(), bench.OpEncrypt, 1)
	if _, err := countedProgram.Count(t.Context(), cpu.Current()); errors.Is(err, errors.ErrUnsupported) {
		t.Skip(err)
	}
	if *everyCount {
		logEveryCount(t)
	}
	countInstructions(t.Context(), r)
	// The sparse product adds 2·106 rotations of 1171 coefficients, 8 or 16 at a time.
	const terms = 2 * 106 * 1171
	saved := narrow.Instructions - wide.Instructions
	if wide.Instructions < terms/16 || saved < terms/16 || saved > terms/8 {
		t.Errorf("%d and %d instructions; warnings %q", narrow.Instructions, wide.Instructions, r.Warnings)
	}
}
