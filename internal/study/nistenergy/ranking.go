package nistenergy

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/ops"
	"github.com/keyrace/keyrace/internal/measure/energy"
	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/study"
	"github.com/keyrace/keyrace/internal/study/cell"
	"github.com/keyrace/keyrace/internal/study/claim"
	"github.com/keyrace/keyrace/internal/study/thesis"
)

// A criterion is what contestants are ranked by.
type criterion struct {
	name   string
	metric study.Metric
	unit   bench.Unit
	// advice says how to narrow the metric's interval.
	advice string
}

var (
	byTime   = &criterion{name: "time", metric: study.Time, unit: bench.UnitNanoseconds, advice: claim.TimeAdvice}
	byEnergy = &criterion{name: "energy", metric: energy.PerOp, unit: bench.UnitJoules, advice: thesis.MeterAdvice}
)

// criterionFor returns energy if a meter measured any of the group, and else time.
func criterionFor(group []*contestant) *criterion {
	for _, c := range group {
		if _, ok := byEnergy.total(c); ok {
			return byEnergy
		}
	}
	return byTime
}

// total adds up a contestant's three calls, if each has a figure.
func (by *criterion) total(c *contestant) (bench.Estimate, bool) { return c.calls.Sum(by.metric) }

// compare orders contestants from the cheapest, with those that have no total last.
func (by *criterion) compare(a, b *contestant) int {
	value := func(c *contestant) float64 {
		if total, ok := by.total(c); ok {
			return total.Value
		}
		return math.Inf(1)
	}
	return cmp.Compare(value(a), value(b))
}

func (by *criterion) sumCell(rows ...*bench.Result) bench.Cell {
	return cell.Sum(rows, by.metric, by.unit)
}

// rankingTable lists a group, which is sorted by the criterion. A contestant that
// has no total gets no rank.
func rankingTable(group []*contestant, by *criterion) bench.Table {
	scheme := group[0].scheme
	table := bench.Table{
		Title:  fmt.Sprintf("%s, %s, by %s", scheme.Kind, levelName(scheme), by.name),
		Header: slices.Concat([]string{"#", "scheme", "code"}, ops.Steps(scheme.Kind), []string{"all three"}),
	}
	showTime := by == byEnergy
	showEstimate := by == byTime && thesis.EnergyCell(group[0].calls).Kind == bench.CellEstimate
	if showTime {
		table.Header = append(table.Header, "time")
	}
	if showEstimate {
		table.Header = append(table.Header, "estimate")
	}

	for i, c := range group {
		rank := cell.Missing()
		if _, ok := by.total(c); ok {
			rank = cell.Number(i+1, "")
		}
		name := fmt.Sprintf("%s (%s)", c.scheme.Name, cmp.Or(c.scheme.Status, "unknown"))
		cells := []bench.Cell{rank, cell.Text(name), cell.Text(shortLabel(c.row))}
		for _, call := range c.calls {
			cells = append(cells, by.sumCell(call))
		}
		cells = append(cells, by.sumCell(c.calls...))
		if showTime {
			cells = append(cells, byTime.sumCell(c.calls...))
		}
		if showEstimate {
			cells = append(cells, cell.Styled(thesis.EnergyCell(c.calls), bench.StyleBrief))
		}
		table.Cells = append(table.Cells, cells)
	}
	return table
}

func levelName(s bench.Scheme) string {
	if level := claimedLevel(s); level > 0 {
		return fmt.Sprint("level ", level)
	}
	return "no known level"
}

// shortLabel is the row's label, without a submission's folder that only repeats
// the scheme's name.
func shortLabel(row *bench.Result) string {
	short := *row
	if strings.Contains(catalog.Letters(row.Scheme), catalog.Letters(row.Variant)) {
		short.Variant = ""
	}
	return short.Label()
}
