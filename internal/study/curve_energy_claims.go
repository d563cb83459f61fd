package study

import (
	"fmt"
	"slices"
	"strings"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/measure/energy"
)

// far is our reading of the thesis's "far less".
const far = 2

// An agreement is one way to agree on a key, with a variant for each party.
type agreement struct {
	name, scheme, impl string
	variants           [2]string
}

// agreements returns the plain ECDH, the two tuned ones and SIDH.
func agreements(ecdh, sidh string) []agreement {
	return []agreement{
		{"plain", ecdh, "", [2]string{variantPlain, variantPlain}},
		{"keyrace", ecdh, "", [2]string{}},
		{"OpenSSL", ecdh, implOpenSSL, [2]string{}},
		{"keyrace", sidh, "", [2]string{variantTwo, variantThree}},
	}
}

// steps returns both parties' two steps.
func (a agreement) steps(r *bench.Results) (all cost) {
	for _, variant := range a.variants {
		for _, op := range agreementOps {
			all = append(all, query{scheme: a.scheme, impl: a.impl, variant: variant, op: op}.in(r))
		}
	}
	return all
}

func judgeCurveEnergy(r *bench.Results) ([]bench.Table, []bench.Claim) {
	cells := bench.Table{
		Title:  "Point arithmetic",
		Header: []string{"curve", "op", "coordinates", "time", "power", "energy"},
		Note:   "The formulas are the textbook ones, on the same field code. Each result feeds the next call." + idleNote(r),
	}
	ratios := bench.Table{
		Title:  "Affine over projective",
		Header: []string{"curve", "op", "time", "power", "energy", "I/M"},
		Note: "I/M is an inversion's time over a product's, and decides the ratios. keyrace inverts by a gcd; " +
			"the extract does not say how the thesis did.",
	}
	var energyClaims, powerClaims []bench.Claim
	for _, c := range thesisCurves {
		row := func(variant, op string) *bench.Result { return query{scheme: c.name, variant: variant, op: op}.in(r) }
		name := strings.ToUpper(c.name)
		for _, op := range pointOps {
			affine, projective := row(variantAffine, op), row(variantProjective, op)
			cells.Rows = append(cells.Rows,
				append([]string{name, op, variantAffine}, cost{affine}.meterCells()...),
				append([]string{name, op, variantProjective}, cost{projective}.meterCells()...))
			ratios.Rows = append(ratios.Rows, []string{
				name, op, ratioCell(cost{affine}, cost{projective}), meterFigure(energy.Power).cell(affine, projective),
				meterFigure(energy.PerOp).cell(affine, projective), ratioCell(cost{row(variantField, opInvert)}, cost{row(variantField, opMul)}),
			})
			subject := fmt.Sprintf("Projective %s on %s", op, name)
			energyClaims = append(energyClaims, judgeMeter(ratioAbove(subject+" uses at most half the energy", far), energy.PerOp, affine, projective))
			powerClaims = append(powerClaims, judgeMeter(ratioAbove(subject+" draws less power", 1), energy.Power, affine, projective))
		}
	}
	return []bench.Table{cells, ratios, agreementTable(r)}, slices.Concat(energyClaims, powerClaims, tuningClaims(r), []bench.Claim{{
		Text: "Windows's Linux subsystem does not change run times", Rows: ids(), Unit: "x",
		Verdict: bench.NotMeasurable, Reason: "it needs two systems",
	}})
}

func agreementTable(r *bench.Results) bench.Table {
	t := bench.Table{
		Title:  "ECDH against SIDH",
		Header: []string{"scheme", "code", "step", "time", "power", "energy", "vs plain"},
		Note: "All four steps are both parties' public keys and secrets; the last column compares their time with plain ECDH's. " +
			"Plain ECDH doubles and adds in projective coordinates, with no tables. SIDH is keyrace's tuned code, and is broken.",
	}
	for _, pair := range thesisPairs {
		all := agreements(pair.ecdh, pair.sidh)
		for _, a := range all {
			steps := a.steps(r)
			add := func(step string, c cost, versus string) {
				t.Rows = append(t.Rows, slices.Concat([]string{a.scheme, a.name, step}, c.meterCells(), []string{versus}))
			}
			for party, variant := range slices.Compact(slices.Clone(a.variants[:])) {
				side := ""
				if a.scheme == pair.sidh {
					side = variant + " "
				}
				add(side+"public key", cost{steps[2*party]}, "")
				add(side+"secret", cost{steps[2*party+1]}, "")
			}
			versus := ""
			if a != all[0] {
				versus = ratioCell(steps, all[0].steps(r))
			}
			add("all four", steps, versus)
		}
	}
	return t
}

// tuningClaims check that tuned code would be an unfair match for plain SIDH. The
// thesis says so of OpenSSL.
func tuningClaims(r *bench.Results) (claims []bench.Claim) {
	for _, pair := range thesisPairs {
		all := agreements(pair.ecdh, pair.sidh)
		for _, tuned := range all[1:3] {
			claims = append(claims, faster(fmt.Sprintf("%s's tuned %s takes less time than the plain one", tuned.name, pair.ecdh),
				all[0].steps(r), tuned.steps(r)))
		}
	}
	return claims
}
