// Package chart draws the report's charts at any width, as SVG and as PDF. Names
// must be printable, as render.Plain leaves them.
//
// Series differ in shape as well as in colour, and the colours are Okabe and
// Ito's, so the charts work for colour-blind readers and in black and white.
package chart

import (
	"cmp"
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
	defaultWidth vg.Length = 640
	margin       vg.Length = 8
	fontSize     vg.Length = 9.5
	lineHeight   vg.Length = 15
	markRadius   vg.Length = 3.6
	// maxLabel is how many characters of a name are shown.
	maxLabel = 56

	// A chart under narrowWidth is drawn smaller, so that its text has narrowFontSize.
	narrowWidth    vg.Length = 400
	narrowFontSize vg.Length = 8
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

// fit shortens a label until it is no wider than room.
func fit(label string, room vg.Length) string {
	label = shorten(label)
	runes := []rune(label)
	for len(runes) > 0 && textStyle().Width(label) > room {
		runes = runes[:len(runes)-1]
		label = string(runes) + "..."
	}
	return label
}

// A Chart is ready to be drawn.
type Chart struct {
	legend []key
	// layOut returns the part below the legend, and its height, for a width.
	layOut func(width vg.Length) (*plot.Plot, vg.Length)
	// printedWidth is zero for the default.
	printedWidth vg.Length
}

// AtWidth returns the chart laid out for another width, at which its text stays legible.
func (c *Chart) AtWidth(width Width) *Chart {
	return &Chart{legend: c.legend, layOut: c.layOut, printedWidth: vg.Length(width)}
}

// A key is one entry of a legend.
type key struct {
	name  string
	glyph draw.GlyphStyle
}

// A drawing is a chart that is laid out. Its lengths are multiplied by scale when it is drawn.
type drawing struct {
	scale, width, height vg.Length
	plot                 *plot.Plot
	legend               []key
	// keyPlaces are from the top left corner.
	keyPlaces    []vg.Point
	legendHeight vg.Length
}

func (c *Chart) drawing() *drawing {
	d := &drawing{scale: 1, width: cmp.Or(c.printedWidth, defaultWidth)}
	if d.width < narrowWidth {
		d.scale = narrowFontSize / fontSize
		d.width /= d.scale
	}
	d.layOutLegend(c.legend)
	d.plot, d.height = c.layOut(d.width)
	d.height += d.legendHeight
	return d
}

// layOutLegend places the keys in lines. A key with no name is left out.
func (d *drawing) layOutLegend(legend []key) {
	d.legendHeight = margin
	at := vg.Point{X: 2 * margin, Y: -margin - lineHeight/2}
	for _, k := range legend {
		if k.name == "" {
			continue
		}
		k.name = fit(k.name, d.width-5*margin)
		size := 3*margin + textStyle().Width(k.name)
		if at.X+size > d.width && len(d.legend) > 0 {
			at = vg.Point{X: 2 * margin, Y: at.Y - lineHeight}
		}
		d.legend = append(d.legend, k)
		d.keyPlaces = append(d.keyPlaces, at)
		d.legendHeight = lineHeight - at.Y
		at.X += size
	}
}

func (d *drawing) printedSize() (width, height vg.Length) {
	return d.scale * d.width, d.scale * d.height
}

func (d *drawing) draw(target vg.Canvas) {
	if d.scale != 1 {
		target.Scale(float64(d.scale), float64(d.scale))
	}
	canvas := draw.NewCanvas(target, d.width, d.height)
	canvas.SetColor(color.White)
	canvas.Fill(canvas.Path())
	for i, k := range d.legend {
		at := d.keyPlaces[i].Add(vg.Point{Y: canvas.Max.Y})
		canvas.DrawGlyph(k.glyph, at)
		canvas.FillText(textStyle(), at.Add(vg.Point{X: margin}), k.name)
	}
	d.plot.Draw(draw.Crop(canvas, margin/2, -margin, margin/2, -d.legendHeight))
}

// legendIndex returns the place of a name in the legend, or -1.
func (c *Chart) legendIndex(name string) int {
	return slices.IndexFunc(c.legend, func(k key) bool { return k.name == name })
}
