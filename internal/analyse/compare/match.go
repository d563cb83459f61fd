package compare

import "github.com/keyrace/keyrace/bench"

// A pair is one op in both runs. The old row was measured, and the new one was
// measured or has an error.
type pair struct{ before, after *bench.Result }

func measured(row *bench.Result) bool {
	return row.Error == "" && row.NS != nil && row.Time().Value > 0
}

// match pairs rows by their IDs. An ID holds the ISA, so an op whose best kernels
// were lost or replaced has no such partner: it is paired with the best that the
// new run has for it.
func match(before, after *bench.Results) (pairs []pair, added, gone []string) {
	byID := map[string]*bench.Result{}
	for _, row := range after.Results {
		if measured(row) || row.Error != "" {
			byID[row.ID] = row
		}
	}
	bestBefore, bestAfter := bestOverISAs(before), bestOverISAs(after)
	paired := map[*bench.Result]bool{}
	added, gone = []string{}, []string{}
	for _, old := range before.Results {
		if !measured(old) {
			continue
		}
		partner := byID[old.ID]
		best := bestAfter[workOf(old)]
		if partner == nil && old == bestBefore[workOf(old)] && best != nil && best.ISA != old.ISA {
			partner = best
		}
		if partner == nil {
			gone = append(gone, old.ID)
			continue
		}
		pairs = append(pairs, pair{old, partner})
		paired[partner] = true
	}
	for _, row := range after.Results {
		if measured(row) && !paired[row] {
			added = append(added, row.ID)
		}
	}
	return pairs, added, gone
}

// A work identifies a row by every part of its ID but the ISA.
type work struct {
	scheme, impl, build, variant, op string
	threads                          int
	messageBytes                     bench.Count
}

func workOf(row *bench.Result) work {
	return work{row.Scheme, row.Impl, row.Build, row.Variant, row.Op, row.Threads, row.MessageBytes}
}

// bestOverISAs returns the fastest row for each work, or if none was measured one with an error.
func bestOverISAs(r *bench.Results) map[work]*bench.Result {
	best := map[work]*bench.Result{}
	for _, row := range r.Results {
		if isBetter(row, best[workOf(row)]) {
			best[workOf(row)] = row
		}
	}
	return best
}

// isBetter reports whether row should replace the best row so far, which may be nil.
func isBetter(row, best *bench.Result) bool {
	switch {
	case !measured(row):
		return best == nil && row.Error != ""
	case best == nil || !measured(best):
		return true
	}
	return row.Time().Value < best.Time().Value
}
