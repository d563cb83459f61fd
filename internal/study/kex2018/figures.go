package kex2018

import (
	"fmt"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/study/cell"
)

func draw(r *bench.Results) []bench.Figure {
	times := bench.Figure{Name: "exchange-times", Form: bench.FormBars, Axis: "time per exchange", Table: bench.Table{
		Title:  "The time of a key exchange",
		Header: []string{"scheme", "post-quantum", "classical", "not in the paper", "fastest other library"},
		Note:   "Bars are keyrace's code, with 95 % intervals. The paper's own bars are on a page that is not available.",
	}}
	bytes := bench.Figure{Name: "exchange-bytes", Form: bench.FormDots, Axis: "bytes, both ways", Table: bench.Table{
		Title: "The bytes of a key exchange", Header: []string{"scheme", "here", "the paper"},
		Note: "Ours are the lengths of real messages.",
	}}
	for _, s := range fastestFirst(r) {
		label := cell.Text(fmt.Sprintf("%s (%s)", s.name, s.facts(r).Status))
		bars := []bench.Cell{label, cell.Missing(), cell.Missing(), cell.Missing(), cell.Time(s.otherRow(r))}
		bars[s.series()] = cell.Time(s.row(r))
		times.Cells = append(times.Cells, bars)

		sent := s.messageBytes(r)
		bytes.Cells = append(bytes.Cells, []bench.Cell{
			label, cell.Number(sent[0]+sent[1], bench.UnitBytes), cell.Number(s.bytes[0]+s.bytes[1], bench.UnitBytes),
		})
	}
	return []bench.Figure{times, bytes}
}

// series is the column of the scheme's bar.
func (s scheme) series() int {
	switch s.group {
	case classical:
		return 2
	case forScale:
		return 3
	}
	return 1
}
