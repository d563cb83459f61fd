// Package thesis has what the studies curve-energy and nist-energy share. Both
// repeat one thesis, of which we have an extract with its method and its claims,
// but none of its figures.
package thesis

import (
	"slices"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/quantity"
	"github.com/keyrace/keyrace/internal/study"
	"github.com/keyrace/keyrace/internal/study/cell"
)

const (
	// Source says where the thesis was published.
	Source = "an extract of a 2018 thesis from the University of Waterloo, on the energy of curves and of NIST's round-1 submissions, " +
		"which has claims but no figures"
	// Machine says what its experiments ran on.
	Machine = "Intel Core i7-6700 (Skylake), gcc 5.4 in the Linux subsystem of Windows 10, Intel Power Gadget every 50 ms"

	// Windows runs each op for over 2 s, which is 40 of Power Gadget's samples.
	Windows = 2400 * time.Millisecond

	// MeterAdvice tells a user how to narrow the interval of a meter's figure.
	MeterAdvice = "raise --time"
)

// recordedEnergy is the [study.Metric] of joules per op, measured or estimated.
func recordedEnergy(row *bench.Result) (bench.Estimate, bool) {
	if row.Energy == nil {
		return bench.Estimate{}, false
	}
	return bench.Estimate{Value: row.Energy.Joules, Low: row.Energy.Low, High: row.Energy.High}, true
}

// EnergyCell returns the energy of the rows together. It is an estimate if that of
// any of them is.
func EnergyCell(rows study.Cost) bench.Cell {
	joules, known := rows.Sum(recordedEnergy)
	c := cell.Measured(joules, known, bench.UnitJoules)
	if c.Kind == bench.CellMissing {
		return c
	}
	if slices.ContainsFunc(rows, func(row *bench.Result) bool { return row.Energy.Estimate }) {
		c.Kind = bench.CellEstimate
	}
	return c
}

// IdleNote returns a sentence on the idle power, which the figures include, to
// follow a table's note. It is empty if idle power was not measured.
func IdleNote(r *bench.Results) string {
	for _, row := range r.Results {
		if row.Energy != nil && row.Energy.IdleWatts != nil {
			return " Idle power is " + quantity.Watts(*row.Energy.IdleWatts) + "."
		}
	}
	return ""
}

// IsMetered reports whether a meter or a power log gave any row its energy.
func IsMetered(r *bench.Results) bool {
	return slices.ContainsFunc(r.Results, func(row *bench.Result) bool { return row.Energy != nil && !row.Energy.Estimate })
}

// WithoutMeter returns the one sentence that says what a meter would add, or nothing if there was one.
func WithoutMeter(r *bench.Results, wouldAdd string) []string {
	if IsMetered(r) {
		return nil
	}
	return []string{"These are times. A meter, or a power log laid over the results with keyrace energy, would add " + wouldAdd + "."}
}
