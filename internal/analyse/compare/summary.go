package compare

import (
	"fmt"
	"slices"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/present/render"
	"github.com/keyrace/keyrace/internal/present/units"
)

// change words a share by which a time grew, as a factor once it has doubled.
func change(share float64) string {
	if share >= 1 {
		return units.Number(1+share) + "x"
	}
	return fmt.Sprintf("%+.1f%%", 100*share)
}

// Summary words the comparison. It leaves out the rows that stayed within the threshold.
func (c *Comparison) Summary() render.Summary {
	header := []string{"row", "old", "new", "change", "from", "to"}
	changed := bench.Table{Title: "Changed", Header: slices.Concat(header, []string{"verdict"})}
	var undecided []bench.Table
	counts := map[Verdict]int{}
	for _, row := range c.Rows {
		counts[row.Verdict]++
		switch row.Verdict {
		case Within:
		case Inconclusive:
			i := slices.IndexFunc(undecided, func(t bench.Table) bool { return t.Note == row.Advice })
			if i < 0 {
				i = len(undecided)
				undecided = append(undecided, bench.Table{Title: "Inconclusive", Header: header, Note: row.Advice})
			}
			undecided[i].Rows = append(undecided[i].Rows, row.cells())
		case Faster, Slower, Failed:
			changed.Rows = append(changed.Rows, append(row.cells(), row.outcome()))
		}
	}
	tables := slices.Concat([]bench.Table{changed}, undecided, []bench.Table{idTable("Added", c.Added), idTable("Gone", c.Gone)})
	s := render.Summary{
		Data:     c,
		Tables:   slices.DeleteFunc(tables, func(t bench.Table) bool { return t.Rows == nil }),
		Warnings: c.Warnings,
		Conclusion: fmt.Sprintf("Of %d rows, %d regressed by more than %.4g%%, %d are inconclusive and %d are faster.",
			len(c.Rows), c.Regressions(), 100*c.Threshold, counts[Inconclusive], counts[Faster]),
	}
	if counts[Within] < len(c.Rows) {
		s.Remarks = append(s.Remarks, fmt.Sprintf("Times are each row's slice at quantile %g, where the runs were steadiest, or a random op's mean. "+
			"The change allows for drift, and may lie anywhere between \"from\" and \"to\".", c.Quantile))
	}
	if c.Drift != nil {
		s.Remarks = append(s.Remarks, fmt.Sprintf("The machine drifted by %s between the runs, going by the yardstick.", change(*c.Drift)))
	}
	return s
}

func (row *Row) cells() []string {
	return []string{
		row.ID, units.Time(row.OldNS), units.Optional(row.NewNS, units.Time),
		units.Optional(row.Change, change), units.Optional(row.Low, change), units.Optional(row.High, change),
	}
}

func (row *Row) outcome() string {
	if row.Regression && row.Verdict == Slower {
		return "regression"
	}
	return string(row.Verdict)
}

func idTable(title string, ids []string) bench.Table {
	return bench.Table{Title: title, Header: []string{"row"}, Rows: slices.Collect(slices.Chunk(ids, 1))}
}
