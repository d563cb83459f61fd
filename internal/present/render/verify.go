package render

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/keyrace/keyrace/internal/analyse/verify"
)

// VerifyReport returns the lines for one file of vectors. A bad file's error is not among them.
func VerifyReport(r verify.Report) []string {
	var lines []string
	switch {
	case r.Foreign:
		lines = append(lines, fmt.Sprintf("skip  %v", r.Err))
	case r.Err != nil:
	case r.Failed > 0:
		lines = append(lines, fmt.Sprintf("FAIL  %s: %d of %d cases", r.Path, r.Failed, r.Passed+r.Failed))
	default:
		lines = append(lines, fmt.Sprintf("ok    %s: %d cases", r.Path, r.Passed))
	}
	for _, text := range r.Failures {
		lines = append(lines, "      "+text)
	}
	if r.Err == nil {
		for _, reason := range slices.Sorted(maps.Keys(r.Skipped)) {
			lines = append(lines, fmt.Sprintf("      %d skipped: %s", r.Skipped[reason], reason))
		}
	}
	return lines
}

// VerifyTotals returns the closing line of a check of the subjects.
func VerifyTotals(t verify.Totals, subjects []verify.Subject) string {
	var names []string
	for _, subject := range subjects {
		names = append(names, subject.Name)
	}
	return fmt.Sprintf("Cases on %s: %d passed, %d failed, %d skipped.", strings.Join(names, ", "), t.Passed, t.Failed, t.Skipped)
}

// VerifyDigest returns the line for a submission. It says "ok" only if there is a
// published digest to equal.
func VerifyDigest(d verify.Digest) string {
	switch {
	case d.Err != nil:
		return fmt.Sprintf("FAIL  %s: %v", d.Name, d.Err)
	case d.Failed():
		return fmt.Sprintf("FAIL  %s: %s, but META.yml has %s", d.Name, d.Computed, d.Published)
	case d.Published == "":
		return fmt.Sprintf("      %s: %s", d.Name, d.Computed)
	}
	return fmt.Sprintf("ok    %s: %s", d.Name, d.Computed)
}
