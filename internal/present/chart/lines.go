package chart

import (
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/keyrace/keyrace/bench"
)

// Lines is a chart of series against a size.
type Lines struct {
	X, Y  Axis
	Lines []Line
	// DashedKey says in the legend what a dashed line means.
	DashedKey string
}

// A Line is one series. Lines of one name share a colour.
type Line struct {
	Series string
	// Dashed draws the line dashed, and without marks.
	Dashed bool
	Points []LinePoint
}

// A LinePoint is one figure, with its interval if it has one.
type LinePoint struct {
	X float64
	Y bench.Estimate
}

// Chart lays the lines out, with a tick at each X. It returns nil if no line has two points.
func (l Lines) Chart() *Chart {
	c := new(Chart)
	var lines []Line
	var xs, ys []float64
	for _, line := range l.Lines {
		line.Points = slices.DeleteFunc(slices.Clone(line.Points), func(p LinePoint) bool { return !plottable(p.X) || !plottable(p.Y.Value) })
		if len(line.Points) < 2 {
			continue
		}
		lines = append(lines, line)
		if c.legendIndex(line.Series) < 0 {
			c.legend = append(c.legend, key{line.Series, seriesGlyph(len(c.legend))})
		}
		for _, p := range line.Points {
			xs = append(xs, p.X)
			ys = append(ys, p.Y.Value)
			if hasInterval(Mark{Estimate: p.Y}) {
				ys = append(ys, *p.Y.Low, *p.Y.High)
			}
		}
	}
	if lines == nil {
		return nil
	}
	if slices.ContainsFunc(lines, func(line Line) bool { return line.Dashed }) {
		c.legend = append(c.legend, key{l.DashedKey, glyph(grey, dashes{})})
	}
	c.layOut = func(width vg.Length) (*plot.Plot, vg.Length) {
		height := min(0.8*width, 300)
		p := newPlot()
		l.X.apply(&p.X, width-yAxisWidth, xs, 0.03)
		l.X.tickAt(&p.X, width-yAxisWidth, xs)
		l.Y.apply(&p.Y, 1.5*height, ys, 0.04)
		p.Add(linePlotter{c, lines})
		return p, height
	}
	return c
}

type linePlotter struct {
	chart *Chart
	lines []Line
}

func (l linePlotter) Plot(canvas draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&canvas)
	for _, line := range slices.Backward(l.lines) {
		glyph := l.chart.legend[l.chart.legendIndex(line.Series)].glyph
		style := draw.LineStyle{Color: glyph.Color, Width: 1.2}
		var path []vg.Point
		for _, point := range line.Points {
			at := vg.Point{X: x(point.X), Y: y(point.Y.Value)}
			path = append(path, at)
			if line.Dashed {
				continue
			}
			if hasInterval(Mark{Estimate: point.Y}) {
				canvas.StrokeLine2(style, at.X, y(*point.Y.Low), at.X, y(*point.Y.High))
			}
			canvas.DrawGlyph(glyph, at)
		}
		if line.Dashed {
			style.Dashes = dashPattern
		}
		canvas.StrokeLines(style, path)
	}
}

// dashes is the legend's glyph for a dashed line.
type dashes struct{}

func (dashes) DrawGlyph(canvas *draw.Canvas, style draw.GlyphStyle, centre vg.Point) {
	line := draw.LineStyle{Color: style.Color, Width: 1.2, Dashes: dashPattern}
	canvas.StrokeLine2(line, centre.X-1.5*style.Radius, centre.Y, centre.X+1.5*style.Radius, centre.Y)
}

var dashPattern = []vg.Length{4, 3}
