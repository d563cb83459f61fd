package study

import (
	"slices"
	"strings"
	"testing"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/present/units"
	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/study/bignum/mulmethod"
)

// miraclResults passes off the published times as ours, with one machine's for the five methods.
func miraclResults(machine int) *bench.Results {
	r := new(bench.Results)
	add := func(q query, ms float64) {
		row := &bench.Result{
			ID: strings.Join([]string{q.scheme, q.variant, q.op}, "/"), Scheme: q.scheme, Impl: catalog.Ours, Variant: q.variant, Op: q.op,
		}
		for round := range 10 {
			row.Samples = append(row.Samples, bench.Sample{Round: round, Ops: 1, NS: ms * 1e6})
		}
		if row.NS = bench.Summarize(row.Samples); ms > 0 && q.in(r) == nil {
			r.Results = append(r.Results, row)
		}
	}
	for i, bits := range miraclSizes {
		for j, ms := range miraclByMethod[machine].times[i] {
			q := plainExp(bits)
			q.variant = mulmethod.All[j].Name
			add(q, ms)
		}
	}
	for i, bits := range miraclBestSizes {
		add(plainExp(bits), miraclBest[len(miraclBest)-1].times[i])
	}
	for _, operation := range miraclOperations {
		add(operation.ours, operation.time)
	}
	return r
}

func claimsThatFail(r *bench.Results) (texts []string) {
	for _, claim := range bignumClaims(r) {
		if claim.Verdict != bench.Holds {
			texts = append(texts, claim.Text)
		}
	}
	return texts
}

func TestBignumClaimsFollowFromThePublishedTimes(t *testing.T) {
	const pentium, pentiumPro = 1, 2
	if failed := claimsThatFail(miraclResults(pentium)); failed != nil {
		t.Errorf("on the Pentium: %q", failed)
	}
	// Its fast multiplier beats floating point, and keeps Comba ahead one size longer.
	want := []string{"kcm wins at 1024", "Floating point wins at 512", "Floating point wins at 1024"}
	if failed := claimsThatFail(miraclResults(pentiumPro)); !slices.EqualFunc(failed, want, strings.Contains) {
		t.Errorf("on the Pentium Pro: %q", failed)
	}
}

func TestBignumClaimsCanAllFail(t *testing.T) {
	r := miraclResults(0)
	for _, row := range r.Results {
		ns := 1000.0
		if row.Variant == mulmethod.Classic.Name {
			ns = 900
		}
		for i := range row.Samples {
			row.Samples[i].NS = ns
		}
		row.NS = bench.Summarize(row.Samples)
	}
	for _, claim := range bignumClaims(r) {
		if claim.Verdict != bench.DoesNotHold {
			t.Errorf("with classic ahead and all else equal, %q is %s", claim.Text, claim.Verdict)
		}
	}
	for _, claim := range bignumClaims(new(bench.Results)) {
		if claim.Verdict != bench.NotMeasurable {
			t.Errorf("with no times, %q is %s", claim.Text, claim.Verdict)
		}
	}
}

func TestBignumRacesEveryPublishedRow(t *testing.T) {
	s, _ := Named("bignum")
	entrants := s.Entrants(s.Own())
	for _, row := range miraclResults(0).Results {
		raced := slices.ContainsFunc(entrants, func(impl bench.Implementation) bool {
			return impl.Scheme.Name == row.Scheme && impl.Variant == row.Variant &&
				slices.Contains(impl.Race, row.Op) && slices.Contains(bench.NewTimer(impl, nil).Ops(), row.Op)
		})
		needsAssembly := strings.HasPrefix(row.Scheme, "modexp") && row.Variant != ""
		if !raced && (cpu.ADX || !needsAssembly) {
			t.Errorf("%s is not raced", row.ID)
		}
	}
	for _, row := range operationsTable(miraclResults(0)).Rows {
		if slices.Contains(row, units.Missing) {
			t.Errorf("a cell is empty in %q", row)
		}
	}
}
