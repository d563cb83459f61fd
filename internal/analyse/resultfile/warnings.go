package resultfile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/keyrace/keyrace/bench"
)

// completeWarnings makes Warnings and WarningDetails list the same warnings. An
// earlier release, or another program, may have written only one of the two.
func completeWarnings(results *bench.Results) {
	details := results.WarningDetails
	described := map[string]bool{}
	for i, warning := range details {
		details[i].Kind = cmp.Or(warning.Kind, bench.WarnOther)
		details[i].Rows = append([]string{}, warning.Rows...)
		described[warning.Text] = true
	}
	for _, text := range results.Warnings {
		if !described[text] {
			details = append(details, bench.Warning{Kind: kindOf(text), Rows: []string{}, Text: text})
		}
	}
	results.SetWarnings(details)
}

// kindOf knows the warnings about energy by their first word, so that laying a
// power log over the file replaces them.
func kindOf(text string) bench.WarningKind {
	if strings.HasPrefix(text, "Energy: ") {
		return bench.WarnEnergy
	}
	return bench.WarnOther
}

// WarningsOf returns the warnings of the results that were read from path, each
// with that path before its text.
func WarningsOf(path string, results *bench.Results) []bench.Warning {
	warnings := slices.Clone(results.WarningDetails)
	for i := range warnings {
		warnings[i].Text = path + ": " + warnings[i].Text
	}
	return warnings
}
