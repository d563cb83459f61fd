package energy

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/student"
)

func seconds(w bench.Window) float64 { return w.End.Sub(w.Start).Seconds() }

// PerOp returns the joules of one op, from the row's windows that have a figure.
func PerOp(row *bench.Result) (bench.Estimate, bool) { return joulesPer(row, opsIfAlone) }

// opsIfAlone is how many ops would have filled the window, had the core been the op's throughout.
func opsIfAlone(w bench.Window) float64 {
	if share := w.CPUShare; share != nil && *share > 0 && *share <= 1 {
		return float64(w.Ops) / *share
	}
	return float64(w.Ops)
}

// Power returns the mean watts while the op ran, from the same windows.
func Power(row *bench.Result) (bench.Estimate, bool) { return joulesPer(row, seconds) }

// joulesPer divides the windows' joules by their amount of something. The 95 %
// interval is Student's over the windows, on a logarithmic scale.
func joulesPer(row *bench.Result, amount func(bench.Window) float64) (bench.Estimate, bool) {
	if row == nil {
		return bench.Estimate{}, false
	}
	var joules, total float64
	var logs []float64
	for _, w := range row.Windows {
		if w.Joules != nil && *w.Joules > 0 && amount(w) > 0 {
			joules += *w.Joules
			total += amount(w)
			logs = append(logs, math.Log(*w.Joules/amount(w)))
		}
	}
	n := float64(len(logs))
	if n < 2 {
		return bench.Estimate{Value: joules / total}, n > 0
	}
	standardError := stat.StdErr(stat.StdDev(logs, nil), n)
	return within(joules/total, student.HalfWidth(standardError, len(logs))), true
}

// within returns value with an interval that reaches so far in its logarithm, or
// with none if that is wider than any figure can be.
func within(value, reach float64) bench.Estimate {
	if high := value * math.Exp(reach); !math.IsInf(high, 0) {
		return bench.Estimate{Value: value, Low: new(value * math.Exp(-reach)), High: &high}
	}
	return bench.Estimate{Value: value}
}

// Ratio divides two figures from [PerOp] or [Power]. Their windows are not
// paired, so their errors add as independent ones.
func Ratio(a, b bench.Estimate) bench.Estimate {
	if a.High == nil || b.High == nil {
		return bench.Estimate{Value: a.Value / b.Value}
	}
	return within(a.Value/b.Value, math.Hypot(math.Log(*a.High/a.Value), math.Log(*b.High/b.Value)))
}

// Assume gives each timed row that has no energy an estimate: its time at so many
// watts, shared among its threads.
func Assume(results *bench.Results, watts float64) {
	perOp := func(ns *float64, threads int) *float64 {
		if ns == nil {
			return nil
		}
		return new(watts * *ns / 1e9 / float64(threads))
	}
	for _, row := range results.Results {
		if row.NS == nil || row.Energy != nil {
			continue
		}
		time := row.Time()
		row.Energy = &bench.Energy{
			Joules: *perOp(&time.Value, row.Threads), Low: perOp(time.Low, row.Threads), High: perOp(time.High, row.Threads),
			Watts: &watts, Source: fmt.Sprintf("the time at an assumed %g W", watts), Estimate: true,
		}
	}
}
