package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/present/units"
)

// A heat is the rows that compete with each other: those of one scheme, op and
// number of threads. The fastest is first, and those that failed are last.
type heat []*bench.Result

// groupBy splits rows by key, in the order in which the keys first appear.
func groupBy[K comparable](rows []*bench.Result, key func(*bench.Result) K) [][]*bench.Result {
	var groups [][]*bench.Result
	position := map[K]int{}
	for _, row := range rows {
		i, seen := position[key(row)]
		if !seen {
			i, position[key(row)], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], row)
	}
	return groups
}

func heats(rows []*bench.Result) []heat {
	key := func(row *bench.Result) [3]any { return [3]any{row.Scheme, row.Op, row.Threads} }
	return mapped(groupBy(rows, key), ranked)
}

func ranked(rows []*bench.Result) heat {
	return slices.SortedStableFunc(slices.Values(rows), func(a, b *bench.Result) int {
		if a.NS == nil || b.NS == nil {
			return cmp.Compare(a.Error, b.Error)
		}
		return cmp.Compare(a.Time().Value, b.Time().Value)
	})
}

// versus words how a row compares with the heat's fastest.
func (h heat) versus(row *bench.Result) string {
	ratio, ok := bench.Compare(row, h[0])
	switch {
	case !ok || len(h) == 1:
		return ""
	case row == h[0]:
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
	return ratio.Low != nil && ratio.High != nil && !ratio.Excludes(1) && *ratio.Low >= 1/tieMargin && *ratio.High <= tieMargin
}

// share returns a row's time as a share of the heat's slowest.
func (h heat) share(row *bench.Result) float64 {
	slowest := 0.0
	for _, other := range h {
		if other.NS != nil {
			slowest = max(slowest, other.Time().Value)
		}
	}
	return row.Time().Value / slowest
}

// winner says in one sentence who won, and by how much over the next library.
// It judges by "exchange" where that was raced.
func winner(r *bench.Results) string {
	rows := timed(r)
	if len(rows) == 0 {
		return "Nothing was measured."
	}
	op := leadOp(rows)
	field := ranked(where(rows, func(row *bench.Result) bool { return row.Op == op }))
	best := field[0]
	sentence := fmt.Sprintf("The fastest %s is %s by %s, at %s", op, withStatus(r, best.Scheme), best.Label(), units.Timing(best))
	rival := rivalOf(field)
	if rival == nil {
		return sentence + "."
	}
	name := rival.Label()
	if rival.Scheme != best.Scheme {
		name = withStatus(r, rival.Scheme) + " by " + name
	}
	ratio, ok := bench.Compare(rival, best)
	switch {
	case !ok:
		return sentence + "."
	case isTie(ratio):
		return fmt.Sprintf("%s, with no difference from %s.", sentence, name)
	case ratio.Low != nil && !ratio.Excludes(1):
		return fmt.Sprintf("%s, but its lead over %s is inconclusive: %s.", sentence, name, units.Ratio(ratio))
	}
	return fmt.Sprintf("%s: %s as fast as %s.", sentence, units.Ratio(ratio), name)
}

// rivalOf returns the best row of the winner's scheme from another library, or
// failing that the runner-up.
func rivalOf(field heat) *bench.Result {
	for _, row := range field[1:] {
		if row.Scheme == field[0].Scheme && row.Impl != field[0].Impl {
			return row
		}
	}
	if len(field) > 1 {
		return field[1]
	}
	return nil
}

func withStatus(r *bench.Results, scheme string) string {
	return fmt.Sprintf("%s (%s)", scheme, status(r.Scheme(scheme)))
}

func status(s bench.Scheme) string { return cmp.Or(string(s.Status), "status unknown") }

// facts words a scheme's security and the bytes that it sends.
func facts(s bench.Scheme) []string {
	var parts []string
	switch {
	case s.NISTLevel > 0:
		parts = append(parts, fmt.Sprint("NIST level ", s.NISTLevel))
	case s.QuantumBits > 0:
		parts = append(parts, fmt.Sprintf("%d bits, %d quantum", s.ClassicalBits, s.QuantumBits))
	case s.ClassicalBits > 0:
		parts = append(parts, fmt.Sprintf("%d bits", s.ClassicalBits))
	}
	var sizes []string
	for i, size := range []bench.Count{s.PublicBytes, s.CiphertextBytes, s.SignatureBytes} {
		if size > 0 {
			sizes = append(sizes, []string{"public key ", "ciphertext ", "signature "}[i]+units.Bytes(float64(size)))
		}
	}
	if sizes != nil {
		parts = append(parts, strings.Join(sizes, ", "))
	}
	return parts
}

// machineLine words where a race ran.
func machineLine(m bench.Machine) string {
	return fmt.Sprintf("%s, %d cores, %s/%s, %s, keyrace %s", m.CPU, m.Cores, m.OS, m.Arch, m.Go, m.Keyrace)
}

// legend explains the figures of a race.
func legend(r *bench.Results) string {
	text := "Times are medians; ± or a range is the 95 % interval."
	if slices.ContainsFunc(r.Results, func(row *bench.Result) bool { return row.Random }) {
		text += " ~ marks the mean of an op of random cost."
	}
	return text + energyLegend(r)
}

// detailHeader names the cells that details gives for rows like this one.
func detailHeader(row *bench.Result) []string {
	if row.Handshakes != nil {
		return []string{"p99", "per second", "sent", "received", "failed"}
	}
	return []string{"per second", "heap", "allocs", "stack"}
}

// details gives a row's throughput and its memory, or for handshakes its traffic.
func details(row *bench.Result) []string {
	rate := units.Optional(row.OpsPerSecond, units.Number)
	if h := row.Handshakes; h != nil {
		return []string{
			units.Optional(h.P99, units.Time), rate, units.Count(h.SentBytes), units.Count(h.ReceivedBytes), fmt.Sprint(h.Failed),
		}
	}
	return []string{
		rate,
		units.Optional(row.HeapBytes, units.Bytes),
		units.Optional(row.Allocs, func(n float64) string { return fmt.Sprintf("%.0f", n) }),
		units.Optional(row.StackBytes, units.Bytes),
	}
}
