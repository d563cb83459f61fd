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

// Scatter is a chart of named points. A name that has no room is left out, so
// that none collide; earlier points have the first choice.
type Scatter struct {
	X, Y   Axis
	Points []Point
	// RingKey says in the legend what a ring means.
	RingKey string
}

// A Point is one scheme. Its status decides its shape and colour.
type Point struct {
	Label  string
	Status bench.Status
	X, Y   float64
	Ringed bool
}

var (
	statusGlyphs = map[bench.Status]draw.GlyphStyle{
		bench.StatusStandard:   glyph(blue, disc),
		bench.StatusCandidate:  glyph(green, square),
		bench.StatusClassical:  glyph(grey, diamond),
		bench.StatusSuperseded: glyph(orange, triangle),
		bench.StatusWeak:       glyph(vermilion, plus),
		bench.StatusBroken:     glyph(vermilion, cross),
	}
	unknownGlyph = glyph(pink, triangleDown)
	ring         = draw.GlyphStyle{Color: textColour, Radius: 1.8 * markRadius, Shape: draw.RingGlyph{}}
)

func (p Point) key() key {
	if glyph, ok := statusGlyphs[p.Status]; ok {
		return key{string(p.Status), glyph}
	}
	return key{"status unknown", unknownGlyph}
}

// Chart lays the points out. It returns nil if there are fewer than three, which a sentence tells better.
func (s Scatter) Chart() *Chart {
	points := slices.DeleteFunc(slices.Clone(s.Points), func(p Point) bool {
		return !plottable(p.X) || (s.Y.Steps == nil && !plottable(p.Y))
	})
	if len(points) < 3 {
		return nil
	}
	c := new(Chart)
	var xs, ys []float64
	for _, p := range points {
		xs = append(xs, p.X)
		ys = append(ys, p.Y)
		if c.legendIndex(p.key().name) < 0 {
			c.legend = append(c.legend, p.key())
		}
	}
	if slices.ContainsFunc(points, func(p Point) bool { return p.Ringed }) {
		c.legend = append(c.legend, key{s.RingKey, ring})
	}
	c.layOut = func(width vg.Length) (*plot.Plot, vg.Length) {
		height := min(260+4*vg.Length(len(points)), 680)
		p := newPlot()
		s.X.apply(&p.X, width-yAxisWidth, xs, 0.1)
		s.Y.apply(&p.Y, height, ys, 0.06)
		p.Add(pointPlotter(points))
		return p, height
	}
	return c
}

// yAxisWidth is about what a vertical axis takes, with its ticks and its label.
const yAxisWidth = 8 * margin

type pointPlotter []Point

func (points pointPlotter) Plot(canvas draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&canvas)
	labels := labeller{area: canvas.Rectangle}
	for _, point := range points {
		at := vg.Point{X: x(point.X), Y: y(point.Y)}
		labels.taken = append(labels.taken, around(at, 2*ring.Radius, 2*ring.Radius))
		canvas.DrawGlyph(point.key().glyph, at)
		if point.Ringed {
			canvas.DrawGlyph(ring, at)
		}
	}
	for _, point := range points {
		at := vg.Point{X: x(point.X), Y: y(point.Y)}
		name := shorten(point.Label)
		style := textStyle()
		box, nearest, ok := labels.place(at, style.Width(name)+margin/2)
		if !ok {
			continue
		}
		if point.key().glyph.Color == vermilion {
			style.Color = vermilion
		}
		// A line joins a point to a label that is further off than the first circle.
		if gap := nearest.Sub(at); gap.Dot(gap) > 2*nearGap*nearGap {
			canvas.StrokeLine2(draw.LineStyle{Color: color.Gray{0xaa}, Width: 0.4}, at.X, at.Y, nearest.X, nearest.Y)
		}
		canvas.FillText(style, vg.Point{X: box.Min.X + margin/4, Y: (box.Min.Y + box.Max.Y) / 2}, name)
	}
}

// nearGap is the distance from a point to a label that needs no line to it.
const nearGap = 2 * markRadius

// A labeller finds free room near points.
type labeller struct {
	area  vg.Rectangle
	taken []vg.Rectangle
}

func around(centre vg.Point, width, height vg.Length) vg.Rectangle {
	half := vg.Point{X: width / 2, Y: height / 2}
	return vg.Rectangle{Min: centre.Sub(half), Max: centre.Add(half)}
}

// directions are where a label is tried, in eighths of a turn: right, left, above,
// below, and then the diagonals.
var directions = []float64{0, 4, 2, 6, 1, 7, 3, 5}

// place finds free room for a label, on ever wider circles around at. It returns
// the label's box, and the point of the box that is nearest to at.
func (l *labeller) place(at vg.Point, width vg.Length) (box vg.Rectangle, nearest vg.Point, ok bool) {
	const height = 1.25 * fontSize
	for gap := nearGap; gap < 9*nearGap; gap += nearGap {
		for _, eighth := range directions {
			sin, cos := math.Sincos(eighth * math.Pi / 4)
			toward := vg.Point{X: vg.Length(math.Round(cos)), Y: vg.Length(math.Round(sin))}
			nearest = at.Add(toward.Scale(gap))
			box = around(nearest.Add(vg.Point{X: toward.X * width / 2, Y: toward.Y * height / 2}), width, height)
			// A label that ended beside another point could be taken for that one's.
			// So each end needs a gap, except an end that faces the label's own point.
			padded := box
			if toward.X <= 0 {
				padded.Min.X -= nearGap
			}
			if toward.X >= 0 {
				padded.Max.X += nearGap
			}
			if l.free(padded) {
				l.taken = append(l.taken, box)
				return box, nearest, true
			}
		}
	}
	return box, nearest, false
}

func (l *labeller) free(box vg.Rectangle) bool {
	return contains(l.area, box) && !slices.ContainsFunc(l.taken, func(other vg.Rectangle) bool { return overlap(box, other) })
}

func contains(outer, inner vg.Rectangle) bool {
	return inner.Min.X >= outer.Min.X && inner.Max.X <= outer.Max.X && inner.Min.Y >= outer.Min.Y && inner.Max.Y <= outer.Max.Y
}

func overlap(a, b vg.Rectangle) bool {
	return a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
}
