package choose

import (
	"fmt"
	"slices"

	"github.com/keyrace/keyrace/bench"
)

// addWarnings passes on the results' warnings that bear on the advice.
func (a *Advice) addWarnings(r *bench.Results) {
	a.WarningDetails = []bench.Warning{}
	for _, warning := range r.WarningDetails {
		if warning.Kind == bench.WarnEnergy && a.Need.By != Energy {
			continue
		}
		affectsAdvice := func(row *bench.Result) bool { return a.uses(row) && warning.Concerns(row.ID) }
		if slices.ContainsFunc(r.Results, affectsAdvice) {
			a.WarningDetails = append(a.WarningDetails, warning)
		}
	}
	if other, ok := a.closeOption(); ok && r.Method.Clock != bench.CPUClock {
		a.WarningDetails = append(a.WarningDetails, bench.Warning{Kind: bench.WarnOther, Rows: []string{}, Text: fmt.Sprintf(
			"The results were timed by the wall clock, which counts other programs' time too, and computing decides between %s and %s. "+
				"If the machine was busy, measure again.", a.Ranking[0].Scheme, other.Scheme)})
	}
	a.Warnings = make([]string, len(a.WarningDetails))
	for i, warning := range a.WarningDetails {
		a.Warnings[i] = warning.Text
	}
}

// uses reports whether the row is a step of a scheme that the advice gives figures for.
func (a *Advice) uses(row *bench.Result) bool {
	ranked := slices.ContainsFunc(a.Ranking, func(o Option) bool { return o.Scheme == row.Scheme })
	offered := slices.ContainsFunc(a.Alternatives, func(other Alternative) bool { return other.Option.Scheme == row.Scheme })
	return (ranked || offered) && a.Need.includes(row)
}

// closeOption returns an option that would come first if its computing took no
// time. Only such an option can have lost by being timed on a busy machine.
func (a *Advice) closeOption() (Option, bool) {
	best := a.Ranking[0]
	for _, o := range a.Ranking[1:] {
		noComputing := o
		noComputing.TotalNS -= o.ComputeNS
		if o.Evidence == AssumedPower {
			noComputing.Joules = o.RadioJoules
		}
		if a.Need.compare(noComputing, best) < 0 {
			return o, true
		}
	}
	return Option{}, false
}
