package chart

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Okabe and Ito's colours.
var (
	blue   = color.RGBA{0x00, 0x72, 0xb2, 0xff}
	orange = color.RGBA{0xe6, 0x9f, 0x00, 0xff}
	green  = color.RGBA{0x00, 0x9e, 0x73, 0xff}
	pink   = color.RGBA{0xcc, 0x79, 0xa7, 0xff}
	sky    = color.RGBA{0x56, 0xb4, 0xe9, 0xff}
	alarm  = color.RGBA{0xd5, 0x5e, 0x00, 0xff}
	slate  = color.Gray{0x44}
)

// A star is a regular figure whose corners are either joined and filled, or each
// tied to the centre. gonum's own outlines are too thin to see in print.
type star struct {
	corners int
	// first is the direction of one corner, in turns from the top.
	first  float64
	spokes bool
}

var (
	disc     = draw.CircleGlyph{}
	triangle = star{corners: 3}
	square   = star{corners: 4, first: 0.125}
	diamond  = star{corners: 4}
	wedge    = star{corners: 3, first: 0.5}
	plus     = star{corners: 4, spokes: true}
	cross    = star{corners: 4, first: 0.125, spokes: true}
)

func (s star) DrawGlyph(canvas *draw.Canvas, style draw.GlyphStyle, centre vg.Point) {
	var corners []vg.Point
	for i := range s.corners {
		sin, cos := math.Sincos(2 * math.Pi * (s.first + float64(i)/float64(s.corners)))
		corner := centre.Add(vg.Point{X: vg.Length(sin), Y: vg.Length(cos)}.Scale(1.15 * style.Radius))
		if corners = append(corners, corner); s.spokes {
			canvas.StrokeLine2(draw.LineStyle{Color: style.Color, Width: 1.8}, centre.X, centre.Y, corner.X, corner.Y)
		}
	}
	if !s.spokes {
		canvas.FillPolygon(style.Color, corners)
	}
}

func glyph(c color.Color, shape draw.GlyphDrawer) draw.GlyphStyle {
	return draw.GlyphStyle{Color: c, Radius: markRadius, Shape: shape}
}

// seriesGlyph gives 42 series a look of their own.
func seriesGlyph(i int) draw.GlyphStyle {
	colours := []color.Color{blue, orange, green, pink, slate, sky, alarm}
	shapes := []draw.GlyphDrawer{disc, triangle, square, diamond, wedge, plus}
	return glyph(colours[i%len(colours)], shapes[i%len(shapes)])
}
