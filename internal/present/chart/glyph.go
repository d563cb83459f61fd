package chart

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Okabe and Ito's colours, with grey for their black.
var (
	blue      = color.RGBA{0x00, 0x72, 0xb2, 0xff}
	orange    = color.RGBA{0xe6, 0x9f, 0x00, 0xff}
	green     = color.RGBA{0x00, 0x9e, 0x73, 0xff}
	pink      = color.RGBA{0xcc, 0x79, 0xa7, 0xff}
	skyBlue   = color.RGBA{0x56, 0xb4, 0xe9, 0xff}
	vermilion = color.RGBA{0xd5, 0x5e, 0x00, 0xff}
	grey      = color.Gray{0x44}
)

// A polygon is a regular shape. It is filled or, with spokes, drawn as a line from
// its centre to each corner. gonum's own outlines are too thin to see in print.
type polygon struct {
	corners int
	// first is the direction of one corner, in turns from the top.
	first  float64
	spokes bool
}

var (
	disc         = draw.CircleGlyph{}
	triangle     = polygon{corners: 3}
	square       = polygon{corners: 4, first: 0.125}
	diamond      = polygon{corners: 4}
	triangleDown = polygon{corners: 3, first: 0.5}
	plus         = polygon{corners: 4, spokes: true}
	cross        = polygon{corners: 4, first: 0.125, spokes: true}
)

func (s polygon) DrawGlyph(canvas *draw.Canvas, style draw.GlyphStyle, centre vg.Point) {
	var corners []vg.Point
	for i := range s.corners {
		sin, cos := math.Sincos(2 * math.Pi * (s.first + float64(i)/float64(s.corners)))
		corner := centre.Add(vg.Point{X: vg.Length(sin), Y: vg.Length(cos)}.Scale(1.15 * style.Radius))
		corners = append(corners, corner)
		if s.spokes {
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

// seriesGlyph returns the colour and shape of series i. With seven colours and six
// shapes, the first 42 series all differ.
func seriesGlyph(i int) draw.GlyphStyle {
	colours := []color.Color{blue, orange, green, pink, grey, skyBlue, vermilion}
	shapes := []draw.GlyphDrawer{disc, triangle, square, diamond, triangleDown, plus}
	return glyph(colours[i%len(colours)], shapes[i%len(shapes)])
}
