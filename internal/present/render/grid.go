package render

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"charm.land/lipgloss/v2"
	"charm.land/lipgloss/v2/table"

	"github.com/keyrace/keyrace/internal/present/units"
)

// A grid is a table with the width and alignment of each column.
//
// lipgloss draws it, but does not choose the widths, because several tables of a
// race must share theirs.
type grid struct {
	// cells has the header, if there is one, and then the rows.
	cells     [][]string
	hasHeader bool
	widths    []int
	// words says for each column whether it holds words rather than figures.
	words []bool
}

// newGrid returns a grid that is as wide as its text. The header may be nil, and
// rows may differ in length.
func newGrid(header []string, rows [][]string) *grid {
	g := &grid{hasHeader: header != nil}
	if g.hasHeader {
		g.cells = append(g.cells, mapped(header, Plain))
	}
	for _, row := range rows {
		g.cells = append(g.cells, mapped(row, Plain))
	}
	for i, row := range g.cells {
		for column, cell := range row {
			if column == len(g.widths) {
				g.widths = append(g.widths, 1)
				g.words = append(g.words, column == 0) // The first column names the row.
			}
			g.widths[column] = max(g.widths[column], lipgloss.Width(cell))
			if !g.isHeader(i) && !isFigure(cell) {
				g.words[column] = true
			}
		}
	}
	return g
}

func (g *grid) isHeader(row int) bool { return g.hasHeader && row == 0 }

// maxFigureWidth tells a figure from a sentence that begins with a number.
const maxFigureWidth = 27

// isFigure reports whether a cell may stand in a column of figures.
func isFigure(cell string) bool {
	switch cell {
	case units.Missing, "failed", "fastest", "no difference":
		return true
	}
	if lipgloss.Width(cell) > maxFigureWidth {
		return false
	}
	unsigned := strings.TrimLeft(cell, "~+-")
	first, _ := utf8.DecodeRuneInString(unsigned)
	return unsigned == "" || unicode.IsDigit(first)
}

// lineWidth is the width of columns with their gaps.
func lineWidth(widths []int) (total int) {
	for _, width := range widths {
		total += len(gap) + width
	}
	return total
}

// fits reports whether columns of these widths fit on the page.
func fits(widths []int) bool { return lineWidth(widths) <= pageWidth }

// shrinkTo narrows the widest columns until the grid is no wider than limit.
func (g *grid) shrinkTo(limit int) {
	for lineWidth(g.widths) > limit && slices.Max(g.widths) > 1 {
		widest := slices.Index(g.widths, slices.Max(g.widths))
		g.widths[widest]--
	}
}

// align gives grids with the same number of columns the same widths, if those fit on the page.
func align(grids []*grid) {
	sameShape := func(g *grid) int { return len(g.widths) }
	for _, group := range groupBy(grids, sameShape) {
		widest := make([]int, len(group[0].widths))
		for _, g := range group {
			for column, width := range g.widths {
				widest[column] = max(widest[column], width)
			}
		}
		if !fits(widest) {
			continue
		}
		for _, g := range group {
			g.widths = widest
		}
	}
}

// lines draws the grid.
func (g *grid) lines() []string {
	if len(g.widths) == 0 {
		return nil
	}
	t := table.New().StyleFunc(g.layout).
		BorderTop(false).BorderBottom(false).BorderLeft(false).BorderRight(false).BorderColumn(false)
	// The header goes in as a row, because lipgloss cuts a header short where a row wraps.
	for i, row := range g.cells {
		texts := make([]string, len(g.widths))
		for column, cell := range row {
			style := wordStyles[cell]
			if g.isHeader(i) {
				style = faint
			}
			if cell != "" {
				texts[column] = style.Render(wrap(cell, g.widths[column]))
			}
		}
		t.Row(texts...)
	}
	trim := func(line string) string { return strings.TrimRight(line, " ") }
	return mapped(strings.Split(t.Render(), "\n"), trim)
}

// layout gives lipgloss the width and alignment of a cell.
func (g *grid) layout(_, column int) lipgloss.Style {
	style := plain.PaddingLeft(len(gap)).Width(len(gap) + g.widths[column])
	if g.words[column] {
		return style
	}
	return style.Align(lipgloss.Right)
}
