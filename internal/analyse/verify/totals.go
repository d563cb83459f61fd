package verify

// Totals add up the reports of several files.
type Totals struct {
	// Passed, Failed and Skipped count cases.
	Passed, Failed, Skipped int
	// BadFiles counts the files of vectors that could not be checked.
	BadFiles int
}

// Add counts a file's report.
func (t *Totals) Add(r Report) {
	t.Passed += r.Passed
	t.Failed += r.Failed
	for _, count := range r.Skipped {
		t.Skipped += count
	}
	if r.IsBadFile() {
		t.BadFiles++
	}
}

// IsBadFile reports whether the file is one of vectors that could not be checked.
func (r Report) IsBadFile() bool { return r.Err != nil && !r.Foreign }
