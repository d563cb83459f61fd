package chart

import (
	"math"
	"regexp"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
)

// An Axis is logarithmic, unless it has steps.
type Axis struct {
	Label string
	// Word words a tick.
	Word func(float64) string
	// Steps, if set, names the values 0, 1, 2 and so on.
	Steps []string
}

// maxTicks is how many labelled ticks fit along an axis.
const maxTicks = 10

// plottable reports whether a logarithmic axis can show x.
func plottable(x float64) bool { return x > 1e-30 && x < 1e30 }

func newPlot() *plot.Plot {
	p := plot.New()
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		for _, style := range []*text.Style{&axis.Label.TextStyle, &axis.Tick.Label} {
			style.Font, style.Color = textStyle().Font, ink
		}
		axis.Color, axis.Tick.Length, axis.Padding, axis.Label.Padding = rule, 0, margin/2, margin/2
	}
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = rule, rule
	p.Add(grid)
	return p
}

// apply sets an axis to span the values, with room to spare at each end.
func (a Axis) apply(axis *plot.Axis, values []float64, room float64) {
	axis.Label.Text = a.Label
	var ticks plot.ConstantTicks
	if a.Steps != nil {
		axis.Min, axis.Max = -0.5, float64(len(a.Steps))-0.5
		for i, name := range a.Steps {
			ticks = append(ticks, plot.Tick{Value: float64(i), Label: shorten(name) + " "})
		}
		axis.Tick.Marker = ticks
		return
	}
	low, high := slices.Min(values), slices.Max(values)
	spare := max(math.Pow(high/low, room), math.Sqrt(3*low/high))
	axis.Min, axis.Max, axis.Scale = low/spare, high*spare, plot.LogScale{}
	for _, value := range roundValues(axis.Min, axis.Max) {
		ticks = append(ticks, plot.Tick{Value: value, Label: trailingZeros.ReplaceAllString(a.Word(value), "$1$2")})
	}
	axis.Tick.Marker = ticks
}

var trailingZeros = regexp.MustCompile(`(?:(\.\d*[1-9])|\.)0+(\D|$)`)

// roundValues returns the finest series of round values in a range that fits.
func roundValues(low, high float64) (values []float64) {
	for _, factors := range [][]float64{{1, 1.5, 2, 3, 5, 7}, {1, 2, 5}, {1, 3}, {1}} {
		values = nil
		for power := int(math.Floor(math.Log10(low))); math.Pow10(power) <= high; power++ {
			for _, factor := range factors {
				if value := factor * math.Pow10(power); value >= low && value <= high {
					values = append(values, value)
				}
			}
		}
		if len(values) <= maxTicks {
			return values
		}
	}
	var sparse []float64
	for group := range slices.Chunk(values, 1+len(values)/maxTicks) {
		sparse = append(sparse, group[0])
	}
	return sparse
}
