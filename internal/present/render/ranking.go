package render

import (
	"cmp"
	"slices"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/present/units"
)

// A ranking is the rows that compete with each other: those of one scheme, task and
// number of threads. The fastest is first, and those that failed are last.
type ranking []*bench.Result

// rankings groups the rows that compete, and ranks each group.
func rankings(rows []*bench.Result) []ranking {
	type group struct {
		scheme, task string
		threads      int
	}
	key := func(row *bench.Result) group { return group{row.Scheme, task(row), row.Threads} }
	return mapped(groupBy(rows, key), ranked)
}

func ranked(rows []*bench.Result) ranking {
	return slices.SortedStableFunc(slices.Values(rows), func(a, b *bench.Result) int {
		if a.NS == nil || b.NS == nil {
			// A row with a time has no error, and so comes first.
			return cmp.Compare(a.Error, b.Error)
		}
		return cmp.Compare(a.Time().Value, b.Time().Value)
	})
}

// versus says how a row compares with the ranking's fastest.
func (rk ranking) versus(row *bench.Result) string {
	ratio, ok := bench.Compare(row, rk[0])
	switch {
	case !ok || len(rk) == 1:
		return ""
	case row == rk[0]:
		return "fastest"
	case isTie(ratio):
		return "no difference"
	}
	return units.Ratio(ratio)
}

// tieMargin is how far from 1 the interval of a tie may reach.
const tieMargin = 1.05

// isTie reports whether a ratio shows two rows to be alike. A wide interval that
// includes 1 shows only that the data cannot tell.
func isTie(ratio bench.Estimate) bool {
	if ratio.Low == nil || ratio.High == nil || ratio.Excludes(1) {
		return false
	}
	return *ratio.Low >= 1/tieMargin && *ratio.High <= tieMargin
}

// shareOfSlowest returns a row's time as a share of the ranking's slowest.
func (rk ranking) shareOfSlowest(row *bench.Result) float64 {
	slowest := 0.0
	for _, other := range rk {
		if other.NS != nil {
			slowest = max(slowest, other.Time().Value)
		}
	}
	return row.Time().Value / slowest
}
