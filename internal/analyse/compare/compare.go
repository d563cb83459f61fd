// Package compare finds what changed between two runs, and how sure that is.
//
// Each row's change gets an interval, which covers the scatter of its slices and
// the drift of the machine. The verdict says where that interval lies against
// the threshold. Drift is read from the yardstick alone, since any row may have
// changed.
package compare

import (
	"errors"

	"github.com/keyrace/keyrace/bench"
)

// A Verdict is what became of a row.
type Verdict string

// The verdicts.
const (
	Within       Verdict = "within-threshold" // Any change is smaller than the threshold.
	Faster       Verdict = "faster"
	Slower       Verdict = "slower"
	Inconclusive Verdict = "inconclusive" // The change may or may not pass the threshold.
	Failed       Verdict = "failed"       // It worked in the old run, and has an error in the new.
)

// A Row is an op that both runs have.
type Row struct {
	ID string `json:"id"`
	// OldID differs from ID where the row's kernels are of another ISA.
	OldID string `json:"old_id"`
	// OldNS and NewNS are the times at the comparison's quantile, or a random op's means.
	OldNS float64  `json:"old_ns"`
	NewNS *float64 `json:"new_ns"`
	// Change is the share by which the time grew, after allowing for drift. Low
	// and High are the ends of its interval.
	Change  *float64 `json:"change"`
	Low     *float64 `json:"low"`
	High    *float64 `json:"high"`
	Verdict Verdict  `json:"verdict"`
	// Regression marks a row that failed, or is slower by more than the threshold.
	Regression bool `json:"regression"`
	// Advice says what would decide an inconclusive row.
	Advice string `json:"advice,omitempty"`
}

// A Comparison is what changed.
type Comparison struct {
	Threshold float64 `json:"threshold"`
	// Quantile says which of each row's slices was compared, from 0 for the fastest to 1.
	Quantile float64 `json:"quantile"`
	// Drift is the share by which the yardstick's time grew.
	Drift *float64 `json:"drift"`
	Rows  []*Row   `json:"rows"`
	Added []string `json:"added"`
	Gone  []string `json:"gone"`
	// Warnings has the text of each of WarningDetails.
	Warnings       []string        `json:"warnings"`
	WarningDetails []bench.Warning `json:"warning_details"`
}

// Runs compares two runs. A slowdown is a regression if its whole interval is
// above the threshold, a share such as 0.1.
func Runs(before, after *bench.Results, threshold float64) (*Comparison, error) {
	pairs, added, gone := match(before, after)
	if len(pairs) == 0 {
		return nil, errors.New("the two files have no measured row in common")
	}
	j := newJudge(before, after, threshold)
	q := j.steadiestQuantile(pairs)
	c := &Comparison{
		Threshold: threshold, Quantile: q, Added: added, Gone: gone,
		Warnings: []string{}, WarningDetails: []bench.Warning{},
	}
	for _, p := range pairs {
		c.Rows = append(c.Rows, j.row(p, q))
	}
	j.withdrawIsolatedRegressions(pairs, c.Rows)
	c.Warn(differences(before, after)...)
	c.Warn(isaChanges(pairs)...)
	if j.hasYardstick {
		c.Drift = new(j.drifts[q].value - 1)
	} else {
		c.Warn(unlikeRuns("A file has no yardstick, so drift between the runs is not allowed for."))
	}
	return c, nil
}

// Warn adds warnings.
func (c *Comparison) Warn(warnings ...bench.Warning) {
	for _, warning := range warnings {
		c.Warnings = append(c.Warnings, warning.Text)
		c.WarningDetails = append(c.WarningDetails, warning)
	}
}

// Regressions counts the rows that should fail a build.
func (c *Comparison) Regressions() (n int) {
	for _, row := range c.Rows {
		if row.Regression {
			n++
		}
	}
	return n
}
