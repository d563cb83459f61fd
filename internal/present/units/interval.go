package units

import (
	"fmt"
	"math"
	"strings"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/quantity"
)

// One "±" misleads about an interval that is wide, or whose sides differ much.
const (
	// An interval is wide if a side reaches further than this share of the figure.
	wideSide = 0.25
	// It is lopsided if one side is over twice the other, and longer by this share of the figure.
	lopsidedBy = 0.10
)

// Spread formats an interval, to follow its figure: "±3%", or where that would
// mislead its two ends, as in "(0.460–1.07)".
func Spread(e bench.Estimate) string { return spreadIn(e, 1) }

// spreadIn is [Spread] for a figure that is printed after division by unit.
func spreadIn(e bench.Estimate, unit float64) string {
	if e.Low == nil || e.High == nil || e.Value == 0 {
		return "±?"
	}
	below, above := e.Value-*e.Low, *e.High-e.Value
	size := math.Abs(e.Value)
	near, far := min(below, above), max(below, above)
	lopsided := far > 2*near && far-near > lopsidedBy*size
	if lopsided || far > wideSide*size {
		return fmt.Sprintf("(%s–%s)", intervalEnd(*e.Low/unit), intervalEnd(*e.High/unit))
	}
	return fmt.Sprintf("±%.0f%%", math.Ceil(100*far/size))
}

// intervalEnd formats one end of an interval. An end that comes from few values
// can be huge, and is then written with an exponent.
func intervalEnd(x float64) string {
	if math.Abs(x) >= 1e6 {
		return fmt.Sprintf("%.0e", x)
	}
	return quantity.Number(x)
}

// scaledWithSpread formats a figure and its interval in the one unit that fits the
// figure. The first of the names is that of unit.
func scaledWithSpread(e bench.Estimate, unit float64, names []string) string {
	factor, name := quantity.Fit(e.Value/unit, names)
	unit *= factor
	return strings.Join([]string{quantity.Number(e.Value / unit), name, spreadIn(e, unit)}, " ")
}

// Ratio formats a ratio with its spread.
func Ratio(e bench.Estimate) string { return quantity.Number(e.Value) + "x " + Spread(e) }

// TimeWithSpread formats nanoseconds with their spread.
func TimeWithSpread(e bench.Estimate) string { return scaledWithSpread(e, 1, quantity.TimeUnits) }

// JoulesWithSpread formats energy with its spread.
func JoulesWithSpread(e bench.Estimate) string {
	return scaledWithSpread(e, 1e-9, quantity.EnergyUnits)
}

// Power formats watts with their spread.
func Power(e bench.Estimate) string { return scaledWithSpread(e, 1e-3, quantity.PowerUnits) }

// Energy formats a row's energy per op with its spread, or marks it as an estimate.
func Energy(row *bench.Result) string {
	switch {
	case row == nil || row.Energy == nil:
		return Missing
	case row.Energy.Estimate:
		return quantity.Joules(row.Energy.Joules) + " estimate"
	}
	joules := bench.Estimate{Value: row.Energy.Joules, Low: row.Energy.Low, High: row.Energy.High}
	return JoulesWithSpread(joules)
}

// Timing formats a row's time with its spread. A tilde marks a random op's mean.
func Timing(row *bench.Result) string {
	switch {
	case row == nil:
		return Missing
	case row.NS == nil:
		return "failed"
	case row.Random:
		return "~" + TimeWithSpread(row.Time())
	}
	return TimeWithSpread(row.Time())
}

// BriefTiming is [Timing] for a narrow column. In place of the spread, a question
// mark follows a time whose interval is missing, or reaches past [BriefSpread].
func BriefTiming(row *bench.Result) string {
	if row == nil || row.NS == nil {
		return Timing(row)
	}
	time := row.Time()
	text := quantity.Time(time.Value)
	if row.Random {
		text = "~" + text
	}
	if time.Low == nil || time.High == nil || max(time.Value-*time.Low, *time.High-time.Value) > BriefSpread*time.Value {
		return text + "?"
	}
	return text
}

// BriefSpread is the share of a time by which [BriefTiming] lets it be uncertain.
const BriefSpread = 0.1
