// Package logsummary holds what a power log adds up to. It is apart from package
// powerlog, so that code which only shows the totals does not link the reader.
package logsummary

// A Domain is the part of a machine that a figure covers. Domains overlap, so
// they are never added to each other.
type Domain string

// A Summary is what a whole log adds up to.
type Summary struct {
	Tool     string   `json:"tool"`
	Domains  []*Total `json:"domains"`
	Warnings []string `json:"warnings"`

	// Start and End are in Unix seconds.
	Start, End float64 `json:"-"`
	// Undated marks a log with times of day alone, and Floating one with none.
	Undated, Floating bool `json:"-"`
}

// A Total is the energy of one domain. One that reads zero throughout was not
// measured, and has nil figures.
type Total struct {
	Name    Domain   `json:"name"`
	Seconds float64  `json:"seconds"`
	Joules  *float64 `json:"joules"`
	Watts   *float64 `json:"watts"`
}
