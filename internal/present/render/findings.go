package render

import (
	"fmt"
	"strings"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/present/units"
)

// findings says in a few sentences what a run shows.
func findings(r *bench.Results) []string {
	sentences := postQuantumCosts(r)
	if r.Study != nil {
		sentences = studyFindings(r)
	} else if sentences == nil {
		sentences = []string{conclusion(r)}
	}
	sentences = append(sentences, networkLine(r), widestGap(r), unsafeSchemes(r))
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

// widestGap names the scheme in which the choice of library matters most.
func widestGap(r *bench.Results) string {
	var sentence string
	widest := 1.0
	for _, ofScheme := range groupBy(timed(r), byScheme) {
		rows := bestOfEachLibrary(withOp(ofScheme, mainOp(ofScheme)))
		fastest, slowest := rows[0], rows[len(rows)-1]
		ratio, ok := bench.Compare(slowest, fastest)
		if r.Study != nil || len(rows) < 2 || !ok || !ratio.Excludes(1) || ratio.Value <= widest {
			continue
		}
		widest = ratio.Value
		sentence = fmt.Sprintf("The choice of library matters most for %s, whose %s takes from %s (%s) to %s (%s).",
			fastest.Scheme, task(fastest), timeOf(fastest), fastest.Label(), timeOf(slowest), slowest.Label())
	}
	return sentence
}

// library names a row's code, whatever its level and variant.
func library(row *bench.Result) string { return strings.TrimSpace(row.Impl + " " + row.Build) }

// bestOfEachLibrary keeps each library's fastest row, the fastest first.
func bestOfEachLibrary(rows []*bench.Result) []*bench.Result {
	return mapped(groupBy(ranked(rows), library), func(own []*bench.Result) *bench.Result { return own[0] })
}

func unsafeSchemes(r *bench.Results) string {
	schemes := where(r.Schemes, isUnsafe)
	if len(schemes) == 0 {
		return ""
	}
	names := mapped(schemes, func(s bench.Scheme) string { return withStatus(r, s.Name) })
	return "Do not use these, whatever their figures: " + strings.Join(names, ", ") + "."
}
