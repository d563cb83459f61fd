package study

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/keyrace/keyrace/bench"
)

// rankingTolerance is the lead, as a share, up to which two submissions count as
// level. The thesis speaks of trends, and two that are level have no order to keep.
const rankingTolerance = 0.05

// A build is one folder's total from one compiler.
type build struct {
	*finisher
	total bench.Estimate
}

// buildsByFolder returns each submission's builds that have a total, by compiler.
func buildsByFolder(group []*finisher, by criterion) (folders []map[string]build) {
	position := map[[2]string]int{}
	for _, f := range group {
		total, ok := by.total(f.calls)
		if !ok || f.row.Impl != implSubmission || f.row.Threads > 1 {
			continue
		}
		key := [2]string{f.row.Scheme, f.row.Variant}
		if _, seen := position[key]; !seen {
			position[key] = len(folders)
			folders = append(folders, map[string]build{})
		}
		folders[position[key]][f.row.Build] = build{f, total}
	}
	return folders
}

// A span is a ratio, with the least and the most that it may be.
type span struct{ value, low, high float64 }

// over divides two totals. Times from one race are divided round by round, which
// cancels drift. Without an interval, the ratio may be anything.
func (b build) over(other build, by criterion) span {
	if by.name == timeTaken.name {
		if ratio, ok := b.calls.over(other.calls); ok && ratio.Low != nil {
			return span{ratio.Value, *ratio.Low, *ratio.High}
		}
	}
	x, y := b.total, other.total
	if x.Low == nil || y.Low == nil {
		return span{x.Value / y.Value, 0, math.Inf(1)}
	}
	return span{x.Value / y.Value, *x.Low / *y.High, *x.High / *y.Low}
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
	// certain names the pairs that change places wherever in their intervals the
	// truth lies, and possible those that do so somewhere in them.
	certain, possible []string
	rows              map[*bench.Result]bool
}

// add compares two folders, under every two compilers that built both.
func (c *pairCount) add(a, b map[string]build, by criterion) {
	compilers := slices.DeleteFunc(slices.Sorted(maps.Keys(a)), func(name string) bool { return b[name].finisher == nil })
	for i, one := range compilers {
		for _, other := range compilers[:i] {
			x, y := a[one].over(b[one], by), a[other].over(b[other], by)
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
func compilerClaim(groups [][]*finisher, by criterion) bench.Claim {
	count := pairCount{rows: map[*bench.Result]bool{}}
	measured := false
	for _, group := range groups {
		folders := buildsByFolder(group, by)
		for i, a := range folders {
			measured = true
			for _, b := range folders[:i] {
				count.add(a, b, by)
			}
		}
	}
	claim := bench.Claim{
		Text: fmt.Sprintf("Another compiler leaves the submissions' ranking by %s as it is, where two within %g %% are level",
			by.name, 100*rankingTolerance),
		Rows: ids(slices.Collect(maps.Keys(count.rows))...),
		Unit: "% of pairs", Min: new(100.0), Max: new(100.0), Tolerance: new(rankingTolerance),
	}
	slices.Sort(claim.Rows)
	if count.pairs == 0 {
		claim.Verdict, claim.Reason = bench.NotMeasurable, "it needs two --cc, and two submissions of one kind and level"
		if !measured && by.name == energyUsed.name {
			claim.Reason += "; and a meter or a power log"
		}
		return claim
	}
	claim.Measured = count.percentKept(count.measured)
	claim.Low, claim.High = count.percentKept(len(count.possible)), count.percentKept(len(count.certain))
	switch {
	case count.certain != nil:
		claim.Verdict = bench.DoesNotHold
		claim.Reason = fmt.Sprintf("%d of %d pairs change places, such as %s", len(count.certain), count.pairs, count.certain[0])
	case count.possible != nil:
		claim.Verdict = bench.Inconclusive
		claim.Reason = fmt.Sprintf("the intervals cannot tell whether %d of %d pairs change places, such as %s; %s",
			len(count.possible), count.pairs, count.possible[0], by.advice)
	default:
		claim.Verdict = bench.Holds
		claim.Reason = fmt.Sprintf("0 of %d pairs change places", count.pairs)
	}
	return claim
}
