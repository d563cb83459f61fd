package kex2018

import (
	"slices"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/study"
	"github.com/keyrace/keyrace/internal/study/cell"
)

// facts come from the results, or from the catalog for a scheme that did not race.
func (s scheme) facts(r *bench.Results) bench.Scheme {
	if facts := r.Scheme(s.name); facts.Status != "" {
		return facts
	}
	entry, _ := catalog.Find(s.name)
	return entry.Scheme
}

func fastestFirst(r *bench.Results) []scheme {
	return slices.SortedStableFunc(slices.Values(schemes), func(a, b scheme) int { return study.ByTime(a.row(r), b.row(r)) })
}

func timesTable(r *bench.Results) bench.Table {
	table := bench.Table{
		Title:  "Time per exchange",
		Header: []string{"scheme", "status", "keyrace", "other library", "which", "keyrace's time"},
		Note: "The paper's times are in a figure that is not on the one page available. keyrace's code is from 1.4 to 21 times as fast as " +
			"that of the schemes' authors, so a ranking of it partly measures keyrace's tuning. The claims are therefore judged again on the " +
			"fastest other library of each scheme, as far as there is one; --lib, --submission and --exec add more. " +
			"As in the paper, an RSA run is making a key and validating it. dh-512 and dh-1024 make a new group each time. " +
			"Schemes marked * are for scale, and outside the claims.",
	}
	for _, s := range fastestFirst(r) {
		name := s.name
		if s.group == forScale {
			name += " *"
		}
		library := cell.Missing()
		if other := s.otherRow(r); other != nil {
			library = cell.Text(other.Impl)
		}
		taken := cell.Time(s.row(r))
		table.Cells = append(table.Cells, []bench.Cell{
			cell.Text(name),
			cell.Text(string(s.facts(r).Status)),
			taken,
			cell.Time(s.otherRow(r)),
			library,
			cell.Styled(taken, bench.StyleLogBar),
		})
	}
	return table
}

func bytesTable(r *bench.Results) bench.Table {
	table := bench.Table{
		Title:  "Bytes sent",
		Header: []string{"scheme", "status", "A to B", "paper's", "B to A", "paper's", "note"},
		Note:   "Ours are the lengths of real messages. For RSA, those are the modulus and a transported key.",
	}
	for _, s := range schemes {
		table.Cells = append(table.Cells, s.countCells(r, s.messageBytes(r), s.bytes, bench.UnitBytes, s.bytesNote))
	}
	return table
}

func bitsTable(r *bench.Results) bench.Table {
	table := bench.Table{
		Title:  "Bits of security",
		Header: []string{"scheme", "status", "classical", "paper's", "quantum", "paper's", "note"},
		Note:   "Both columns mix several methods of estimating; keyrace list gives the source of each of ours. A broken scheme has no bits.",
	}
	for _, s := range schemes {
		facts := s.facts(r)
		ours := counts{facts.ClassicalBits, facts.QuantumBits}
		table.Cells = append(table.Cells, s.countCells(r, ours, s.bits, bench.UnitBits, s.bitsNote))
	}
	return table
}

// countCells returns a table's row that sets two figures of ours beside the paper's.
func (s scheme) countCells(r *bench.Results, ours, paper counts, unit bench.Unit, note string) []bench.Cell {
	return []bench.Cell{
		cell.Text(s.name), cell.Text(string(s.facts(r).Status)),
		cell.Number(ours[0], unit), cell.Number(paper[0], unit),
		cell.Number(ours[1], unit), cell.Number(paper[1], unit),
		cell.Text(note),
	}
}
