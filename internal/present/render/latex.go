package render

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"charm.land/lipgloss/v2"
	"golang.org/x/text/unicode/norm"

	"github.com/keyrace/keyrace/bench"
)

// Widths of a table in \footnotesize, in characters.
const (
	// latexColumnWidth fits one column of two, and latexPageWidth the narrow text of the class article.
	latexColumnWidth = 54
	latexPageWidth   = 90
	// latexProseWidth is more than any name or figure has.
	latexProseWidth = 50
)

// latexMaxLines of a table fit on a page, with a caption and a note.
const latexMaxLines = 42

var latexSymbols = map[rune]string{
	'\\': `\textbackslash{}`, '{': `\{`, '}': `\}`, '$': `\$`, '&': `\&`, '#': `\#`, '%': `\%`, '_': `\_`,
	'~': `$\sim$`, '^': `\textasciicircum{}`, '<': `\textless{}`, '>': `\textgreater{}`, '|': `\textbar{}`,
	'`': `\textasciigrave{}`, '"': `\texttt{"}`,
	// At the start of a row, LaTeX would take these for arguments of the row before.
	'[': `{[}`, ']': `{]}`, '*': `{*}`,
	'µ': `\textmu{}`, '±': `$\pm$`, '–': `\textendash{}`, '×': `$\times$`, '·': `$\cdot$`,
}

// latexAccents are those that every font encoding of pdflatex can put on a letter.
const latexAccents = "\u0300\u0301\u0302\u0303\u0308\u030c"

// latexText keeps text as text. A letter that pdflatex cannot set without further
// packages becomes a question mark.
func latexText(text string) string {
	var out strings.Builder
	for _, r := range norm.NFC.String(Plain(text)) {
		parts := []rune(norm.NFD.String(string(r)))
		switch {
		case latexSymbols[r] != "":
			out.WriteString(latexSymbols[r])
		case r <= unicode.MaxASCII:
			out.WriteRune(r)
		case len(parts) == 2 && parts[0] <= unicode.MaxASCII && strings.ContainsRune(latexAccents, parts[1]):
			fmt.Fprintf(&out, `\%c{%c}`, "`'^~\"v"[slices.Index([]rune(latexAccents), parts[1])], parts[0])
		default:
			out.WriteByte('?')
		}
	}
	// Two hyphens, as in a flag's name, would become a dash.
	return strings.ReplaceAll(out.String(), "--", "-{}-{}")
}

// writeLaTeXTables writes floats for \input. They need only the package booktabs.
func writeLaTeXTables(w io.Writer, comments []string, tables []bench.Table) error {
	var out strings.Builder
	out.WriteString("% These tables need \\usepackage{booktabs}.\n")
	for _, comment := range where(comments, func(c string) bool { return c != "" }) {
		fmt.Fprintf(&out, "%% %s\n", latexText(comment))
	}
	for _, t := range tables {
		writeLaTeXTable(&out, t)
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// A latexTable is a grid that has been narrowed to the page.
type latexTable struct {
	*grid
	// wraps marks the columns that are narrower than their text.
	wraps []bool
	wide  bool
}

func newLaTeXTable(t bench.Table) latexTable {
	table := latexTable{grid: newGrid(t.Header, t.Rows)}
	natural := slices.Clone(table.widths)
	table.wide = lineWidth(natural) > latexColumnWidth
	if table.wide && slices.Max(natural) > latexProseWidth {
		table.makeRoomForProse()
	}
	table.shrinkTo(latexPageWidth)
	for column, width := range table.widths {
		table.wraps = append(table.wraps, width < natural[column])
	}
	return table
}

// makeRoomForProse narrows the other columns to their longest words. A row with a
// sentence has several lines anyway.
func (t latexTable) makeRoomForProse() {
	longestWord := make([]int, len(t.widths))
	for _, row := range t.cells {
		for column, cell := range row {
			for word := range strings.FieldsSeq(cell) {
				longestWord[column] = max(longestWord[column], lipgloss.Width(word))
			}
		}
	}
	const twoShortWords = 10
	for column, width := range t.widths {
		if width <= latexProseWidth {
			t.widths[column] = min(width, max(longestWord[column], twoShortWords))
		}
	}
}

// writeLaTeXTable writes one float, or several if the table is longer than a page.
func writeLaTeXTable(out *strings.Builder, t bench.Table) {
	table := newLaTeXTable(t)
	caption, lines, first := t.Title, 0, 0
	for i, row := range t.Rows {
		height := table.height(row)
		if lines > 0 && lines+height > latexMaxLines {
			table.writeFloat(out, caption, t.Header, t.Rows[first:i], "")
			caption, lines, first = t.Title+", continued", 0, i
		}
		lines += height
	}
	if len(t.Rows) > 0 {
		table.writeFloat(out, caption, t.Header, t.Rows[first:], t.Note)
	}
}

// height is about how many lines a row takes.
func (t latexTable) height(row []string) int {
	lines := 1
	for column, cell := range row {
		lines = max(lines, lipgloss.Height(wrap(Plain(cell), t.widths[column])))
	}
	return lines
}

func (t latexTable) writeFloat(out *strings.Builder, caption string, header []string, rows [][]string, note string) {
	environment := "table"
	if t.wide {
		environment = "table*"
	}
	fmt.Fprintf(out, "\n\\begin{%s}[tp]\n\\caption{%s}\n", environment, latexText(caption))
	out.WriteString("\\smallskip\\centering\\footnotesize\\setlength{\\tabcolsep}{4pt}\n")
	fmt.Fprintf(out, "\\begin{tabular}{@{}%s@{}}\n\\toprule\n", t.columns())
	if header != nil {
		out.WriteString(t.row(header) + "\\midrule\n")
	}
	out.WriteString(strings.Join(mapped(rows, t.row), ""))
	out.WriteString("\\bottomrule\n\\end{tabular}\n")
	if note != "" {
		fmt.Fprintf(out, "\\par\\smallskip\\parbox{\\linewidth}{\\raggedright %s}\n", latexText(note))
	}
	fmt.Fprintf(out, "\\end{%s}\n", environment)
}

func (t latexTable) columns() string {
	var columns strings.Builder
	for column, width := range t.widths {
		switch {
		case t.wraps[column]:
			fmt.Fprintf(&columns, `p{%.2f\textwidth}`, float64(width)/latexPageWidth)
		case t.words[column]:
			columns.WriteString("l")
		default:
			columns.WriteString("r")
		}
	}
	return columns.String()
}

func (t latexTable) row(texts []string) string {
	cells := mapped(texts, latexText)
	for column := range cells {
		switch {
		case t.wraps[column] && t.words[column]:
			cells[column] = `\raggedright ` + cells[column]
		case t.wraps[column]:
			cells[column] = `\raggedleft ` + cells[column]
		}
	}
	return strings.Join(cells, " & ") + " \\tabularnewline\n"
}

func writeLaTeX(w io.Writer, r *bench.Results) error {
	comments := slices.Concat([]string{machineLine(r.Machine), networkLine(r), legend(r)}, r.Warnings)
	tables := documentTables(r)
	if failed := r.Failed(); len(failed) > 0 {
		tables = append(tables, failureTable(failed))
	}
	if r.Study != nil {
		comments = append(comments, provenance(r.Study))
		for i := range tables {
			tables[i].Title = r.Study.Name + ": " + tables[i].Title
		}
	}
	return writeLaTeXTables(w, comments, tables)
}

func writeLaTeXList(w io.Writer, r *bench.Results) error {
	t := schemeTable(r)
	t.Title = "Schemes"
	return writeLaTeXTables(w, sources(r), []bench.Table{t})
}
