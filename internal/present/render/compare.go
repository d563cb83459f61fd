package render

import (
	"fmt"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/analyse/compare"
	"github.com/keyrace/keyrace/internal/base/quantity"
	"github.com/keyrace/keyrace/internal/present/units"
)

// Comparison lays out what changed between two runs. It leaves out the rows that
// stayed within the threshold.
func Comparison(c *compare.Comparison) Summary {
	var changed, inconclusive []*compare.Row
	faster := 0
	for _, row := range c.Rows {
		switch row.Verdict {
		case compare.Within:
		case compare.Inconclusive:
			inconclusive = append(inconclusive, row)
		case compare.Faster:
			faster++
			changed = append(changed, row)
		case compare.Slower, compare.Failed:
			changed = append(changed, row)
		}
	}

	s := Summary{Data: c, Warnings: c.Warnings}
	if len(changed) > 0 {
		s.Tables = append(s.Tables, changedTable(changed))
	}
	for _, rows := range groupBy(inconclusive, func(row *compare.Row) string { return row.Advice }) {
		t := bench.Table{Title: "Inconclusive", Header: changeHeader(), Rows: mapped(rows, changeCells), Note: rows[0].Advice}
		s.Tables = append(s.Tables, t)
	}
	if len(c.Added) > 0 {
		s.Tables = append(s.Tables, idTable("Added", c.Added))
	}
	if len(c.Gone) > 0 {
		s.Tables = append(s.Tables, idTable("Gone", c.Gone))
	}

	if len(changed)+len(inconclusive) > 0 {
		s.addRemark(fmt.Sprintf("Times are each row's slice at quantile %g, where the runs were steadiest, or a random op's mean. "+
			"The change allows for drift, and may lie anywhere between \"from\" and \"to\".", c.Quantile))
	}
	if c.Drift != nil {
		s.addRemark(fmt.Sprintf("The machine drifted by %s between the runs, going by the yardstick.", formatChange(*c.Drift)))
	}
	s.Conclusion = fmt.Sprintf("Of %d rows, %d regressed by more than %.4g%%, %d are inconclusive and %d are faster.",
		len(c.Rows), c.Regressions(), 100*c.Threshold, len(inconclusive), faster)
	return s
}

func changedTable(rows []*compare.Row) bench.Table {
	t := bench.Table{Title: "Changed", Header: append(changeHeader(), "verdict")}
	for _, row := range rows {
		verdict := string(row.Verdict)
		if row.Regression && row.Verdict == compare.Slower {
			verdict = "regression"
		}
		t.Rows = append(t.Rows, append(changeCells(row), verdict))
	}
	return t
}

func changeHeader() []string { return []string{"row", "old", "new", "change", "from", "to"} }

func changeCells(row *compare.Row) []string {
	return []string{
		row.ID,
		quantity.Time(row.OldNS),
		units.Optional(row.NewNS, quantity.Time),
		units.Optional(row.Change, formatChange),
		units.Optional(row.Low, formatChange),
		units.Optional(row.High, formatChange),
	}
}

// formatChange gives the share by which a time grew in per cent, or as a factor once it has doubled.
func formatChange(share float64) string {
	if share >= 1 {
		return quantity.Number(1+share) + "x"
	}
	return fmt.Sprintf("%+.1f%%", 100*share)
}

func idTable(title string, ids []string) bench.Table {
	t := bench.Table{Title: title, Header: []string{"row"}}
	for _, id := range ids {
		t.Rows = append(t.Rows, []string{id})
	}
	return t
}
