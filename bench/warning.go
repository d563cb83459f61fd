package bench

import "slices"

// A Warning is a reason to trust some figures less.
type Warning struct {
	Kind WarningKind `json:"kind"`
	// Rows has the IDs of the results that it concerns. It is empty if it concerns the whole race.
	Rows []string `json:"rows"`
	// Text says what happened and what to try.
	Text string `json:"text"`
}

// A WarningKind is the cause of a warning. Later releases may add kinds.
type WarningKind string

// The kinds of warning.
const (
	WarnInterrupted WarningKind = "interrupted" // The race ended early.
	WarnNoisy       WarningKind = "noisy"       // Many intervals are wide.
	WarnFewCalls    WarningKind = "few-calls"   // A random op's mean rests on few calls.
	WarnFewSlices   WarningKind = "few-slices"  // A row has too few slices for an interval.
	WarnCores       WarningKind = "cores"       // The threads did not get a core each.
	WarnSuspended   WarningKind = "suspended"   // Slices or windows with a suspension in them were left out.
	WarnLeftOut     WarningKind = "left-out"    // Some code could not take part, or not as it was asked to.
	WarnEnergy      WarningKind = "energy"      // A meter or a power log gave no figure, or a doubtful one.
	WarnOther       WarningKind = "other"
)

// Warn adds a warning about the rows with the given IDs, or about the whole race.
func (r *Results) Warn(kind WarningKind, text string, rows ...string) {
	r.SetWarnings(append(r.WarningDetails, Warning{Kind: kind, Rows: append([]string{}, rows...), Text: text}))
}

// SetWarnings replaces all the warnings.
func (r *Results) SetWarnings(warnings []Warning) {
	r.WarningDetails = append([]Warning{}, warnings...)
	r.Warnings = make([]string, len(warnings))
	for i, warning := range warnings {
		r.Warnings[i] = warning.Text
	}
}

// Concerns reports whether the warning bears on the row with the given ID.
func (w Warning) Concerns(id string) bool {
	return len(w.Rows) == 0 || slices.Contains(w.Rows, id)
}
