package bench

import (
	"fmt"
	"strings"
)

const (
	// A row is unsteady if its interval reaches this far from its median.
	unsteady = 0.05
	// A random op's mean is rough if it comes from fewer calls than this.
	enoughCalls = 30
	// namedRows is how many rows a warning names.
	namedRows = 3
)

// addWarnings says what should lower a reader's trust in the results, and what to try.
func addWarnings(r *Results, interrupted bool) {
	if interrupted {
		r.Warn(WarnInterrupted, "The race was interrupted. These figures come from the rounds that ran.")
	}
	var steady, noisy int
	var few, rough []string
	crowded := false
	for _, row := range r.Results {
		crowded = crowded || row.Threads > r.Machine.Cores
		switch {
		case row.NS == nil:
		case row.Random && calls(row) < enoughCalls:
			rough = append(rough, fmt.Sprintf("%s (%d)", row.ID, calls(row)))
		case row.NS.Low == nil:
			few = append(few, row.ID)
		case row.Random:
		case max(*row.NS.High-row.NS.Median, row.NS.Median-*row.NS.Low) > unsteady*row.NS.Median:
			noisy++
		default:
			steady++
		}
	}
	if 4*noisy > noisy+steady {
		r.Warn(WarnNoisy, fmt.Sprintf("The machine was noisy: %d of %d times are uncertain by over %.0f %%. "+
			"Ratios suffer less. Close other programs, or raise --time.", noisy, noisy+steady, 100*unsteady))
	}
	if len(rough) > 0 {
		r.Warn(WarnFewCalls, "Too few calls for a firm mean of an op whose cost is random: "+someOf(rough)+". Raise --time.")
	}
	if len(few) > 0 {
		r.Warn(WarnFewSlices, fmt.Sprintf("An interval needs %d slices, and these rows have fewer: %s. "+
			"Raise --rounds or --time.", minSlices, someOf(few)))
	}
	if crowded {
		r.Warn(WarnCores, fmt.Sprintf("There are more threads than the %d cores, so each op's time includes waiting for one.", r.Machine.Cores))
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
