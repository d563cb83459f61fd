package study

import (
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/quantity"
	"github.com/keyrace/keyrace/internal/measure/energy"
	"github.com/keyrace/keyrace/internal/present/units"
)

// The two studies of energy repeat one thesis. The extract that we have gives its
// method and its claims, but none of its figures.
const (
	thesisSource = "a 2018 thesis on the energy of curves and of NIST's round-1 submissions, taken to be Tanushree Banerjee's " +
		"(University of Waterloo); we have only an extract, which has claims but no figures"
	thesisMachine = "Intel Core i7-6700 (Skylake), gcc 5.4 in the Linux subsystem of Windows 10, Intel Power Gadget every 50 ms"

	// thesisWindows runs each op for over 2 s, which is 40 of Power Gadget's samples.
	thesisWindows = 2400 * time.Millisecond

	needsMeter = "it needs a meter or a power log"
	// raiseWindows is what narrows the interval of a meter's figure.
	raiseWindows = "raise --time"
)

// A meterFigure is [energy.PerOp] or [energy.Power]. Neither takes an estimate for
// a measurement.
type meterFigure func(*bench.Result) (bench.Estimate, bool)

// over returns one row's figure divided by another's, if both were measured.
func (figure meterFigure) over(a, b *bench.Result) (bench.Estimate, bool) {
	dividend, okA := figure(a)
	divisor, okB := figure(b)
	return energy.Ratio(dividend, divisor), okA && okB
}

// cell words one row's figure divided by another's, for a table.
func (figure meterFigure) cell(a, b *bench.Result) string { return knownRatio(figure.over(a, b)) }

// judgeMeter is [judgeTimes] for a meter's figures.
func judgeMeter(claim bench.Claim, figure meterFigure, high, low *bench.Result) bench.Claim {
	claim.Rows = ids(high, low)
	if ratio, ok := figure.over(high, low); ok {
		return judge(claim, ratio, raiseWindows)
	}
	if high != nil && low != nil {
		claim.Reason = needsMeter
	}
	return claim
}

// joules returns the energy of the rows together, if all have one, and whether any
// of it is an estimate.
func (c cost) joules() (sum float64, estimate, ok bool) {
	for _, row := range c {
		if row == nil || row.Energy == nil {
			return 0, false, false
		}
		sum, estimate = sum+row.Energy.Joules, estimate || row.Energy.Estimate
	}
	return sum, estimate, len(c) > 0
}

// time returns the sum of the rows' times, if all have one. Unlike [cost.total]
// it needs no round in which all of them ran.
func (c cost) time() (ns float64, ok bool) {
	for _, row := range c {
		if row == nil {
			return 0, false
		}
		ns += row.Time().Value
	}
	return ns, len(c) > 0
}

// meterCells words the time, the mean power and the energy of the rows together.
func (c cost) meterCells() []string {
	cells := []string{units.Missing, units.Missing, units.Missing}
	if ns, ok := c.time(); ok {
		cells[0] = quantity.Time(ns)
	}
	if joules, estimate, ok := c.joules(); ok {
		cells[2] = quantity.Joules(joules)
		if estimate {
			cells[2] += " estimate"
		}
	}
	if len(c) == 1 && c[0] != nil {
		cells[0], cells[2] = units.Timing(c[0]), units.Energy(c[0])
		if watts, ok := energy.Power(c[0]); ok {
			cells[1] = units.Power(watts)
		}
	}
	return cells
}

// idleNote gives the idle power, which the figures include.
func idleNote(r *bench.Results) string {
	for _, row := range r.Results {
		if row.Energy != nil && row.Energy.IdleWatts != nil {
			return " Idle power is " + quantity.Watts(*row.Energy.IdleWatts) + "."
		}
	}
	return ""
}
