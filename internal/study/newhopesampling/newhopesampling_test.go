package newhopesampling

import (
	"slices"
	"testing"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/ops"
	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/study/studytest"
	"github.com/keyrace/keyrace/internal/testenv"
)

// addRows makes up a step's results: keygen, encaps and decaps, in ns.
func addRows(r *bench.Results, variant, isa string, times ...float64) {
	for i, op := range ops.Steps(bench.KindKEM) {
		studytest.AddRow(r, bench.Result{Scheme: schemeName, Impl: catalog.Ours, Variant: variant, ISA: isa, Op: op}, times[i])
	}
}

// The verdicts come as server and client for AES, fewer rejections, AVX2 sampling
// and SHA-256, and then the one on AVX-512.
func TestVerdicts(t *testing.T) {
	r := new(bench.Results)
	expect := func(what, want string) {
		t.Helper()
		if got := studytest.Verdicts(claims(r)); got != want {
			t.Errorf("%s: the verdicts are %s, want %s", what, got, want)
		}
	}
	expect("no rows", "?????????")

	addRows(r, "baseline", "avx2", 1200, 1600, 400)
	addRows(r, "aes", "avx2", 670, 1070, 400) // 1.50x for both, but only if decaps counts
	addRows(r, "fewer-rejections", "avx2", 1000, 1560, 400)
	addRows(r, "avx2-sampling", "avx2", 900, 1300, 400)
	addRows(r, "baseline", "generic", 9000, 9000, 9000)
	addRows(r, "sha-256", "generic", 100, 100, 100)
	expect("AVX2, with SHA-256 raced on another level only", "-++-++???")

	addRows(r, "baseline", "avx512", 1200, 1600, 400)
	addRows(r, "avx2-sampling", "avx512", 1100, 1500, 400)
	addRows(r, "avx512-sampling", "avx512", 1000, 1400, 400)
	expect("AVX-512", "????--??+")
}

func TestOnlyStepsThatTheLevelHasAreRaced(t *testing.T) {
	testenv.EachLevel(t, func(t *testing.T) {
		want := []string{"baseline", "fewer-rejections", "sha-256", "aes"}
		if cpu.AVX512 {
			want = slices.Insert(want, 2, "avx512-sampling")
		}
		if cpu.AVX2 {
			want = slices.Insert(want, 2, "avx2-sampling")
		}
		var got []string
		for _, impl := range Study.Entrants(Study.Own()) {
			got = append(got, impl.Variant)
		}
		if !slices.Equal(got, want) {
			t.Errorf("the entrants are %v, want %v", got, want)
		}
	})
}
