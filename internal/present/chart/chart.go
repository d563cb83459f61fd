// Package chart draws the report's two kinds of chart, as SVG and as PDF. Names
// must be printable, as render.Plain leaves them.
//
// Series differ in shape as well as in colour, and the colours are Okabe and
// Ito's, so the charts work for colour-blind readers and in black and white.
package chart

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Sizes, in points.
const (
	width      vg.Length = 640
	margin     vg.Length = 8
	fontSize   vg.Length = 9.5
	lineHeight vg.Length = 15
	markRadius vg.Length = 3.6
	// maxLabel is how many characters of a name are shown.
	maxLabel = 56
)

var (
	textColour  = color.Gray{0x22}
	gridColour  = color.Gray{0xe0}
	unsafeShade = color.RGBA{0xfb, 0xe9, 0xde, 0xff}
)

func textStyle() text.Style {
	return text.Style{
		Color: textColour, Handler: plot.DefaultTextHandler, YAlign: text.YCenter,
		Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: fontSize},
	}
}

func shorten(label string) string {
	if runes := []rune(label); len(runes) > maxLabel {
		return string(runes[:maxLabel-3]) + "..."
	}
	return label
}

// A Chart is ready to be drawn.
type Chart struct {
	plot       *plot.Plot
	plotHeight vg.Length
	legend     []key
}

// A key is one entry of a legend.
type key struct {
	name  string
	glyph draw.GlyphStyle
}

// layOutLegend places the keys in lines, from the top left corner.
func (c *Chart) layOutLegend() (places []vg.Point, height vg.Length) {
	at := vg.Point{X: 2 * margin, Y: -margin - lineHeight/2}
	for _, k := range c.legend {
		size := 4*margin + textStyle().Width(shorten(k.name))
		if at.X+size > width {
			at = vg.Point{X: 2 * margin, Y: at.Y - lineHeight}
		}
		places = append(places, at)
		at.X += size
	}
	return places, -at.Y + lineHeight
}

func (c *Chart) height() vg.Length {
	_, legendHeight := c.layOutLegend()
	return legendHeight + c.plotHeight
}

func (c *Chart) draw(target vg.CanvasSizer) {
	canvas := draw.New(target)
	canvas.SetColor(color.White)
	canvas.Fill(canvas.Path())
	places, legendHeight := c.layOutLegend()
	for i, k := range c.legend {
		at := places[i].Add(vg.Point{Y: canvas.Max.Y})
		canvas.DrawGlyph(k.glyph, at)
		canvas.FillText(textStyle(), at.Add(vg.Point{X: 1.2 * margin}), shorten(k.name))
	}
	c.plot.Draw(draw.Crop(canvas, margin, -2*margin, margin, -legendHeight))
}

// legendIndex returns the place of a name in the legend, or -1.
func (c *Chart) legendIndex(name string) int {
	return slices.IndexFunc(c.legend, func(k key) bool { return k.name == name })
}
