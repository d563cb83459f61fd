package curveenergy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/quantity"
	"github.com/keyrace/keyrace/internal/measure/energy"
	"github.com/keyrace/keyrace/internal/study"
	"github.com/keyrace/keyrace/internal/study/cell"
	"github.com/keyrace/keyrace/internal/study/thesis"
)

const noPublishedFigures = " Lines are 95 % intervals. The extract of the thesis has no figures to set beside them."

func draw(r *bench.Results) []bench.Figure {
	return []bench.Figure{coordinatesFigure(r), agreementFigure(r)}
}

func coordinatesFigure(r *bench.Results) bench.Figure {
	figure := bench.Figure{Name: "coordinates", Form: bench.FormDots, Axis: "affine over projective", Table: bench.Table{
		Title: "Affine against projective coordinates", Header: []string{"op", "time", "energy", "power"},
		Note: "Right of the rule, projective coordinates cost less." + noPublishedFigures,
	}}
	for _, c := range curves {
		for _, op := range pointOps {
			affine, projective := c.row(r, variantAffine, op), c.row(r, variantProjective, op)
			figure.Cells = append(figure.Cells, []bench.Cell{
				cell.Text(strings.ToUpper(c.name) + " " + op),
				cell.TimeRatio(study.Cost{affine}, study.Cost{projective}),
				meteredRatioCell(energy.PerOp, affine, projective),
				meteredRatioCell(energy.Power, affine, projective),
			})
		}
	}
	return figure
}

// agreementFigure is of energy if that was measured, and else of time.
func agreementFigure(r *bench.Results) bench.Figure {
	axis, metric, unit := "time", study.Metric(study.Time), bench.UnitNanoseconds
	if thesis.IsMetered(r) {
		axis, metric, unit = "energy", energy.PerOp, bench.UnitJoules
	}
	figure := bench.Figure{Name: "ecdh-and-sidh", Form: bench.FormBars, Axis: axis, Table: bench.Table{
		Title: "ECDH against SIDH", Header: []string{"code", "ECDH", "SIDH (broken)"},
		Note: "Each bar is both parties' public keys and secrets." + noPublishedFigures,
	}}
	for _, p := range pairs {
		for _, a := range p.agreements() {
			cells := []bench.Cell{cell.Text(a.scheme + ", " + a.name), cell.Sum(a.cost(r), metric, unit), cell.Missing()}
			if a.scheme == p.sidhName {
				cells[1], cells[2] = cells[2], cells[1]
			}
			figure.Cells = append(figure.Cells, cells)
		}
	}
	return figure
}

func findings(r *bench.Results) (sentences []string) {
	var coordinates []float64
	for _, c := range curves {
		for _, op := range pointOps {
			if ratio, ok := study.TimeRatio(study.Cost{c.row(r, variantAffine, op)}, study.Cost{c.row(r, variantProjective, op)}); ok {
				coordinates = append(coordinates, ratio.Value)
			}
		}
	}
	if coordinates != nil {
		sentences = append(sentences, fmt.Sprintf("Affine coordinates take from %s to %s times as long as projective ones.",
			quantity.Number(slices.Min(coordinates)), quantity.Number(slices.Max(coordinates))))
	}
	for _, p := range pairs {
		if ratio, ok := study.TimeRatio(p.isogeny().cost(r), p.plainECDH().cost(r)); ok {
			sentences = append(sentences, fmt.Sprintf("%s takes %s times as long as a plain %s.", p.sidhName, quantity.Number(ratio.Value), p.ecdhName))
		}
	}
	return append(sentences, thesis.WithoutMeter(r, "power and energy, and decide the claims about them")...)
}
