package chart

import (
	"bytes"
	"fmt"
	"html"
	"regexp"
	"strings"

	"gonum.org/v1/plot/vg/vgsvg"
)

// SVG returns an svg element, fit for a file or a page. Its text is escaped.
func (c *Chart) SVG() ([]byte, error) {
	d := c.drawing()
	canvas := vgsvg.New(d.printedSize())
	d.draw(canvas)
	var out bytes.Buffer
	if _, err := canvas.WriteTo(&out); err != nil {
		return nil, err
	}
	_, rest, _ := strings.Cut(out.String(), "<svg")
	return []byte("<svg" + fontAttributes + fixTextWidths(rest)), nil
}

// fontAttributes names the font of the layout, then those with the same widths.
var fontAttributes = fmt.Sprintf(
	` font-family="Liberation Sans,Arial,Helvetica,Arimo,sans-serif" font-size="%g" text-rendering="geometricPrecision"`, fontSize)

// textElement matches one of vgsvg's texts: its place, its colour and its content.
var textElement = regexp.MustCompile(`<text ([^>]*?)\s+style="[^"]*?(fill:[^";]*)?">([^<]*)</text>`)

// fixTextWidths gives each text the width that the layout left for it, so that
// labels stay apart in whatever font the reader has.
func fixTextWidths(svg string) string {
	return textElement.ReplaceAllStringFunc(svg, func(element string) string {
		parts := textElement.FindStringSubmatch(element)
		place, colour, content := parts[1], parts[2], parts[3]
		// SVG shows no space at either end, and one for several.
		shown := strings.Join(strings.Fields(html.UnescapeString(content)), " ")
		return fmt.Sprintf(`<text %s textLength="%.1f" lengthAdjust="spacingAndGlyphs" style="%s">%s</text>`,
			place, textStyle().Width(shown), colour, content)
	})
}
