package curveenergy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/measure/energy"
	"github.com/keyrace/keyrace/internal/study"
	"github.com/keyrace/keyrace/internal/study/claim"
	"github.com/keyrace/keyrace/internal/study/thesis"
)

// farLessFactor is our reading of the thesis's "far less" energy: at most half.
const farLessFactor = 2

func claims(r *bench.Results) []bench.Claim {
	var energyClaims, powerClaims []bench.Claim
	for _, c := range curves {
		for _, op := range pointOps {
			affine := c.row(r, variantAffine, op)
			projective := c.row(r, variantProjective, op)
			subject := fmt.Sprintf("Projective %s on %s", op, strings.ToUpper(c.name))

			lessEnergy := claim.RatioAbove(subject+" uses at most half the energy", farLessFactor)
			energyClaims = append(energyClaims, judgeMetered(lessEnergy, energy.PerOp, affine, projective))
			lessPower := claim.RatioAbove(subject+" draws less power", 1)
			powerClaims = append(powerClaims, judgeMetered(lessPower, energy.Power, affine, projective))
		}
	}
	subsystemClaim := bench.Claim{
		Text: "Windows's Linux subsystem does not change run times", Rows: []string{}, Unit: string(bench.UnitRatio),
		Verdict: bench.NotMeasurable, Reason: "it needs two systems",
	}
	if !thesis.IsMetered(r) {
		together := claim.RatioAbove("Projective coordinates use at most half the energy of affine ones, and draw less power", farLessFactor)
		together.Reason = "only time was measured"
		return append(tuningClaims(r), together, subsystemClaim)
	}
	return slices.Concat(energyClaims, powerClaims, tuningClaims(r), []bench.Claim{subsystemClaim})
}

// meteredRatio returns a's figure divided by b's, if a meter measured both. The
// metric is [energy.PerOp] or [energy.Power], which ignore estimates.
func meteredRatio(metric study.Metric, a, b *bench.Result) (bench.Estimate, bool) {
	dividend, okA := metric(a)
	divisor, okB := metric(b)
	if !okA || !okB {
		return bench.Estimate{}, false
	}
	return energy.Ratio(dividend, divisor), true
}

// judgeMetered judges a claim by the [meteredRatio] of two rows.
func judgeMetered(c bench.Claim, metric study.Metric, a, b *bench.Result) bench.Claim {
	c.Rows = study.IDs(a, b)
	if ratio, ok := meteredRatio(metric, a, b); ok {
		return claim.Judge(c, ratio, thesis.MeterAdvice)
	}
	if a != nil && b != nil {
		c.Reason = "the meter gave no figure for these rows"
	}
	return c
}

// tuningClaims check that tuned ECDH is faster than plain ECDH. The thesis says so of
// OpenSSL, as its reason for comparing SIDH with plain ECDH.
func tuningClaims(r *bench.Results) []bench.Claim {
	var all []bench.Claim
	for _, p := range pairs {
		for _, tuned := range p.tunedECDH() {
			text := fmt.Sprintf("%s's tuned %s takes less time than the plain one", tuned.name, p.ecdhName)
			all = append(all, claim.Faster(text, p.plainECDH().cost(r), tuned.cost(r)))
		}
	}
	return all
}
