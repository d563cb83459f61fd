package chart

import (
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/keyrace/keyrace/bench"
)

// Dots is a chart with a line for each name, so its labels never collide.
type Dots struct {
	Axis Axis
	Rows []Row
	// Baseline, if not zero, is marked with a vertical line.
	Baseline float64
}

// A Row is one line of [Dots].
type Row struct {
	Label string
	// Unsafe shades the line.
	Unsafe bool
	Marks  []Mark
}

// A Mark is one figure, with its interval if it has one.
type Mark struct {
	Series string
	bench.Estimate
}

// Chart lays the dots out. It returns nil if there is nothing to show.
func (d Dots) Chart() *Chart {
	c := &Chart{plot: newPlot()}
	var values []float64
	var labels []string
	var rows []Row
	for _, row := range d.Rows {
		row.Marks = slices.DeleteFunc(slices.Clone(row.Marks), func(m Mark) bool { return !plottable(m.Value) })
		for _, m := range row.Marks {
			values = append(values, m.Value)
			if hasInterval(m) {
				values = append(values, *m.Low, *m.High)
			}
			if c.legendIndex(m.Series) < 0 {
				c.legend = append(c.legend, key{m.Series, seriesGlyph(len(c.legend))})
			}
		}
		if len(row.Marks) > 0 {
			rows = append(rows, row)
			labels = append(labels, row.Label)
		}
	}
	if rows == nil {
		return nil
	}
	if d.Baseline != 0 {
		values = append(values, d.Baseline)
	}
	slices.Reverse(rows) // The first is at the top.
	slices.Reverse(labels)
	d.Axis.apply(&c.plot.X, values, 0.03)
	Axis{Steps: labels}.apply(&c.plot.Y, nil, 0)
	c.plot.Add(dotPlotter{c, rows, d.Baseline})
	c.plotHeight = lineHeight * vg.Length(len(rows)+3)
	return c
}

func hasInterval(m Mark) bool {
	return m.Low != nil && m.High != nil && plottable(*m.Low) && plottable(*m.High)
}

type dotPlotter struct {
	chart    *Chart
	rows     []Row
	baseline float64
}

func (d dotPlotter) Plot(canvas draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&canvas)
	for i, row := range d.rows {
		lineY := y(float64(i))
		if row.Unsafe {
			canvas.StrokeLine2(draw.LineStyle{Color: unsafeShade, Width: lineHeight - 3}, canvas.Min.X, lineY, canvas.Max.X, lineY)
		}
		for _, m := range slices.Backward(row.Marks) {
			glyph := d.chart.legend[d.chart.legendIndex(m.Series)].glyph
			if hasInterval(m) {
				canvas.StrokeLine2(draw.LineStyle{Color: glyph.Color, Width: 1.5}, x(*m.Low), lineY, x(*m.High), lineY)
			}
			canvas.DrawGlyph(glyph, vg.Point{X: x(m.Value), Y: lineY})
		}
	}
	if d.baseline != 0 {
		canvas.StrokeLine2(draw.LineStyle{Color: textColour, Width: 0.8}, x(d.baseline), canvas.Min.Y, x(d.baseline), canvas.Max.Y)
	}
}
