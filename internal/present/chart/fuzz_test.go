package chart_test

import (
	"bytes"
	"encoding/xml"
	"math"
	"regexp"
	"testing"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/quantity"
	"github.com/keyrace/keyrace/internal/present/chart"
	"github.com/keyrace/keyrace/internal/present/render"
	"github.com/keyrace/keyrace/internal/testenv"
)

var notANumber = regexp.MustCompile(`<[^>]*(NaN|Inf)[^>]*>`)

// FuzzCharts checks that any name and figures give a PDF, or well-formed SVG with
// every mark at a finite place.
func FuzzCharts(f *testing.F) {
	f.Add("</text>\x1b\xff\n)\\ $x$\ufffe", 1500.0, 900.0, 2e9, false)
	f.Add("名", 1e-29, 1e29, -1.0, true)
	f.Add("", 1.0, math.NaN(), math.Inf(1), false)
	testenv.Fuzz(f, func(t *testing.T, name string, x, y, z float64, pdf bool) {
		name = render.Plain(name)
		axis := chart.Axis{Format: quantity.Time}
		marks := []chart.Mark{{Series: name, Estimate: bench.Estimate{Value: x, Low: &y, High: &z}}, {Estimate: bench.Estimate{Value: y}}}
		points := []chart.Point{{Label: name, X: x, Y: y, Ringed: true}, {Label: name, Status: bench.Status(name), X: y, Y: z}, {X: 1, Y: 1}}
		for _, c := range []*chart.Chart{
			chart.Dots{Axis: axis, Baseline: 1, Rows: []chart.Row{{Label: name, Unsafe: true, Marks: marks}}}.Chart(),
			chart.Scatter{X: axis, Y: axis, Points: points, RingKey: name}.Chart(),
		} {
			if c != nil && len(name)%2 == 1 {
				c = c.AtWidth(chart.PhoneWidth)
			}
			switch {
			case c == nil:
			case pdf:
				if page, err := c.PDF(); err != nil || !bytes.HasPrefix(page, []byte("%PDF")) {
					t.Errorf("that is no PDF: %v", err)
				}
			default:
				svg := testenv.Must(c.SVG())
				if err := xml.Unmarshal(svg, new(struct{})); err != nil || notANumber.Match(svg) {
					t.Errorf("the SVG has %q, and the error %v", notANumber.Find(svg), err)
				}
			}
		}
	})
}
