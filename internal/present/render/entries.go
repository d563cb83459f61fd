package render

import (
	"cmp"
	"math"
	"slices"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/ops"
)

// An entry is a scheme with the rows of its fastest contestant.
type entry struct {
	bench.Scheme
	// main is the row by which it is ranked, and rows are all the contestant's.
	main *bench.Result
	rows []*bench.Result
}

// mainOps are the ops that best stand for a scheme, the best first.
var mainOps = ops.Headlines()

// mainOp returns the op by which rows are ranked. There must be some.
func mainOp(rows []*bench.Result) string {
	for _, op := range mainOps {
		if len(withOp(rows, op)) > 0 {
			return op
		}
	}
	return rows[0].Op
}

func withOp(rows []*bench.Result, op string) []*bench.Result {
	return where(rows, func(row *bench.Result) bool { return row.Op == op })
}

// timed returns the rows that stand for their ops: those that have a time, on the
// fewest threads that any has, and on the shortest message that their scheme's op has.
func timed(r *bench.Results) []*bench.Result {
	rows := where(r.Results, func(row *bench.Result) bool { return row.NS != nil })
	fewest := math.MaxInt
	shortest := map[[2]string]bench.Count{}
	for _, row := range rows {
		fewest = min(fewest, row.Threads)
		op := [2]string{row.Scheme, row.Op}
		if length, ok := shortest[op]; !ok || row.MessageBytes < length {
			shortest[op] = row.MessageBytes
		}
	}
	return where(rows, func(row *bench.Result) bool {
		return row.Threads == fewest && row.MessageBytes == shortest[[2]string{row.Scheme, row.Op}]
	})
}

func byScheme(row *bench.Result) string { return row.Scheme }

// entries returns an entry for each scheme, the fastest first.
func entries(r *bench.Results) []entry {
	var list []entry
	for _, rows := range groupBy(timed(r), byScheme) {
		fastest := ranked(withOp(rows, mainOp(rows)))[0]
		own := where(rows, func(row *bench.Result) bool { return row.Label() == fastest.Label() })
		list = append(list, entry{Scheme: r.Scheme(fastest.Scheme), main: fastest, rows: own})
	}
	slices.SortStableFunc(list, func(a, b entry) int { return cmp.Compare(a.time(), b.time()) })
	return list
}

// exchanges returns the entries that are ranked by a whole exchange or handshake.
func exchanges(r *bench.Results) []entry { return where(entries(r), entry.isExchange) }

func (e entry) isExchange() bool { return e.main.Op == bench.OpExchange || e.main.Handshakes != nil }

func (e entry) time() float64 { return e.main.Time().Value }

// bytes counts both directions.
func (e entry) bytes() float64 {
	if h := e.main.Handshakes; h != nil {
		return float64(h.SentBytes + h.ReceivedBytes)
	}
	return float64(e.PublicBytes + e.CiphertextBytes)
}

// isPostQuantum reports whether the scheme is post-quantum and fit for use.
func isPostQuantum(s bench.Scheme) bool {
	return s.Status == bench.StatusStandard || s.Status == bench.StatusCandidate
}

func isUnsafe(s bench.Scheme) bool {
	return s.Status == bench.StatusBroken || s.Status == bench.StatusWeak
}

// bestTradeOff reports whether e is fit for use, and no such scheme of at least
// its level is both faster and no larger.
func (e entry) bestTradeOff(all []entry) bool {
	if !isPostQuantum(e.Scheme) {
		return false
	}
	for _, other := range all {
		asSecure := isPostQuantum(other.Scheme) && other.NISTLevel >= e.NISTLevel
		if asSecure && other.time() < e.time() && other.bytes() <= e.bytes() {
			return false
		}
	}
	return true
}
