// Package steps lays out a study in which each step speeds up a baseline. Both such
// studies have two published figures: the abstract's, and those of the authors' README.
package steps

import (
	"cmp"
	"slices"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/study"
	"github.com/keyrace/keyrace/internal/study/cell"
)

// A SpeedUp is one step of one part, such as the server's.
type SpeedUp struct {
	Part, Step     string
	Cost, Baseline study.Cost
	// Abstract and README are the published speed-ups. Zero means none.
	Abstract, README float64
}

// Claimed is the figure by which the step is judged: the abstract's, if it has one.
func (s SpeedUp) Claimed() float64 { return cmp.Or(s.Abstract, s.README) }

func (s SpeedUp) isBaseline() bool { return slices.Equal(s.Cost, s.Baseline) }

func (s SpeedUp) cells() []bench.Cell {
	measured := cell.Missing()
	if !s.isBaseline() {
		measured = cell.TimeRatio(s.Baseline, s.Cost)
	}
	return []bench.Cell{measured, cell.Number(s.Abstract, bench.UnitRatio), cell.Number(s.README, bench.UnitRatio)}
}

const sources = "The published speed-ups are from the paper's abstract, and from the README of the authors' code. " +
	"They are separate measurements, and a claim is judged by the abstract's where it gives one. "

// Table has a row for each step that was measured or published. part heads the first column.
func Table(part, note string, all []SpeedUp) bench.Table {
	table := bench.Table{
		Title:  "Each step against the baseline",
		Header: []string{part, "step", "time", "speed-up", "abstract", "README"},
		Note:   sources + note,
	}
	for _, s := range all {
		if total := s.Cost.Total(); total != nil || s.Claimed() != 0 {
			table.Cells = append(table.Cells, slices.Concat(cell.Texts(s.Part, s.Step), []bench.Cell{cell.Time(total)}, s.cells()))
		}
	}
	return table
}

// Figure draws each step's speed-up beside the published ones.
func Figure(name, title string, all []SpeedUp) bench.Figure {
	figure := bench.Figure{Name: name, Form: bench.FormDots, Axis: "speed-up over the baseline", Table: bench.Table{
		Title: title, Header: []string{"step", "here", "abstract", "README"},
		Note: "Lines are 95 % intervals. The abstract is the paper's, and the README that of the authors' code.",
	}}
	for _, s := range all {
		figure.Cells = append(figure.Cells, append(cell.Texts(s.Part+": "+s.Step), s.cells()...))
	}
	return figure
}
