package study

import (
	"cmp"
	"slices"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/present/units"
	"github.com/keyrace/keyrace/internal/race/catalog"
)

// A query names a row. An empty impl is keyrace, and an empty isa is any level.
type query struct{ scheme, impl, variant, isa, op string }

// in returns the row, or nil if it was not measured. Of several, it takes one
// on the fewest threads, and then the fastest level or build.
func (q query) in(r *bench.Results) *bench.Result {
	var best *bench.Result
	for _, row := range r.Results {
		matches := row.NS != nil && row.Scheme == q.scheme && row.Impl == cmp.Or(q.impl, catalog.Ours) &&
			row.Variant == q.variant && row.Op == q.op && (q.isa == "" || row.ISA == q.isa)
		if matches && (best == nil || cmp.Or(row.Threads-best.Threads, cmp.Compare(row.Time().Value, best.Time().Value)) < 0) {
			best = row
		}
	}
	return best
}

// highestLevel returns the highest level at which the row was measured, or "". A
// study keeps to that one, so that no ratio mixes two.
func (q query) highestLevel(r *bench.Results) string {
	for _, level := range slices.Backward(cpu.Levels) {
		q.isa = string(level)
		if q.in(r) != nil {
			return q.isa
		}
	}
	return ""
}

// A cost is the time of some rows added together, such as a server's keygen and
// decaps. It is unknown if any of them is nil.
type cost []*bench.Result

// total returns the sum as one row, round by round, or nil if it is unknown.
func (c cost) total() *bench.Result {
	if len(c) == 0 || slices.Contains(c, nil) {
		return nil
	}
	sum := &bench.Result{Random: slices.ContainsFunc(c, func(row *bench.Result) bool { return row.Random })}
	for _, first := range c[0].Samples {
		sample, complete := bench.Sample{Round: first.Round, Ops: first.Ops}, true
		for _, row := range c {
			i := slices.IndexFunc(row.Samples, func(s bench.Sample) bool { return s.Round == first.Round })
			if i < 0 {
				complete = false
				break
			}
			sample.NS += row.Samples[i].NS
		}
		if complete {
			sum.Samples = append(sum.Samples, sample)
		}
	}
	sum.NS = bench.Summarize(sum.Samples)
	if sum.NS == nil {
		return nil
	}
	return sum
}

// over returns c divided by other, if both are known.
func (c cost) over(other cost) (bench.Estimate, bool) {
	a, b := c.total(), other.total()
	if a == nil || b == nil {
		return bench.Estimate{}, false
	}
	return bench.Compare(a, b)
}

// ratioCell words slow divided by fast, for a table.
func ratioCell(slow, fast cost) string { return knownRatio(slow.over(fast)) }

// knownRatio words a ratio, if it is known.
func knownRatio(ratio bench.Estimate, known bool) string {
	if !known {
		return units.Missing
	}
	return units.Ratio(ratio)
}

// ids returns the IDs of the rows that were measured.
func ids(rows ...*bench.Result) []string {
	list := []string{}
	for _, row := range rows {
		if row != nil && !slices.Contains(list, row.ID) {
			list = append(list, row.ID)
		}
	}
	return list
}
