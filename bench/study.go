package bench

// A Study is a published study's claims, checked against a race.
type Study struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	// Source says where it was published, and Machine what it ran on.
	Source  string `json:"source"`
	Machine string `json:"machine"`
	// Findings say what was measured, where the claims alone would not.
	Findings []string `json:"findings,omitempty"`
	Tables   []Table  `json:"tables,omitempty"`
	Figures  []Figure `json:"figures,omitempty"`
	Claims   []Claim  `json:"claims"`
}

// A Claim is one statement of a study, and whether it holds here.
type Claim struct {
	Text string `json:"text"`
	// Rows has the IDs of the results that decide it.
	Rows []string `json:"rows"`
	// Published is the study's figure and Measured is ours, with its interval.
	// An exact count has Low and High equal to it.
	Published *float64 `json:"published"`
	Measured  *float64 `json:"measured"`
	Low       *float64 `json:"low"`
	High      *float64 `json:"high"`
	// Min and Max bound the figures for which the claim holds. Nil is no bound.
	Min *float64 `json:"min"`
	Max *float64 `json:"max"`
	// Tolerance is how far the bounds lie from Published, as a share of it. For a
	// ranking, it is the lead up to which two contestants count as tied.
	Tolerance *float64 `json:"tolerance"`
	// Unit is "x" for a ratio, or what else the figures count.
	Unit    string  `json:"unit"`
	Verdict Verdict `json:"verdict"`
	// Reason explains the verdict where the figures alone do not.
	Reason string `json:"reason,omitempty"`
}

// A Verdict is the outcome of checking a claim.
type Verdict string

// The verdicts.
const (
	// Holds means that the whole interval lies within the claim's bounds.
	Holds Verdict = "holds"
	// DoesNotHold means that the whole interval lies outside them.
	DoesNotHold Verdict = "does-not-hold"
	// Inconclusive means that the interval includes a bound, or that there is no interval.
	Inconclusive Verdict = "inconclusive"
	// NotMeasurable means that the race has no figure for the claim.
	NotMeasurable Verdict = "not-measurable"
)
