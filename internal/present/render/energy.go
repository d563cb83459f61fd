package render

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/perf/benchfmt"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/quantity"
	"github.com/keyrace/keyrace/internal/present/units"
)

func hasEnergy(row *bench.Result) bool { return row.Energy != nil }

// energyTable lists each row's energy. The table is empty if no energy was measured.
func energyTable(r *bench.Results) bench.Table {
	t := bench.Table{Title: "Energy", Header: []string{"scheme", "op", "impl", "per op", "power", "idle"}}
	if !slices.ContainsFunc(r.Results, hasEnergy) {
		return t
	}
	for _, row := range slices.Concat(rankings(r.Results)...) {
		if row.NS == nil {
			continue
		}
		power, idle := units.Missing, units.Missing
		if row.Energy != nil {
			power = units.Optional(row.Energy.Watts, quantity.Watts)
			idle = units.Optional(row.Energy.IdleWatts, quantity.Watts)
		}
		t.Rows = append(t.Rows, []string{withStatus(r, row.Scheme), task(row), row.Label(), units.Energy(row), power, idle})
	}
	return t
}

// energyLegend says where the figures of energy come from, if there are any.
func energyLegend(r *bench.Results) (text string) {
	for _, row := range r.Results {
		if row.Energy == nil {
			continue
		}
		sentence := " Energy is from " + row.Energy.Source + ", with idle power not subtracted."
		if row.Energy.Estimate {
			sentence = " An estimate is not measured: it is " + row.Energy.Source + "."
		}
		if !strings.Contains(text, sentence) {
			text += sentence
		}
	}
	return text
}

var energyColumns = []string{"joules", "low_joules", "high_joules", "watts", "idle_watts", "energy_source", "energy_estimate"}

func energyCells(e *bench.Energy) []string {
	if e == nil {
		return make([]string, len(energyColumns))
	}
	figures := mapped([]*float64{&e.Joules, e.Low, e.High, e.Watts, e.IdleWatts}, numberCell)
	return append(figures, textCell(e.Source), strconv.FormatBool(e.Estimate))
}

// energyLines has a line for each window, so that benchstat sees the spread. An
// estimate has a unit of its own, and is thus never compared with a measurement.
func energyLines(row *bench.Result) (lines []*benchfmt.Result) {
	if row.Energy != nil && row.Energy.Estimate {
		return []*benchfmt.Result{{Iters: 1, Values: []benchfmt.Value{{Value: row.Energy.Joules, Unit: "estimated-J/op"}}}}
	}
	for _, w := range row.Windows {
		if w.Joules != nil && w.Ops > 0 && w.End.After(w.Start) {
			lines = append(lines, &benchfmt.Result{Iters: int(min(w.Ops, math.MaxInt)), Values: []benchfmt.Value{
				{Value: *w.Joules / float64(w.Ops), Unit: "J/op"},
				{Value: *w.Joules / w.End.Sub(w.Start).Seconds(), Unit: "W"},
			}})
		}
	}
	return lines
}
