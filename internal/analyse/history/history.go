// Package history sorts the files of a report: races of one machine form a history,
// and those of different machines can be compared.
package history

import (
	"slices"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/analyse/compare"
)

// Threshold is the change that a history reports, as a share.
const Threshold = 0.1

// A Run is one file of results.
type Run struct {
	// Name tells it from the others of a report.
	Name string
	*bench.Results
}

// IsHandshake reports whether the run timed a link and a server, and not its own CPU.
func (r Run) IsHandshake() bool {
	return slices.ContainsFunc(r.Results.Results, func(row *bench.Result) bool { return row.Handshakes != nil })
}

// A History is the runs of one machine that have rows in common, the oldest first.
type History struct {
	Runs []Run
	// Changes[i] compares Runs[i] with the next. It is nil if those two share no row.
	Changes []*compare.Comparison
}

// Latest returns the newest run.
func (h History) Latest() Run { return h.Runs[len(h.Runs)-1] }

// Of groups the runs, in the order in which they are given. A run that continues no
// other is a history by itself.
func Of(runs []Run) []History {
	var all []History
	for _, run := range runs {
		i := slices.IndexFunc(all, func(h History) bool { return slices.ContainsFunc(h.Runs, run.repeats) })
		if i < 0 {
			i = len(all)
			all = append(all, History{})
		}
		all[i].Runs = append(all[i].Runs, run)
	}
	for i := range all {
		all[i].compareInOrder()
	}
	return all
}

func (h *History) compareInOrder() {
	slices.SortStableFunc(h.Runs, func(a, b Run) int { return a.Method.Started.Compare(b.Method.Started) })
	for i, later := range h.Runs[1:] {
		change, _ := compare.Runs(h.Runs[i].Results, later.Results, Threshold) // It fails only if they share no row.
		h.Changes = append(h.Changes, change)
	}
}

// repeats reports whether r timed some of the same work as other, on the same machine.
func (r Run) repeats(other Run) bool {
	if r.IsHandshake() || other.IsHandshake() || !SameMachine(r.Machine, other.Machine) || r.study() != other.study() {
		return false
	}
	_, err := compare.Runs(other.Results, r.Results, Threshold)
	return err == nil
}

func (r Run) study() string {
	if r.Study == nil {
		return ""
	}
	return r.Study.Name
}

// SameMachine leaves out the versions of Go and keyrace, since those are what a history follows.
func SameMachine(a, b bench.Machine) bool {
	return a.CPU == b.CPU && a.Cores == b.Cores && a.OS == b.OS && a.Arch == b.Arch
}
