package chart

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"strings"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// PDF returns a page that is just the chart, with the letters that it uses embedded.
func (c *Chart) PDF() ([]byte, error) {
	face := font.DefaultCache.Lookup(textStyle().Font, fontSize)
	var trueType bytes.Buffer
	if _, err := face.Face.WriteSourceTo(nil, &trueType); err != nil {
		return nil, err
	}
	d := c.drawing()
	width, height := d.printedSize()
	page := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: width.Points(), Ht: height.Points()}})
	page.AddUTF8FontFromBytes(face.Name(), "", trueType.Bytes())
	page.AddPage()
	page.SetFont(face.Name(), "", fontSize.Points())
	page.SetLineCapStyle("butt")

	canvas := pdfCanvas{page, height}
	canvas.Push() // fpdf transforms only inside a saved state.
	d.draw(canvas)
	canvas.Pop()
	var out bytes.Buffer
	err := page.Output(&out)
	return out.Bytes(), err
}

// A pdfCanvas draws what charts have: lines, arcs, and text in one font. It stands
// in for gonum's vgpdf, which can write only the letters of Windows-1252.
type pdfCanvas struct {
	page   *fpdf.Fpdf
	height vg.Length
}

// fromTop returns a point as fpdf takes it.
func (c pdfCanvas) fromTop(p vg.Point) (x, y float64) { return p.X.Points(), (c.height - p.Y).Points() }

func (c pdfCanvas) SetLineWidth(w vg.Length) { c.page.SetLineWidth(w.Points()) }

func (c pdfCanvas) SetLineDash(dashes []vg.Length, offset vg.Length) {
	var pattern []float64
	for _, dash := range dashes {
		pattern = append(pattern, dash.Points())
	}
	c.page.SetDashPattern(pattern, offset.Points())
}

func (c pdfCanvas) SetColor(colour color.Color) {
	rgb := color.RGBAModel.Convert(colour).(color.RGBA)
	r, g, b := int(rgb.R), int(rgb.G), int(rgb.B)
	c.page.SetDrawColor(r, g, b)
	c.page.SetFillColor(r, g, b)
	c.page.SetTextColor(r, g, b)
}

func (c pdfCanvas) Push() { c.page.TransformBegin() }

func (c pdfCanvas) Pop() { c.page.TransformEnd() }

func (c pdfCanvas) Rotate(radians float64) {
	sin, cos := math.Sincos(radians)
	c.page.Transform(fpdf.TransformMatrix{A: cos, B: sin, C: -sin, D: cos})
}

func (c pdfCanvas) Translate(by vg.Point) {
	c.page.Transform(fpdf.TransformMatrix{A: 1, D: 1, E: by.X.Points(), F: by.Y.Points()})
}

func (c pdfCanvas) Scale(x, y float64) { c.page.Transform(fpdf.TransformMatrix{A: x, D: y}) }

func (c pdfCanvas) Stroke(path vg.Path) { c.drawPath(path, "D") }

func (c pdfCanvas) Fill(path vg.Path) { c.drawPath(path, "F") }

func (c pdfCanvas) drawPath(path vg.Path, style string) {
	const degrees = 180 / math.Pi
	for _, part := range path {
		x, y := c.fromTop(part.Pos)
		switch part.Type {
		case vg.MoveComp:
			c.page.MoveTo(x, y)
		case vg.LineComp:
			c.page.LineTo(x, y)
		case vg.ArcComp:
			radius := part.Radius.Points()
			c.page.ArcTo(x, y, radius, radius, 0, part.Start*degrees, (part.Start+part.Angle)*degrees)
		case vg.CloseComp:
			c.page.ClosePath()
		default:
			c.page.SetErrorf("a chart cannot have a curve")
		}
	}
	c.page.DrawPath(style)
}

// FillString writes a question mark for a letter that the font lacks.
func (c pdfCanvas) FillString(face font.Face, at vg.Point, text string) {
	x, y := c.fromTop(at)
	c.page.Text(x, y, strings.Map(func(r rune) rune {
		if glyph, err := face.Face.GlyphIndex(nil, r); err != nil || glyph == 0 {
			return '?'
		}
		return r
	}, text))
}

func (c pdfCanvas) DrawImage(vg.Rectangle, image.Image) {
	c.page.SetErrorf("a chart cannot have an image")
}
