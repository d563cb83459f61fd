package study

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/quantity"
	"github.com/keyrace/keyrace/internal/present/units"
	"github.com/keyrace/keyrace/internal/race/catalog"
)

const kexBarWidth = 36

// byTime puts the fastest row first, and missing ones last.
func byTime(a, b *bench.Result) int {
	time := func(row *bench.Result) float64 {
		if row == nil {
			return math.Inf(1)
		}
		return row.Time().Value
	}
	return cmp.Compare(time(a), time(b))
}

// facts come from the results, or from the catalog for a scheme that did not race.
func (s kexScheme) facts(r *bench.Results) bench.Scheme {
	if facts := r.Scheme(s.name); facts.Status != "" {
		return facts
	}
	entry, _ := catalog.Find(s.name)
	return entry.Scheme
}

func kexTimes(r *bench.Results) bench.Table {
	// The axis spans whole powers of ten, around 1 ms at the least.
	decades := func(row *bench.Result) float64 { return math.Log10(max(row.Time().Value, 1) / 1e6) }
	low, high := -1, 1
	for _, s := range kexSchemes {
		if row := s.row(r); row != nil {
			low, high = min(low, int(math.Floor(decades(row)))), max(high, int(math.Ceil(decades(row))))
		}
	}
	table := bench.Table{
		Title:  "Milliseconds per exchange",
		Header: []string{"scheme", "status", "ms", "paper", fmt.Sprintf("%g to %g ms, on a log scale", math.Pow10(low), math.Pow10(high))},
		Note: "The paper's times are in a figure that is not on the one page available. All the code here is keyrace's, at the fastest level raced. " +
			"As in the paper, an RSA run is making a key and validating it. dh-512 and dh-1024 make a new group each time. " +
			"Schemes marked * are for scale, and outside the claims.",
	}
	for _, s := range slices.SortedStableFunc(slices.Values(kexSchemes), func(a, b kexScheme) int { return byTime(a.row(r), b.row(r)) }) {
		name, taken, bar := s.name, units.Missing, ""
		if s.group == kexForScale {
			name += " *"
		}
		if row := s.row(r); row != nil {
			if taken = quantity.Number(row.Time().Value/1e6) + " " + units.SpreadIn(row.Time(), 1e6); row.Random {
				taken = "~" + taken
			}
			bar = units.Bar((decades(row)-float64(low))/float64(high-low), kexBarWidth)
		}
		table.Rows = append(table.Rows, []string{name, string(s.facts(r).Status), taken, units.Missing, bar})
	}
	return table
}

// kexTable sets two figures of ours beside the paper's, for each scheme.
func kexTable(r *bench.Results, title, first, second string, figures func(kexScheme) (ours, paper counts, why string)) bench.Table {
	table := bench.Table{Title: title, Header: []string{"scheme", "status", first, "paper", second, "paper", "note"}}
	for _, s := range kexSchemes {
		ours, paper, why := figures(s)
		table.Rows = append(table.Rows, []string{
			s.name, string(s.facts(r).Status),
			units.Count(ours[0]), units.Count(paper[0]), units.Count(ours[1]), units.Count(paper[1]), why,
		})
	}
	return table
}

func kexBytes(r *bench.Results) bench.Table {
	table := kexTable(r, "Bytes sent", "A to B", "B to A", func(s kexScheme) (ours, paper counts, why string) {
		return s.messages(r), s.bytes, s.bytesNote
	})
	table.Note = "Ours are the lengths of real messages. For RSA, those are the modulus and a transported key."
	return table
}

func kexBits(r *bench.Results) bench.Table {
	table := kexTable(r, "Bits of security", "classical", "quantum", func(s kexScheme) (ours, paper counts, why string) {
		facts := s.facts(r)
		return counts{facts.ClassicalBits, facts.QuantumBits}, s.bits, s.bitsNote
	})
	table.Note = "Both columns mix several methods of estimating; keyrace list gives the source of each of ours. A broken scheme has no bits."
	return table
}
