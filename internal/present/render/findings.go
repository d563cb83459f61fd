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

// findings says in a few sentences what a run shows.
func findings(r *bench.Results) []string {
	sentences := append(postQuantumCosts(r), conclusion(r), speedAgainstPeers(r), unsafeSchemes(r))
	if failed := len(r.Failed()); failed > 0 {
		sentences = append(sentences, fmt.Sprintf("%d of the %d rows failed.", failed, len(r.Results)))
	}
	return where(sentences, func(s string) bool { return s != "" })
}

// winner says in one sentence who won, and by how much over the next library.
// It judges by "exchange" where that was raced.
func winner(r *bench.Results) string {
	rows := timed(r)
	if len(rows) == 0 {
		return "Nothing was measured."
	}
	op := mainOp(rows)
	contestants := ranked(withOp(rows, op))
	best := contestants[0]
	sentence := fmt.Sprintf("The fastest %s is %s by %s, at %s", task(best), withStatus(r, best.Scheme), best.Label(), units.Timing(best))
	second := runnerUp(contestants)
	if second == nil {
		return sentence + "."
	}
	name := second.Label()
	if second.Scheme != best.Scheme {
		name = withStatus(r, second.Scheme) + " by " + name
	}
	ratio, ok := bench.Compare(second, best)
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

// runnerUp returns the best row of the winner's scheme from another library, or
// failing that the second fastest row.
func runnerUp(contestants ranking) *bench.Result {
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

// speedAgainstPeers compares keyrace with the fastest other library of each scheme.
func speedAgainstPeers(r *bench.Results) string {
	var list []speedup
	ahead := 0
	for _, ofScheme := range groupBy(peerSpeedups(r), speedupScheme) {
		overFastest := ofScheme[0]
		list = append(list, overFastest)
		if overFastest.ratio.Value > 1 && overFastest.ratio.Excludes(1) {
			ahead++
		}
	}
	if len(list) < 2 {
		return ""
	}
	slices.SortStableFunc(list, func(a, b speedup) int { return cmp.Compare(a.ratio.Value, b.ratio.Value) })
	describe := func(s speedup) string {
		return fmt.Sprintf("%sx (%s, against %s)", quantity.Number(s.ratio.Value), s.ours.Scheme, s.other.Label())
	}
	return fmt.Sprintf("keyrace is clearly ahead of the best other library in %d of %d schemes; its speed ranges from %s to %s.",
		ahead, len(list), describe(list[0]), describe(list[len(list)-1]))
}

func unsafeSchemes(r *bench.Results) string {
	schemes := where(r.Schemes, isUnsafe)
	if len(schemes) == 0 {
		return ""
	}
	names := mapped(schemes, func(s bench.Scheme) string { return withStatus(r, s.Name) })
	return "Do not use these, whatever their figures: " + strings.Join(names, ", ") + "."
}

// machineFindings compares each run with the first, on the rows that they share.
func machineFindings(runs []Run) []string {
	first := runs[0]
	firstTimes := fastestTimes(first)
	var sentences []string
	for _, run := range runs[1:] {
		var ratios []float64
		for key, ns := range fastestTimes(run) {
			if firstTimes[key] > 0 {
				ratios = append(ratios, ns/firstTimes[key])
			}
		}
		if len(ratios) == 0 {
			sentences = append(sentences, fmt.Sprintf("%s has no row in common with %s.", run.title(), first.title()))
			continue
		}
		sentences = append(sentences, fmt.Sprintf("%s takes %s times as long as %s, at the median of %d shared rows.",
			run.title(), quantity.Number(bench.Median(ratios).Value), first.title(), len(ratios)))
	}
	return sentences
}

// A portableID identifies a row on any machine. It leaves out the ISA and the build.
type portableID struct{ scheme, impl, variant, task string }

// fastestTimes returns the least time of a run's rows for each portableID.
func fastestTimes(run Run) map[portableID]float64 {
	idOf := func(row *bench.Result) portableID { return portableID{row.Scheme, row.Impl, row.Variant, task(row)} }
	times := map[portableID]float64{}
	for _, rows := range groupBy(timed(run.Results), idOf) {
		fastest := ranked(rows)[0]
		times[idOf(fastest)] = fastest.Time().Value
	}
	return times
}
