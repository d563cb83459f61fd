package bignum

import (
	"slices"
	"strings"
	"testing"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/study"
	"github.com/keyrace/keyrace/internal/study/bignum/mulmethod"
	"github.com/keyrace/keyrace/internal/study/cell"
	"github.com/keyrace/keyrace/internal/study/studytest"
)

// miraclResults makes up results from the published times. Those of the five methods are one machine's.
func miraclResults(machine int) *bench.Results {
	r := new(bench.Results)
	add := func(q study.Query, ms float64) {
		if ms > 0 && q.Find(r) == nil {
			studytest.AddRow(r, bench.Result{Scheme: q.Scheme, Impl: catalog.Ours, Variant: q.Variant, Op: q.Op}, ms*nanosecondsPerMillisecond)
		}
	}
	for i, bits := range miraclSizes {
		for j, ms := range miraclByMethod[machine].times[i] {
			q := plainExp(bits)
			q.Variant = mulmethod.All[j].Name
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
	for _, c := range claims(r) {
		if c.Verdict != bench.Holds {
			texts = append(texts, c.Text)
		}
	}
	return texts
}

func TestClaimsFollowFromThePublishedTimes(t *testing.T) {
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

func TestClaimsCanAllFail(t *testing.T) {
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
	for _, c := range claims(r) {
		if c.Verdict != bench.DoesNotHold {
			t.Errorf("with classic ahead and all else equal, %q is %s", c.Text, c.Verdict)
		}
	}
	for _, c := range claims(new(bench.Results)) {
		if c.Verdict != bench.NotMeasurable {
			t.Errorf("with no times, %q is %s", c.Text, c.Verdict)
		}
	}
}

func TestEveryPublishedRowIsRaced(t *testing.T) {
	entrants := Study.Entrants(Study.Own())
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
	for _, cells := range operationsTable(miraclResults(0)).Cells {
		if slices.Contains(cells, cell.Missing()) {
			t.Errorf("%s has a missing cell", cells[0].Text)
		}
	}
}
