package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/quantity"
)

// findings says in a few sentences what a run shows.
func findings(r *bench.Results) []string {
	sentences := []string{conclusion(r), priceOfQuantumSafety(exchanges(r)), leadOverPeers(r), unsafeSchemes(r)}
	if failed := len(r.Failed()); failed > 0 {
		sentences = append(sentences, fmt.Sprintf("%d of the %d rows failed.", failed, len(r.Results)))
	}
	return slices.DeleteFunc(sentences, func(s string) bool { return s == "" })
}

func priceOfQuantumSafety(list []entry) string {
	safe := slices.IndexFunc(list, entry.postQuantum)
	classical := slices.IndexFunc(list, func(e entry) bool { return e.Status == bench.StatusClassical })
	if safe < 0 || classical < 0 {
		return ""
	}
	a, b := list[safe], list[classical]
	return fmt.Sprintf("The fastest post-quantum scheme that is fit for use, %s, takes %s and sends %s. "+
		"The fastest classical one, %s, takes %s and sends %s.",
		a.Name, quantity.Time(a.time()), quantity.Bytes(a.bytes()), b.Name, quantity.Time(b.time()), quantity.Bytes(b.bytes()))
}

func leadOverPeers(r *bench.Results) string {
	_, all := leads(r)
	// Each scheme's peers are in order, so the first is the one to beat.
	best := slices.CompactFunc(all, func(a, b lead) bool { return a.ours == b.ours })
	if len(best) < 2 {
		return ""
	}
	slices.SortStableFunc(best, func(a, b lead) int { return cmp.Compare(a.ratio.Value, b.ratio.Value) })
	ahead := len(slices.DeleteFunc(slices.Clone(best), func(l lead) bool { return l.ratio.Value <= 1 || !l.ratio.Excludes(1) }))
	word := func(l lead) string {
		return fmt.Sprintf("%sx (%s, against %s)", quantity.Number(l.ratio.Value), l.ours.Scheme, l.other.Label())
	}
	return fmt.Sprintf("keyrace is clearly ahead of the best other library in %d of %d schemes; its speed ranges from %s to %s.",
		ahead, len(best), word(best[0]), word(best[len(best)-1]))
}

func unsafeSchemes(r *bench.Results) string {
	schemes := slices.DeleteFunc(slices.Clone(r.Schemes), func(s bench.Scheme) bool { return !unsafe(s) })
	if len(schemes) == 0 {
		return ""
	}
	names := mapped(schemes, func(s bench.Scheme) string { return withStatus(r, s.Name) })
	return "Do not use these, whatever their figures: " + strings.Join(names, ", ") + "."
}

// machineFindings compares each run with the first, on the rows that they share.
func machineFindings(runs []Run) []string {
	key := func(row *bench.Result) [4]string { return [4]string{row.Scheme, row.Impl, row.Variant, row.Op} }
	best := func(run Run) map[[4]string]float64 {
		times := map[[4]string]float64{}
		for _, rows := range groupBy(timed(run.Results), key) {
			times[key(rows[0])] = ranked(rows)[0].Time().Value
		}
		return times
	}
	first := best(runs[0])
	return mapped(runs[1:], func(run Run) string {
		var ratios []float64
		for key, ns := range best(run) {
			if first[key] > 0 {
				ratios = append(ratios, ns/first[key])
			}
		}
		if ratios == nil {
			return fmt.Sprintf("%s has no row in common with %s.", run.title(), runs[0].title())
		}
		return fmt.Sprintf("%s takes %s times as long as %s, at the median of %d shared rows.",
			run.title(), quantity.Number(bench.Median(ratios).Value), runs[0].title(), len(ratios))
	})
}
