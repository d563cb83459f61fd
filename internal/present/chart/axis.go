package chart

import (
	"math"
	"regexp"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// An Axis is logarithmic, unless it has steps.
type Axis struct {
	Label string
	// Format returns the label of a tick.
	Format func(float64) string
	// Steps, if set, names the values 0, 1, 2 and so on.
	Steps []string
}

// tickRoom is the length of axis that a labelled tick needs.
const tickRoom vg.Length = 46

// plottable reports whether a logarithmic axis can show x.
func plottable(x float64) bool { return x > 1e-30 && x < 1e30 }

func newPlot() *plot.Plot {
	p := plot.New()
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		for _, style := range []*text.Style{&axis.Label.TextStyle, &axis.Tick.Label} {
			style.Font = textStyle().Font
			style.Color = textColour
		}
		axis.Color = gridColour
		axis.Tick.Length = 0
		axis.Padding = margin / 2
		axis.Label.Padding = margin / 2
	}
	grid := plotter.NewGrid()
	grid.Vertical.Color = gridColour
	grid.Horizontal.Color = gridColour
	p.Add(grid)
	return p
}

// apply sets an axis of about the given length to span the values, and the share
// room of their range more at each end.
func (a Axis) apply(axis *plot.Axis, length vg.Length, values []float64, room float64) {
	axis.Label.Text = fit(a.Label, max(length, 4*tickRoom))
	var ticks plot.ConstantTicks
	if a.Steps != nil {
		axis.Min = -0.5
		axis.Max = float64(len(a.Steps)) - 0.5
		for i, name := range a.Steps {
			ticks = append(ticks, plot.Tick{Value: float64(i), Label: shorten(name) + " "})
		}
		axis.Tick.Marker = ticks
		return
	}
	low, high := slices.Min(values), slices.Max(values)
	// The axis spans a factor of at least 1.5, so that small differences do not look large.
	spare := max(math.Pow(high/low, room), math.Sqrt(1.5*low/high))
	axis.Min = low / spare
	axis.Max = high * spare
	axis.Scale = plot.LogScale{}
	for _, value := range roundValues(axis.Min, axis.Max, max(2, int(length/tickRoom))) {
		label := trailingZeros.ReplaceAllString(a.Format(value), "$1$2")
		ticks = append(ticks, plot.Tick{Value: value, Label: label})
	}
	axis.Tick.Marker = ticks
}

// tickAt moves an axis's ticks to the values, if there is room for a tick at each.
func (a Axis) tickAt(axis *plot.Axis, length vg.Length, values []float64) {
	const leastRoom = 0.7 * tickRoom
	values = slices.Compact(slices.Sorted(slices.Values(values)))
	if !areApart(values, math.Pow(axis.Max/axis.Min, float64(leastRoom/length))) {
		return
	}
	var ticks plot.ConstantTicks
	for _, value := range values {
		ticks = append(ticks, plot.Tick{Value: value, Label: a.Format(value)})
	}
	axis.Tick.Marker = ticks
}

// trailingZeros matches the zeros that end the decimals in "1.50 µs" or "2.00x". Its
// groups are the decimals before them, if any, and the character after them.
var trailingZeros = regexp.MustCompile(`(?:(\.\d*[1-9])|\.)0+(\D|$)`)

// tickFactors are the ticks within a power of ten, from the most to the fewest.
var tickFactors = [][]float64{
	{1, 1.1, 1.2, 1.3, 1.4, 1.6, 1.8, 2, 2.2, 2.5, 3, 3.5, 4, 4.5, 5, 6, 7, 8, 9},
	{1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8},
	{1, 1.5, 2, 3, 5, 7}, {1, 2, 5}, {1, 3}, {1},
}

// roundValues returns round values from low to high, as many as fit in maxTicks equal parts of the axis.
func roundValues(low, high float64, maxTicks int) (values []float64) {
	leastRatio := math.Pow(high/low, 0.8/float64(maxTicks))
	for _, factors := range tickFactors {
		values = nil
		for power := int(math.Floor(math.Log10(low))); math.Pow10(power) <= high; power++ {
			for _, factor := range factors {
				if value := factor * math.Pow10(power); value >= low && value <= high {
					values = append(values, value)
				}
			}
		}
		if len(values) <= maxTicks && areApart(values, leastRatio) {
			return values
		}
	}
	// Even the powers of ten are too many, so some are skipped.
	var sparse []float64
	for group := range slices.Chunk(values, 1+len(values)/maxTicks) {
		sparse = append(sparse, group[0])
	}
	return sparse
}

// areApart reports whether each value is at least ratio times the one before.
func areApart(values []float64, ratio float64) bool {
	for i := 1; i < len(values); i++ {
		if values[i] < ratio*values[i-1] {
			return false
		}
	}
	return true
}
