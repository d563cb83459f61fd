package bench

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
)

const (
	// A row is unsteady if its interval reaches this far from its median.
	unsteady = 0.05
	// A random op's mean is rough if it comes from fewer calls than this.
	enoughCalls = 30
	// Threads that had this share of a core each are not worth a warning.
	enoughCores = 0.85
	// namedRows is how many rows a warning names.
	namedRows = 3
)

// addWarnings says what should lower a reader's trust in the results, and what to try.
func (r *race) addWarnings(interrupted bool) {
	if interrupted {
		r.results.Warn(WarnInterrupted, "The race was interrupted. These figures come from the rounds that ran.")
	}
	warnOfSpread(r.results)
	r.warnOfSuspensions()
	r.warnOfCores()
	warnOfSharedWindows(r.results)
}

// warnOfSpread names the rows whose intervals are wide or missing.
func warnOfSpread(r *Results) {
	steady := 0
	var noisy, fewSlices, fewCalls, callCounts []string
	for _, row := range r.Results {
		switch {
		case row.NS == nil:
		case row.Random && calls(row) < enoughCalls:
			fewCalls = append(fewCalls, row.ID)
			callCounts = append(callCounts, fmt.Sprintf("%s (%d)", row.ID, calls(row)))
		case row.NS.Low == nil:
			fewSlices = append(fewSlices, row.ID)
		case row.Random:
		case max(*row.NS.High-row.NS.Median, row.NS.Median-*row.NS.Low) > unsteady*row.NS.Median:
			noisy = append(noisy, row.ID)
		default:
			steady++
		}
	}
	if all := len(noisy) + steady; 4*len(noisy) > all {
		text := fmt.Sprintf("The machine was noisy: %d of %d times are uncertain by over %.0f %%. "+
			"Ratios suffer less. Close other programs, or raise --time.", len(noisy), all, 100*unsteady)
		r.Warn(WarnNoisy, text, noisy...)
	}
	if len(fewCalls) > 0 {
		text := "Too few calls for a firm mean of an op whose cost is random: " + someOf(callCounts) + ". Raise --time."
		r.Warn(WarnFewCalls, text, fewCalls...)
	}
	if len(fewSlices) > 0 {
		text := fmt.Sprintf("An interval needs %d slices, and these rows have fewer: %s. Raise --rounds or --time.",
			minSlices, someOf(fewSlices))
		r.Warn(WarnFewSlices, text, fewSlices...)
	}
}

func warnOfSharedWindows(r *Results) {
	var rows []string
	for _, row := range r.Results {
		if slices.ContainsFunc(row.Windows, func(w Window) bool { return w.CPUShare != nil }) {
			rows = append(rows, row.ID)
		}
	}
	if len(rows) > 0 {
		r.Warn(WarnNoisy, "Other programs ran during the energy windows of "+someOf(rows)+". An op is charged only for the time "+
			"in which it had its core, but a meter also sees what ran on the others. Repeat on a quiet machine.", rows...)
	}
}

func (r *race) warnOfSuspensions() {
	var rows []string
	for _, t := range r.ready {
		if t.suspended && t.Error == "" {
			rows = append(rows, t.ID)
		}
	}
	if len(rows) > 0 {
		text := "The race stood still for a while, as when it is suspended. " +
			"The slices or windows with a pause in them were left out of " + someOf(rows) + "."
		r.results.Warn(WarnSuspended, text, rows...)
	}
}

// warnOfCores names the rows whose threads did not get a core each.
func (r *race) warnOfCores() {
	var rows, details []string
	for _, t := range r.ready {
		cores := t.cores()
		if cores == 0 { // It was not measured, but the machine sets a limit.
			cores = float64(min(r.results.Machine.Cores, runtime.GOMAXPROCS(0)))
		}
		enough := cores >= enoughCores*float64(t.Threads) && t.Threads <= r.results.Machine.Cores
		if t.NS != nil && !enough {
			rows = append(rows, t.ID)
			details = append(details, fmt.Sprintf("%s (%.1f)", t.ID, cores))
		}
	}
	if len(rows) > 0 {
		text := fmt.Sprintf("These rows had more threads than they got cores, so their times include waiting for one: %s. "+
			"The machine has %d cores, and GOMAXPROCS is %d. Other programs or a CPU quota can take more away.",
			someOf(details), r.results.Machine.Cores, runtime.GOMAXPROCS(0))
		r.results.Warn(WarnCores, text, rows...)
	}
}

func calls(row *Result) (n int) {
	for _, s := range row.Samples {
		n += s.Ops * row.Threads
	}
	return n
}

func someOf(names []string) string {
	if len(names) > namedRows {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:namedRows], ", "), len(names)-namedRows)
	}
	return strings.Join(names, ", ")
}
