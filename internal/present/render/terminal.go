package render

import (
	"io"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/keyrace/keyrace/bench"
)

const (
	pageWidth = 100
	gap       = "  "
)

var (
	plain   = lipgloss.NewStyle()
	strong  = plain.Bold(true)
	faint   = plain.Faint(true)
	good    = plain.Foreground(lipgloss.Green)
	caution = plain.Foreground(lipgloss.Yellow)
	bad     = plain.Foreground(lipgloss.Red)

	// wordStyles colours the cells that hold a status or a verdict.
	wordStyles = map[string]lipgloss.Style{
		string(bench.StatusStandard): good, string(bench.StatusSuperseded): caution,
		string(bench.StatusWeak): bad, string(bench.StatusBroken): bad.Bold(true),
		string(bench.Holds): good, string(bench.DoesNotHold): bad, string(bench.NotMeasurable): caution, string(bench.Inconclusive): caution,
		"faster": good, "slower": caution, "regression": bad,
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
	wrapped := wrap(Plain(text), pageWidth-len(indent))
	for line := range strings.SplitSeq(wrapped, "\n") {
		p.lines = append(p.lines, indent+style.Render(line))
	}
}

// wrap breaks text into lines at spaces. lipgloss would break at hyphens too, so
// they are swapped for non-breaking ones meanwhile, and a scheme's name stays whole.
func wrap(text string, width int) string {
	const nonBreaking = "\u2011"
	wrapped := lipgloss.Wrap(strings.ReplaceAll(text, "-", nonBreaking), width, "")
	return strings.ReplaceAll(wrapped, nonBreaking, "-")
}

// Grid adds a table, whose header may be nil. Columns of figures are aligned
// right. If it is too wide, the widest columns wrap.
func (p *Page) Grid(header []string, rows [][]string) { p.grid(newGrid(header, rows)) }

func (p *Page) grid(g *grid) {
	g.shrinkTo(pageWidth)
	p.lines = append(p.lines, g.lines()...)
}
