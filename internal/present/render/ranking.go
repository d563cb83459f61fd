package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/quantity"
	"github.com/keyrace/keyrace/internal/present/units"
)

// A ranking is the rows that compete with each other: those of one scheme, op and
// number of threads. The fastest is first, and those that failed are last.
type ranking []*bench.Result

func rankings(rows []*bench.Result) []ranking {
	key := func(row *bench.Result) [3]any { return [3]any{row.Scheme, row.Op, row.Threads} }
	return mapped(groupBy(rows, key), ranked)
}

func ranked(rows []*bench.Result) ranking {
	return slices.SortedStableFunc(slices.Values(rows), func(a, b *bench.Result) int {
		if a.NS == nil || b.NS == nil {
			return cmp.Compare(a.Error, b.Error)
		}
		return cmp.Compare(a.Time().Value, b.Time().Value)
	})
}

// versus words how a row compares with the ranking's fastest.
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
	return ratio.Low != nil && ratio.High != nil && !ratio.Excludes(1) && *ratio.Low >= 1/tieMargin && *ratio.High <= tieMargin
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

// winner says in one sentence who won, and by how much over the next library.
// It judges by "exchange" where that was raced.
func winner(r *bench.Results) string {
	rows := timed(r)
	if len(rows) == 0 {
		return "Nothing was measured."
	}
	op := leadOp(rows)
	contestants := ranked(where(rows, func(row *bench.Result) bool { return row.Op == op }))
	best := contestants[0]
	sentence := fmt.Sprintf("The fastest %s is %s by %s, at %s", op, withStatus(r, best.Scheme), best.Label(), units.Timing(best))
	rival := rivalOf(contestants)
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
func rivalOf(contestants ranking) *bench.Result {
	for _, row := range contestants[1:] {
		if row.Scheme == contestants[0].Scheme && row.Impl != contestants[0].Impl {
			return row
		}
	}
	if len(contestants) > 1 {
		return contestants[1]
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
			sizes = append(sizes, []string{"public key ", "ciphertext ", "signature "}[i]+quantity.Bytes(float64(size)))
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
	rate := units.Optional(row.OpsPerSecond, quantity.Number)
	if h := row.Handshakes; h != nil {
		return []string{
			units.Optional(h.P99, quantity.Time), rate, units.Count(h.SentBytes), units.Count(h.ReceivedBytes), fmt.Sprint(h.Failed),
		}
	}
	return []string{
		rate,
		units.Optional(row.HeapBytes, quantity.Bytes),
		units.Optional(row.Allocs, func(n float64) string { return fmt.Sprintf("%.0f", n) }),
		units.Optional(row.StackBytes, quantity.Bytes),
	}
}
