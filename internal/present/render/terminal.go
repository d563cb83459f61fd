package render

import (
	"io"
	"slices"
	"strings"
	"unicode"

	"charm.land/lipgloss/v2"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/present/units"
)

const (
	pageWidth = 100
	gap       = "  "
)

var (
	plain  = lipgloss.NewStyle()
	strong = plain.Bold(true)
	faint  = plain.Faint(true)
	good   = plain.Foreground(lipgloss.Green)
	wary   = plain.Foreground(lipgloss.Yellow)
	bad    = plain.Foreground(lipgloss.Red)

	// wordStyles colours the cells that hold a status or a verdict.
	wordStyles = map[string]lipgloss.Style{
		string(bench.StatusStandard): good, string(bench.StatusSuperseded): wary,
		string(bench.StatusWeak): bad, string(bench.StatusBroken): bad.Bold(true),
		string(bench.Holds): good, string(bench.DoesNotHold): bad, string(bench.NotMeasurable): wary, string(bench.Inconclusive): wary,
		"faster": good, "slower": wary, "regression": bad,
		"fastest": good, "failed": bad,
	}
)

// A Page is text for a terminal, at most 100 columns wide.
type Page struct{ lines []string }

// Print writes the page, in colour only if w is a terminal.
func (p *Page) Print(w io.Writer) error {
	_, err := lipgloss.Fprintln(w, strings.Join(p.lines, "\n"))
	return err
}

// blank adds an empty line, except at the top.
func (p *Page) blank() {
	if len(p.lines) > 0 {
		p.lines = append(p.lines, "")
	}
}

// Heading starts a section.
func (p *Page) Heading(text string) {
	p.blank()
	p.paragraph(strong, "", text)
}

// Text adds an indented paragraph.
func (p *Page) Text(text string) { p.paragraph(plain, gap, text) }

func (p *Page) paragraph(style lipgloss.Style, indent, text string) {
	for _, line := range wrap(Plain(text), pageWidth-len(indent)) {
		p.lines = append(p.lines, indent+style.Render(line))
	}
}

// wrap breaks lines at spaces. It hides the hyphens, so that a name stays whole.
func wrap(text string, width int) []string {
	const hidden = "\u2011"
	wrapped := lipgloss.Wrap(strings.ReplaceAll(text, "-", hidden), width, "")
	return strings.Split(strings.ReplaceAll(wrapped, hidden, "-"), "\n")
}

// Grid adds a table, whose header may be nil. Columns of figures are aligned
// right. If it is too wide, the widest columns wrap.
func (p *Page) Grid(header []string, rows [][]string) {
	g := newGrid(header, rows)
	g.shrink()
	p.grid(g)
}

func (p *Page) grid(g *grid) {
	for i, row := range g.cells {
		height, wrapped, styles := 1, make([][]string, len(row)), make([]lipgloss.Style, len(row))
		for column, cell := range row {
			wrapped[column], styles[column] = wrap(cell, g.widths[column]), wordStyles[cell]
			if height = max(height, len(wrapped[column])); i < g.headers {
				styles[column] = faint
			}
		}
		for line := range height {
			var text strings.Builder
			for column, parts := range wrapped {
				part := ""
				if line < len(parts) {
					part = parts[line]
				}
				text.WriteString(gap + g.pad(column, styles[column], part))
			}
			p.lines = append(p.lines, strings.TrimRight(text.String(), " "))
		}
	}
}

// A grid is a table with the width of each column settled.
type grid struct {
	cells   [][]string
	headers int
	widths  []int
	words   []bool // whether a column holds words rather than figures
}

func newGrid(header []string, rows [][]string) *grid {
	g := new(grid)
	if header != nil {
		g.headers, rows = 1, slices.Concat([][]string{header}, rows)
	}
	for i, row := range rows {
		g.cells = append(g.cells, mapped(row, Plain))
		for column, cell := range g.cells[i] {
			if column == len(g.widths) {
				g.widths, g.words = append(g.widths, 1), append(g.words, column == 0)
			}
			g.widths[column] = max(g.widths[column], lipgloss.Width(cell))
			g.words[column] = g.words[column] || i >= g.headers && !isFigure(cell)
		}
	}
	return g
}

func isFigure(cell string) bool {
	first := []rune(strings.TrimLeft(cell, "~+-") + "0")[0]
	return unicode.IsDigit(first) && lipgloss.Width(cell) < 28 ||
		slices.Contains([]string{units.Missing, "failed", "fastest", "no difference"}, cell)
}

func (g *grid) width() (total int) {
	for _, width := range g.widths {
		total += len(gap) + width
	}
	return total
}

func (g *grid) dropLastColumn() {
	g.widths = g.widths[:len(g.widths)-1]
	g.cells = mapped(g.cells, func(row []string) []string { return row[:len(g.widths)] })
}

func (g *grid) shrink() {
	for g.width() > pageWidth && slices.Max(g.widths) > 1 {
		g.widths[slices.Index(g.widths, slices.Max(g.widths))]--
	}
}

func (g *grid) pad(column int, style lipgloss.Style, text string) string {
	space := strings.Repeat(" ", max(g.widths[column]-lipgloss.Width(text), 0))
	if text != "" {
		text = style.Render(text)
	}
	if g.words[column] {
		return text + space
	}
	return space + text
}
