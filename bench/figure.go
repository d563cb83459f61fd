package bench

// A Figure is a chart of a study's subject. Each row of its table is a name, or for
// [FormLines] a number, and then a cell for each series. The header names the series.
type Figure struct {
	// Name has only lower-case letters, digits and hyphens, and can name a file.
	Name string     `json:"name"`
	Form FigureForm `json:"form"`
	// Axis says what the cells measure.
	Axis string `json:"axis"`
	Table
}

// A FigureForm says how a figure is drawn.
type FigureForm string

const (
	// FormDots gives each row a line, with a mark for each cell.
	FormDots FigureForm = "dots"
	// FormBars draws each row's first cell as a bar, and any others as marks.
	FormBars FigureForm = "bars"
	// FormLines joins each series over the rows' numbers. Published figures get a dashed line.
	FormLines FigureForm = "lines"
)
