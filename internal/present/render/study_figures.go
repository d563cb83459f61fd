package render

import (
	"regexp"
	"strings"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/present/chart"
)

// notInFileName matches what must not reach a file's name from a results file.
var notInFileName = regexp.MustCompile(`[^a-z0-9-]+`)

// studyFigures draws a study's own subject.
func studyFigures(s *bench.Study) []Figure {
	return drawable(mapped(s.Figures, func(f bench.Figure) Figure {
		drawn := Figure{
			Name:  notInFileName.ReplaceAllString(strings.ToLower(s.Name+"-"+f.Name), "-"),
			Title: Plain(f.Title), Caption: Plain(f.Note),
		}
		if f.Form == bench.FormLines {
			drawn.Chart = figureLines(f).Chart()
		} else {
			drawn.Chart = figureDots(f).Chart()
		}
		return drawn
	}))
}

var unitAxes = map[bench.Unit]chart.Axis{
	bench.UnitNanoseconds: timeAxis, bench.UnitJoules: energyAxis, bench.UnitBytes: bytesAxis, bench.UnitRatio: ratioAxis,
}

func axisFor(label string, unit bench.Unit) chart.Axis {
	axis, known := unitAxes[unit]
	if !known {
		axis.Format = func(x float64) string { return valueText(x, unit) }
	}
	axis.Label = Plain(label) + " (log scale)"
	return axis
}

// eachValue calls visit for each cell of a figure that has a number and a series.
func eachValue(f bench.Figure, visit func(row, column int, c bench.Cell)) {
	for row, cells := range f.Cells {
		for column := 1; column < min(len(cells), len(f.Header)); column++ {
			if cells[column].Value != nil {
				visit(row, column, cells[column])
			}
		}
	}
}

func cellEstimate(c bench.Cell) bench.Estimate {
	return bench.Estimate{Value: *c.Value, Low: c.Low, High: c.High}
}

func figureDots(f bench.Figure) chart.Dots {
	dots := chart.Dots{Series: mapped(f.Header, Plain), Bars: f.Form == bench.FormBars, Rows: make([]chart.Row, len(f.Cells))}
	eachValue(f, func(row, column int, c bench.Cell) {
		line := &dots.Rows[row]
		line.Label = Plain(f.Cells[row][0].Text)
		line.Marks = append(line.Marks, chart.Mark{Series: Plain(f.Header[column]), Estimate: cellEstimate(c)})
		dots.Axis = axisFor(f.Axis, c.Unit)
		if c.Unit == bench.UnitRatio {
			dots.Baseline = 1
		}
	})
	return dots
}

func figureLines(f bench.Figure) chart.Lines {
	lines := chart.Lines{DashedKey: "published", Lines: make([]chart.Line, len(f.Header))}
	eachValue(f, func(row, column int, c bench.Cell) {
		size := f.Cells[row][0]
		if size.Value == nil {
			return
		}
		line := &lines.Lines[column]
		line.Series = Plain(f.Header[column])
		line.Dashed = c.Kind == bench.CellNumber
		line.Points = append(line.Points, chart.LinePoint{X: *size.Value, Y: cellEstimate(c)})
		lines.X = axisFor(f.Header[0], size.Unit)
		lines.Y = axisFor(f.Axis, c.Unit)
	})
	return lines
}
