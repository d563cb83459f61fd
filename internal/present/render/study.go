package render

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/quantity"
	"github.com/keyrace/keyrace/internal/present/units"
)

// provenance says where a study was published, and what it ran on.
func provenance(s *bench.Study) string {
	return fmt.Sprintf("Source: %s. Their machine: %s.", s.Source, s.Machine)
}

// studyTables returns a study's own tables, and then one of its claims, each without
// the columns in which every cell is unwanted.
func studyTables(s *bench.Study, unwanted func(bench.Cell) bool) []bench.Table {
	claims := bench.Table{Title: "Claims", Header: []string{"claim", "published", "holds if", "measured", "verdict"}}
	for _, c := range s.Claims {
		claims.Rows = append(claims.Rows, []string{claimText(c), claimFigure(c, c.Published), claimBounds(c), claimMeasured(c), string(c.Verdict)})
		if c.Min != nil {
			claims.Note = "A claim holds if its whole 95 % interval meets the condition, and does not hold if none of it does. " +
				"Otherwise it is inconclusive. A percentage after a condition is the tolerance on the published figure."
		}
	}
	return mapped(slices.Concat(s.Tables, []bench.Table{claims}), func(t bench.Table) bench.Table {
		return withoutColumns(t, unwanted)
	})
}

// claimText formats a claim, with the reason for its verdict.
func claimText(c bench.Claim) string {
	if c.Reason == "" {
		return c.Text
	}
	return c.Text + " (" + c.Reason + ")"
}

// claimLine formats a claim with its verdict and figures, for a format that has no table for it.
func claimLine(c bench.Claim) string {
	return Plain(fmt.Sprintf("%s: %s. Published: %s. Holds if: %s. Measured: %s.",
		c.Verdict, claimText(c), claimFigure(c, c.Published), claimBounds(c), claimMeasured(c)))
}

// writeClaimComments writes a study's claims as lines that benchstat ignores.
func writeClaimComments(w io.Writer, s *bench.Study) error {
	if s == nil {
		return nil
	}
	for _, c := range s.Claims {
		if _, err := fmt.Fprintln(w, "#", claimLine(c)); err != nil {
			return err
		}
	}
	return nil
}

// claimFigure formats one of a claim's figures, in its unit.
func claimFigure(c bench.Claim, x *float64) string {
	switch {
	case x == nil:
		return units.Missing
	case c.Unit == string(bench.UnitRatio):
		return quantity.Number(*x) + c.Unit
	}
	return strings.TrimSpace(quantity.Number(*x) + " " + c.Unit)
}

// claimBounds formats the figures for which a claim holds, with its tolerance.
func claimBounds(c bench.Claim) string {
	var bounds, sign string
	switch {
	case c.Min == nil:
		return units.Missing
	case c.Max == nil:
		bounds = "over " + claimFigure(c, c.Min)
		sign = "-"
	case *c.Max == *c.Min:
		return claimFigure(c, c.Min)
	default:
		bounds = claimFigure(c, c.Min) + " to " + claimFigure(c, c.Max)
		sign = "±"
	}
	if c.Tolerance == nil {
		return bounds
	}
	percent := 100 * *c.Tolerance
	return fmt.Sprintf("%s (%s%.0f%%)", bounds, sign, percent)
}

// claimMeasured formats a claim's measured figure. An exact one has no spread.
func claimMeasured(c bench.Claim) string {
	figure := claimFigure(c, c.Measured)
	if c.Measured == nil || c.Low == nil || c.High == nil || *c.Low == *c.High {
		return figure
	}
	return figure + " " + units.Spread(bench.Estimate{Value: *c.Measured, Low: c.Low, High: c.High})
}

// conclusion is the closing sentence: who won, or how many of a study's claims have each verdict.
func conclusion(r *bench.Results) string {
	if r.Study == nil {
		return winner(r)
	}
	count := map[bench.Verdict]int{}
	for _, c := range r.Study.Claims {
		count[c.Verdict]++
	}
	return fmt.Sprintf("Claims that hold here: %d. That do not: %d. Inconclusive: %d. That cannot be measured: %d.",
		count[bench.Holds], count[bench.DoesNotHold], count[bench.Inconclusive], count[bench.NotMeasurable])
}

// studyFindings gives what the study measured, its verdicts, and the claims that fail.
func studyFindings(r *bench.Results) []string {
	sentences := append(slices.Clone(r.Study.Findings), conclusion(r))
	for _, c := range r.Study.Claims {
		if c.Verdict == bench.DoesNotHold {
			sentences = append(sentences, "This does not hold here: “"+c.Text+"”.")
		}
	}
	return sentences
}
