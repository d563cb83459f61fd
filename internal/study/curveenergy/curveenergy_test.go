package curveenergy

import (
	"fmt"
	"strings"
	"testing"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/measure/energy"
	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/study/studytest"
	"github.com/keyrace/keyrace/internal/study/thesis"
)

func TestVerdicts(t *testing.T) {
	// meter is 1 for rows with energy, and 0 for rows without.
	results := func(meter float64) *bench.Results {
		r := new(bench.Results)
		// Affine is 3 times as slow at 10 W. Projective draws 8, 10, 14 and 20 W.
		for i, watts := range []float64{8, 10, 14, 20} {
			row := bench.Result{Scheme: curves[i/2].name, Impl: catalog.Ours, Op: pointOps[i%2], Variant: variantAffine}
			studytest.AddMeteredRow(r, row, 3000, 10*meter)
			row.Variant = variantProjective
			studytest.AddMeteredRow(r, row, 1000, watts*meter)
		}
		for _, op := range agreementOps {
			studytest.AddMeteredRow(r, bench.Result{Scheme: "ecdh-p256", Impl: catalog.Ours, Variant: variantPlain, Op: op}, 2000, 0)
			studytest.AddMeteredRow(r, bench.Result{Scheme: "ecdh-p256", Impl: catalog.Ours, Op: op}, 1000, 0)
			studytest.AddMeteredRow(r, bench.Result{Scheme: "ecdh-p256", Impl: implOpenSSL, Op: op}, 3000, 0)
		}
		return r
	}
	estimated := results(0)
	energy.Assume(estimated, 10)
	for i, test := range []struct {
		results *bench.Results
		want    string // With a meter: energy, power, tuning, Windows. Without: tuning, energy, Windows.
	}{
		{new(bench.Results), "???? ? ?"},
		{results(0), "+-?? ? ?"},
		{estimated, "+-?? ? ?"},
		{results(1), "+++-???? +~--???? +-?? ?"},
	} {
		got := studytest.Verdicts(claims(test.results))
		if got != strings.ReplaceAll(test.want, " ", "") {
			t.Errorf("%d: the verdicts are %s, want %s", i, got, test.want)
		}
		saysMeter := strings.Count(fmt.Sprint(findings(test.results), claims(test.results)), "A meter")
		if thesis.IsMetered(test.results) != (saysMeter == 0) || saysMeter > 1 {
			t.Errorf("%d: it says %d times what a meter would add", i, saysMeter)
		}
	}
}
