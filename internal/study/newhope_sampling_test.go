package study

import (
	"slices"
	"testing"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/testenv"
)

// addSamplingRows makes up a step's results: keygen, encaps and decaps, in ns.
func addSamplingRows(r *bench.Results, variant, isa string, times ...float64) {
	for i, op := range []string{bench.OpKeygen, bench.OpEncaps, bench.OpDecaps} {
		row := &bench.Result{
			ID: variant + "/" + isa + "/" + op, Scheme: "newhope", Impl: catalog.Ours, Variant: variant, ISA: isa, Op: op, Threads: 1,
		}
		for round := range 20 {
			row.Samples = append(row.Samples, bench.Sample{Round: round, Ops: 100, NS: times[i]})
		}
		row.NS = bench.Summarize(row.Samples)
		r.Results = append(r.Results, row)
	}
}

func samplingVerdicts(r *bench.Results) string {
	_, claims := judgeSampling(r)
	return marks(claims)
}

// The verdicts come as server and client for AES, fewer rejections, AVX2 sampling
// and SHA-256, and then the one on AVX-512.
func TestSamplingVerdicts(t *testing.T) {
	r := new(bench.Results)
	expect := func(what, want string) {
		t.Helper()
		if got := samplingVerdicts(r); got != want {
			t.Errorf("%s: the verdicts are %s, want %s", what, got, want)
		}
	}
	expect("no rows", "?????????")

	addSamplingRows(r, "baseline", "avx2", 1200, 1600, 400)
	addSamplingRows(r, "aes", "avx2", 670, 1070, 400) // 1.50x for both, but only if decaps counts
	addSamplingRows(r, "fewer-rejections", "avx2", 1000, 1560, 400)
	addSamplingRows(r, "avx2-sampling", "avx2", 900, 1300, 400)
	addSamplingRows(r, "baseline", "generic", 9000, 9000, 9000)
	addSamplingRows(r, "sha-256", "generic", 100, 100, 100)
	expect("AVX2, with SHA-256 raced on another level only", "-++-++???")

	addSamplingRows(r, "baseline", "avx512", 1200, 1600, 400)
	addSamplingRows(r, "avx2-sampling", "avx512", 1100, 1500, 400)
	addSamplingRows(r, "avx512-sampling", "avx512", 1000, 1400, 400)
	expect("AVX-512", "????--??+")
}

func TestSamplingRacesTheStepsThatTheLevelHas(t *testing.T) {
	s, err := Named("newhope-sampling")
	if err != nil {
		t.Fatal(err)
	}
	testenv.EachLevel(t, func(t *testing.T) {
		want := []string{"baseline", "fewer-rejections", "sha-256", "aes"}
		if cpu.AVX512 {
			want = slices.Insert(want, 2, "avx512-sampling")
		}
		if cpu.AVX2 {
			want = slices.Insert(want, 2, "avx2-sampling")
		}
		var got []string
		for _, impl := range s.Entrants(s.Own()) {
			got = append(got, impl.Variant)
		}
		if !slices.Equal(got, want) {
			t.Errorf("the entrants are %v, want %v", got, want)
		}
	})
}
