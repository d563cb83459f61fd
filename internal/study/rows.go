package study

import (
	"cmp"
	"math"
	"slices"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/race/catalog"
)

// A Query names a row. An empty Impl is keyrace, and an empty ISA is any level.
type Query struct{ Scheme, Impl, Variant, ISA, Op string }

func (q Query) matches(row *bench.Result) bool {
	if q.ISA != "" && row.ISA != q.ISA {
		return false
	}
	return row.Scheme == q.Scheme && row.Impl == cmp.Or(q.Impl, catalog.Ours) && row.Variant == q.Variant && row.Op == q.Op
}

// Find returns the row, or nil if it was not measured. Of several, it takes one
// on the fewest threads, and then the fastest level or build.
func (q Query) Find(r *bench.Results) *bench.Result {
	var found []*bench.Result
	for _, row := range r.Results {
		if row.NS != nil && q.matches(row) {
			found = append(found, row)
		}
	}
	if len(found) == 0 {
		return nil
	}
	return slices.MinFunc(found, func(a, b *bench.Result) int {
		return cmp.Or(cmp.Compare(a.Threads, b.Threads), ByTime(a, b))
	})
}

// HighestISA returns the highest level of kernels at which the row was measured,
// or "". A study uses rows of that level only, so that no ratio mixes two.
func (q Query) HighestISA(r *bench.Results) string {
	for _, level := range slices.Backward(cpu.Levels) {
		q.ISA = string(level)
		if q.Find(r) != nil {
			return q.ISA
		}
	}
	return ""
}

// ByTime orders rows from the fastest to the slowest, with nil last.
func ByTime(a, b *bench.Result) int {
	timeOf := func(row *bench.Result) float64 {
		if row == nil {
			return math.Inf(1)
		}
		return row.Time().Value
	}
	return cmp.Compare(timeOf(a), timeOf(b))
}

// IDs returns the distinct IDs of the rows that are not nil.
func IDs(rows ...*bench.Result) []string {
	ids := []string{}
	for _, row := range rows {
		if row != nil && !slices.Contains(ids, row.ID) {
			ids = append(ids, row.ID)
		}
	}
	return ids
}
