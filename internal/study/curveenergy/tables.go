package curveenergy

import (
	"slices"
	"strings"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/measure/energy"
	"github.com/keyrace/keyrace/internal/study"
	"github.com/keyrace/keyrace/internal/study/cell"
	"github.com/keyrace/keyrace/internal/study/thesis"
)

// rowCells returns the time, the mean power and the energy of a row, which may be nil.
func rowCells(row *bench.Result) []bench.Cell {
	watts, known := energy.Power(row)
	return []bench.Cell{cell.Time(row), cell.Measured(watts, known, bench.UnitWatts), thesis.EnergyCell(study.Cost{row})}
}

// sumCells is [rowCells] for several rows together, which have no one power.
func sumCells(rows study.Cost) []bench.Cell {
	joules := thesis.EnergyCell(rows)
	if joules.Kind == bench.CellMeasured { // An estimate must still say that it is one.
		joules.Style = bench.StyleBrief
	}
	return []bench.Cell{cell.Sum(rows, study.Time, bench.UnitNanoseconds), cell.Missing(), joules}
}

func meteredRatioCell(metric study.Metric, a, b *bench.Result) bench.Cell {
	ratio, known := meteredRatio(metric, a, b)
	return cell.Measured(ratio, known, bench.UnitRatio)
}

func pointTable(r *bench.Results) bench.Table {
	table := bench.Table{
		Title:  "Point arithmetic",
		Header: []string{"curve", "op", "coordinates", "time", "power", "energy"},
		Note:   "The formulas are the textbook ones, on the same field code. Each result feeds the next call." + thesis.IdleNote(r),
	}
	for _, c := range curves {
		for _, op := range pointOps {
			for _, variant := range []string{variantAffine, variantProjective} {
				labels := cell.Texts(strings.ToUpper(c.name), op, variant)
				table.Cells = append(table.Cells, slices.Concat(labels, rowCells(c.row(r, variant, op))))
			}
		}
	}
	return table
}

func ratioTable(r *bench.Results) bench.Table {
	table := bench.Table{
		Title:  "Affine over projective",
		Header: []string{"curve", "op", "time", "power", "energy", "I/M"},
		Note: "I/M is an inversion's time over a product's, and decides the ratios. keyrace inverts by a gcd; " +
			"the extract does not say how the thesis did.",
	}
	for _, c := range curves {
		inversion := study.Cost{c.row(r, variantField, opInvert)}
		product := study.Cost{c.row(r, variantField, opMul)}
		for _, op := range pointOps {
			affine := c.row(r, variantAffine, op)
			projective := c.row(r, variantProjective, op)
			table.Cells = append(table.Cells, []bench.Cell{
				cell.Text(strings.ToUpper(c.name)),
				cell.Text(op),
				cell.TimeRatio(study.Cost{affine}, study.Cost{projective}),
				meteredRatioCell(energy.Power, affine, projective),
				meteredRatioCell(energy.PerOp, affine, projective),
				cell.TimeRatio(inversion, product),
			})
		}
	}
	return table
}

func agreementTable(r *bench.Results) bench.Table {
	table := bench.Table{
		Title:  "ECDH against SIDH",
		Header: []string{"scheme", "code", "step", "time", "power", "energy", "vs plain"},
		Note: "All four steps are both parties' public keys and secrets; the last column compares their time with plain ECDH's. " +
			"Plain ECDH doubles and adds in projective coordinates, with no tables. SIDH is keyrace's tuned code, and is broken.",
	}
	for _, p := range pairs {
		for _, a := range p.agreements() {
			table.Cells = append(table.Cells, agreementCells(r, a, p.plainECDH())...)
		}
	}
	return table
}

// agreementCells returns a table's row for each distinct step, and one for all four.
func agreementCells(r *bench.Results, a, plain agreement) [][]bench.Cell {
	var rows [][]bench.Cell
	blank := cell.Text("")
	addRow := func(step string, figures []bench.Cell, versusPlain bench.Cell) {
		rows = append(rows, slices.Concat(cell.Texts(a.scheme, a.name, step), figures, []bench.Cell{versusPlain}))
	}
	addParty := func(prefix, variant string) {
		addRow(prefix+"public key", rowCells(a.row(r, variant, bench.OpKeygen)), blank)
		addRow(prefix+"secret", rowCells(a.row(r, variant, bench.OpDecaps)), blank)
	}

	if a.variants[0] == a.variants[1] {
		addParty("", a.variants[0])
	} else {
		for _, variant := range a.variants {
			addParty(variant+" ", variant)
		}
	}
	versusPlain := blank
	if a != plain {
		versusPlain = cell.TimeRatio(a.cost(r), plain.cost(r))
	}
	addRow("all four", sumCells(a.cost(r)), versusPlain)
	return rows
}
