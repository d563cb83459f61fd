package render

import (
	"cmp"
	"slices"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/version"
)

// An entry is a scheme at its best: the rows of its fastest contestant.
type entry struct {
	bench.Scheme
	// lead is the row by which it is ranked, and rows are all the contestant's.
	lead *bench.Result
	rows []*bench.Result
}

// leadOps are the ops that best stand for a scheme, the best first.
var leadOps = []string{bench.OpExchange, bench.OpSign, bench.OpEncrypt}

// leadOp returns the op by which rows are ranked. There must be some.
func leadOp(rows []*bench.Result) string {
	for _, op := range leadOps {
		if slices.ContainsFunc(rows, func(row *bench.Result) bool { return row.Op == op }) {
			return op
		}
	}
	return rows[0].Op
}

// timed returns the rows that have a time, on the fewest threads that any has.
func timed(r *bench.Results) []*bench.Result {
	rows := slices.DeleteFunc(slices.Clone(r.Results), func(row *bench.Result) bool { return row.NS == nil })
	if len(rows) == 0 {
		return nil
	}
	fewest := slices.MinFunc(rows, func(a, b *bench.Result) int { return a.Threads - b.Threads }).Threads
	return slices.DeleteFunc(rows, func(row *bench.Result) bool { return row.Threads != fewest })
}

func byScheme(row *bench.Result) string { return row.Scheme }

// entries returns each scheme at its best, the fastest first.
func entries(r *bench.Results) []entry {
	list := mapped(groupBy(timed(r), byScheme), func(rows []*bench.Result) entry {
		op := leadOp(rows)
		lead := ranked(where(rows, func(row *bench.Result) bool { return row.Op == op }))[0]
		return entry{r.Scheme(lead.Scheme), lead, where(rows, func(row *bench.Result) bool { return row.Label() == lead.Label() })}
	})
	slices.SortStableFunc(list, func(a, b entry) int { return cmp.Compare(a.time(), b.time()) })
	return list
}

// exchanges returns the entries that are ranked by a whole exchange or handshake.
func exchanges(r *bench.Results) []entry {
	return slices.DeleteFunc(entries(r), func(e entry) bool { return !e.isExchange() })
}

func (e entry) isExchange() bool { return e.lead.Op == bench.OpExchange || e.lead.Handshakes != nil }

func (e entry) time() float64 { return e.lead.Time().Value }

// bytes counts both directions.
func (e entry) bytes() float64 {
	if h := e.lead.Handshakes; h != nil {
		return float64(h.SentBytes + h.ReceivedBytes)
	}
	return float64(e.PublicBytes + e.CiphertextBytes)
}

// postQuantum reports whether the scheme is post-quantum and fit for use.
func (e entry) postQuantum() bool {
	return e.Status == bench.StatusStandard || e.Status == bench.StatusCandidate
}

func unsafe(s bench.Scheme) bool {
	return s.Status == bench.StatusBroken || s.Status == bench.StatusWeak
}

// bestTradeOff reports whether e is fit for use, and no such scheme of at least
// its level is both faster and no larger.
func (e entry) bestTradeOff(all []entry) bool {
	return e.postQuantum() && !slices.ContainsFunc(all, func(other entry) bool {
		return other.postQuantum() && other.NISTLevel >= e.NISTLevel && other.time() < e.time() && other.bytes() <= e.bytes()
	})
}

// A lead is how many times as fast as another row one of keyrace's is.
type lead struct {
	ours, other *bench.Result
	ratio       bench.Estimate
}

// leads compares keyrace's plain variant of a scheme, at its best level, with
// its other levels and with each other library.
func leads(r *bench.Results) (overLevels, overPeers []lead) {
	for _, rows := range groupBy(timed(r), byScheme) {
		op := leadOp(rows)
		field := ranked(where(rows, func(row *bench.Result) bool { return row.Op == op && (row.Impl != ours || row.Variant == "") }))
		own := where(field, func(row *bench.Result) bool { return row.Impl == ours })
		generic := slices.IndexFunc(own, func(row *bench.Result) bool { return row.ISA == "generic" })
		for _, row := range field {
			if row.Impl != ours && len(own) > 0 {
				overPeers = appendLead(overPeers, own[0], row)
			} else if row.Impl == ours && generic >= 0 && row != own[generic] {
				overLevels = appendLead(overLevels, row, own[generic])
			}
		}
	}
	return overLevels, overPeers
}

// ours is the impl name of keyrace's own code.
const ours = version.Name

func appendLead(list []lead, ours, other *bench.Result) []lead {
	if ratio, ok := bench.Compare(other, ours); ok {
		return append(list, lead{ours, other, ratio})
	}
	return list
}
