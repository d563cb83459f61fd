package chart

import (
	"image/color"
	"math"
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
	// Series, if set, orders the legend, and with it the colours.
	Series []string
	// Baseline, if not zero, is marked with a vertical line.
	Baseline float64
	// Joined draws a line from each mark to that of its series in the next row.
	Joined bool
	// Bars draws each row's first mark as a bar.
	Bars bool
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

// Chart lays the dots out. It returns nil unless there are two marks to compare,
// or a mark and a baseline.
func (d Dots) Chart() *Chart {
	c := new(Chart)
	var values []float64
	var rows []Row
	marks := 0
	for _, row := range d.Rows {
		row.Marks = slices.DeleteFunc(slices.Clone(row.Marks), func(m Mark) bool { return !plottable(m.Value) })
		for _, m := range row.Marks {
			marks++
			values = append(values, m.Value)
			if hasInterval(m) {
				values = append(values, *m.Low, *m.High)
			}
			if c.legendIndex(m.Series) < 0 {
				c.legend = append(c.legend, key{name: m.Series})
			}
		}
		if len(row.Marks) > 0 {
			rows = append(rows, row)
		}
	}
	if d.Baseline != 0 {
		marks++
		values = append(values, d.Baseline)
	}
	if marks < 2 {
		return nil
	}
	slices.SortStableFunc(c.legend, func(a, b key) int { return slices.Index(d.Series, a.name) - slices.Index(d.Series, b.name) })
	for i := range c.legend {
		c.legend[i].glyph = seriesGlyph(i)
	}
	if d.Bars {
		values = append(values, slices.Min(values)/2) // The shortest bar needs a length.
		for _, row := range rows {
			c.legend[c.legendIndex(row.Marks[0].Series)].glyph.Shape = square
		}
	}
	slices.Reverse(rows) // The first is at the top.
	d.Rows = rows
	c.layOut = func(width vg.Length) (*plot.Plot, vg.Length) { return d.layOut(c, values, width) }
	return c
}

// layOut puts the labels left of the marks or, if they would take most of the width, above them.
func (d Dots) layOut(c *Chart, values []float64, width vg.Length) (*plot.Plot, vg.Length) {
	var labels []string
	var labelWidth vg.Length
	for _, row := range d.Rows {
		labels = append(labels, row.Label)
		labelWidth = max(labelWidth, textStyle().Width(shorten(row.Label)))
	}
	plotter := dotPlotter{Dots: d, chart: c, labelsAbove: labelWidth > 0.52*width}
	rowHeight := lineHeight
	if plotter.labelsAbove {
		clear(labels)
		labelWidth = 0
	}
	if plotter.labelsAbove || d.Joined {
		rowHeight = 2 * lineHeight
	}
	p := newPlot()
	d.Axis.apply(&p.X, width-labelWidth-4*margin, values, 0.04)
	Axis{Steps: labels}.apply(&p.Y, 0, nil, 0)
	if plotter.labelsAbove {
		p.Y.Max += 0.3 // The first label needs room.
	}
	p.Add(plotter)
	return p, rowHeight*vg.Length(len(d.Rows)) + 3*lineHeight
}

func hasInterval(m Mark) bool {
	return m.Low != nil && m.High != nil && plottable(*m.Low) && plottable(*m.High)
}

type dotPlotter struct {
	Dots
	chart       *Chart
	labelsAbove bool
}

func (d dotPlotter) glyphOf(m Mark) draw.GlyphStyle {
	return d.chart.legend[d.chart.legendIndex(m.Series)].glyph
}

func (d dotPlotter) Plot(canvas draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&canvas)
	for i, row := range d.Rows {
		if row.Unsafe {
			lineY := y(float64(i))
			canvas.StrokeLine2(draw.LineStyle{Color: unsafeShade, Width: lineHeight - 3}, canvas.Min.X, lineY, canvas.Max.X, lineY)
		}
	}
	if d.Baseline != 0 {
		canvas.StrokeLine2(draw.LineStyle{Color: textColour, Width: 0.8}, x(d.Baseline), canvas.Min.Y, x(d.Baseline), canvas.Max.Y)
	}
	previous := map[string]vg.Point{}
	for i, row := range d.Rows {
		lineY := y(float64(i))
		marks := row.Marks
		if d.Bars {
			d.drawBar(canvas, marks[0], x, lineY)
			marks = marks[1:]
		}
		for j, m := range slices.Backward(marks) {
			glyph, at := d.glyphOf(m), vg.Point{X: x(m.Value), Y: lineY}
			hides := func(other Mark) bool { return math.Abs(float64(x(other.Value)-at.X)) < float64(markRadius/2) }
			if !d.Joined && slices.ContainsFunc(marks[:j], hides) {
				at.Y -= markRadius
			}
			if from, ok := previous[m.Series]; ok && d.Joined {
				canvas.StrokeLine2(draw.LineStyle{Color: glyph.Color, Width: 0.8}, from.X, from.Y, at.X, at.Y)
			}
			previous[m.Series] = at
			if hasInterval(m) {
				canvas.StrokeLine2(draw.LineStyle{Color: glyph.Color, Width: 1.5}, x(*m.Low), lineY, x(*m.High), lineY)
			}
			canvas.DrawGlyph(glyph, at)
		}
	}
	if d.labelsAbove {
		for i, row := range d.Rows {
			drawLabel(canvas, row.Label, y(float64(i))+0.7*lineHeight)
		}
	}
}

// drawBar draws a bar from the left edge, with its interval in black.
func (d dotPlotter) drawBar(canvas draw.Canvas, m Mark, x func(float64) vg.Length, y vg.Length) {
	canvas.StrokeLine2(draw.LineStyle{Color: d.glyphOf(m).Color, Width: 2.2 * markRadius}, canvas.Min.X, y, x(m.Value), y)
	if hasInterval(m) {
		canvas.StrokeLine2(draw.LineStyle{Color: color.Black, Width: 1}, x(*m.Low), y, x(*m.High), y)
	}
}

// drawLabel writes a label at the left edge, over any lines that cross its place.
func drawLabel(canvas draw.Canvas, label string, y vg.Length) {
	label = fit(label, canvas.Size().X)
	end := canvas.Min.X + textStyle().Width(label)
	canvas.StrokeLine2(draw.LineStyle{Color: color.White, Width: fontSize + 1}, canvas.Min.X, y, end+1, y)
	canvas.FillText(textStyle(), vg.Point{X: canvas.Min.X, Y: y}, label)
}
