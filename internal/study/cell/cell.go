// Package cell makes the cells of a study's tables. Each function returns a
// missing cell where there is no figure.
package cell

import (
	"math"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/study"
)

// Missing returns the cell of a figure that was not measured or not published.
func Missing() bench.Cell { return bench.Cell{Kind: bench.CellMissing} }

// Text returns a cell of words.
func Text(text string) bench.Cell { return bench.Cell{Kind: bench.CellText, Text: text} }

// Texts returns a cell for each text.
func Texts(texts ...string) []bench.Cell {
	var cells []bench.Cell
	for _, text := range texts {
		cells = append(cells, Text(text))
	}
	return cells
}

// Number returns a figure that was published or counted. Zero stands for none.
func Number[T ~int | ~float64](value T, unit bench.Unit) bench.Cell {
	if value == 0 {
		return Missing()
	}
	return bench.Cell{Kind: bench.CellNumber, Value: new(float64(value)), Unit: unit}
}

// Measured returns a figure with its interval, if the figure is known.
func Measured(figure bench.Estimate, known bool, unit bench.Unit) bench.Cell {
	if !known || !isFinite(&figure.Value) {
		return Missing()
	}
	c := bench.Cell{Kind: bench.CellMeasured, Value: &figure.Value, Unit: unit}
	if isFinite(figure.Low) && isFinite(figure.High) {
		c.Low, c.High = figure.Low, figure.High
	}
	return c
}

// isFinite reports whether x is a number that JSON can hold.
func isFinite(x *float64) bool { return x != nil && !math.IsInf(*x, 0) && !math.IsNaN(*x) }

// Time returns the time of a row, which may be nil.
func Time(row *bench.Result) bench.Cell {
	if row == nil {
		return Missing()
	}
	c := Measured(row.Time(), true, bench.UnitNanoseconds)
	c.Mean = row.Random
	return c
}

// TimeRatio returns the time of a divided by that of b.
func TimeRatio(a, b study.Cost) bench.Cell {
	ratio, known := study.TimeRatio(a, b)
	return Measured(ratio, known, bench.UnitRatio)
}

// Sum returns a metric added over some rows, in the brief style.
func Sum(rows study.Cost, metric study.Metric, unit bench.Unit) bench.Cell {
	sum, known := rows.Sum(metric)
	return Styled(Measured(sum, known, unit), bench.StyleBrief)
}

// Styled returns c with a style.
func Styled(c bench.Cell, style bench.CellStyle) bench.Cell {
	c.Style = style
	return c
}
