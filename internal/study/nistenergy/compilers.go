package nistenergy

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/study"
)

// rankingTolerance is the lead, as a share, up to which two submissions count as
// tied. The thesis speaks of trends, so a swap of two that are tied does not refute it.
const rankingTolerance = 0.05

// A build is one folder's total from one compiler.
type build struct {
	*contestant
	total bench.Estimate
}

// buildsByFolder returns each submission's builds that have a total, by compiler.
func buildsByFolder(group []*contestant, by *criterion) (folders []map[string]build) {
	position := map[[2]string]int{}
	for _, c := range group {
		total, ok := by.total(c)
		if !ok || c.row.Impl != implSubmission || c.row.Threads > 1 {
			continue
		}
		key := [2]string{c.row.Scheme, c.row.Variant}
		if _, seen := position[key]; !seen {
			position[key] = len(folders)
			folders = append(folders, map[string]build{})
		}
		folders[position[key]][c.row.Build] = build{c, total}
	}
	return folders
}

// A ratioRange is a ratio, with the least and the most that it may be.
type ratioRange struct{ value, low, high float64 }

// dividedBy divides two totals. Times from one race are divided round by round, which
// cancels drift. Without an interval, the ratio may be anything.
func (b build) dividedBy(other build, by *criterion) ratioRange {
	if by == byTime {
		if ratio, ok := study.TimeRatio(b.calls, other.calls); ok && ratio.Low != nil {
			return ratioRange{ratio.Value, *ratio.Low, *ratio.High}
		}
	}
	x, y := b.total, other.total
	if x.Low == nil || y.Low == nil {
		return ratioRange{x.Value / y.Value, 0, math.Inf(1)}
	}
	return ratioRange{x.Value / y.Value, *x.Low / *y.High, *x.High / *y.Low}
}

// reversed reports whether one of two ratios is above 1 and the other below, each
// by more than the tolerance.
func reversed(above, below float64) bool {
	return above > 1+rankingTolerance && below < 1/(1+rankingTolerance)
}

// A pairCount compares the order of pairs of submissions under two compilers.
type pairCount struct {
	pairs int
	// measured counts the pairs whose figures change places.
	measured int
	// certain names the pairs that change places for all values in their intervals,
	// and possible those that do so for some values.
	certain, possible []string
	rows              map[*bench.Result]bool
}

// add compares two folders, under every two compilers that built both.
func (c *pairCount) add(a, b map[string]build, by *criterion) {
	var compilers []string
	for _, name := range slices.Sorted(maps.Keys(a)) {
		if _, builtBoth := b[name]; builtBoth {
			compilers = append(compilers, name)
		}
	}
	for i, one := range compilers {
		for _, other := range compilers[:i] {
			x := a[one].dividedBy(b[one], by)
			y := a[other].dividedBy(b[other], by)
			names := a[one].scheme.Name + " and " + b[one].scheme.Name
			c.pairs++
			if reversed(x.value, y.value) || reversed(y.value, x.value) {
				c.measured++
			}
			if reversed(x.low, y.high) || reversed(y.low, x.high) {
				c.certain = append(c.certain, names)
			}
			if reversed(x.high, y.low) || reversed(y.high, x.low) {
				c.possible = append(c.possible, names)
			}
			for _, row := range slices.Concat(a[one].calls, a[other].calls, b[one].calls, b[other].calls) {
				c.rows[row] = true
			}
		}
	}
}

// percentKept returns the share of pairs that keep their order, if so many do not.
func (c *pairCount) percentKept(changed int) *float64 {
	return new(100 * float64(c.pairs-changed) / float64(c.pairs))
}

// compilerClaim holds if the intervals rule out that any two submissions of one
// group change places. Its figure is the share of pairs that keep their order.
func compilerClaim(groups [][]*contestant, by *criterion) bench.Claim {
	count := pairCount{rows: map[*bench.Result]bool{}}
	anyBuild := false
	for _, group := range groups {
		folders := buildsByFolder(group, by)
		for i, a := range folders {
			anyBuild = true
			for _, b := range folders[:i] {
				count.add(a, b, by)
			}
		}
	}
	c := bench.Claim{
		Text: fmt.Sprintf("Another compiler does not change the submissions' ranking by %s, counting two within %g %% as tied",
			by.name, 100*rankingTolerance),
		Rows: study.IDs(slices.Collect(maps.Keys(count.rows))...),
		Unit: "% of pairs", Min: new(100.0), Max: new(100.0), Tolerance: new(rankingTolerance),
	}
	slices.Sort(c.Rows)
	if count.pairs == 0 {
		c.Verdict = bench.NotMeasurable
		c.Reason = "it needs two --cc, and two submissions of one kind and level"
		if !anyBuild && by == byEnergy {
			c.Reason = "no submission's energy was measured"
		}
		return c
	}
	c.Measured = count.percentKept(count.measured)
	c.Low = count.percentKept(len(count.possible))
	c.High = count.percentKept(len(count.certain))
	switch {
	case count.certain != nil:
		c.Verdict = bench.DoesNotHold
		c.Reason = fmt.Sprintf("%d of %d pairs change places, such as %s", len(count.certain), count.pairs, count.certain[0])
	case count.possible != nil:
		c.Verdict = bench.Inconclusive
		c.Reason = fmt.Sprintf("the intervals cannot tell whether %d of %d pairs change places, such as %s; %s",
			len(count.possible), count.pairs, count.possible[0], by.advice)
	default:
		c.Verdict = bench.Holds
		c.Reason = fmt.Sprintf("0 of %d pairs change places", count.pairs)
	}
	return c
}
