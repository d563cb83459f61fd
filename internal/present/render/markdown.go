package render

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/present/units"
)

// markdownEscaper escapes whatever could start markup, a link, HTML or a new cell.
var markdownEscaper = func() *strings.Replacer {
	var pairs []string
	for _, r := range "\\`*_[]|~#$" {
		pairs = append(pairs, string(r), `\`+string(r))
	}
	return strings.NewReplacer(append(pairs, "&", "&amp;", "<", "&lt;", ">", "&gt;", "://", `\://`)...)
}()

// A document is markdown that is being written.
type document struct{ strings.Builder }

// block adds a paragraph, unless text is empty. Only the prefix may hold markup.
func (d *document) block(prefix, text string) {
	if text != "" {
		fmt.Fprintf(d, "%s%s\n\n", prefix, markdownEscaper.Replace(Plain(text)))
	}
}

func (d *document) table(t bench.Table) {
	d.block("## ", t.Title)
	g := newGrid(t.Header, t.Rows)
	for i, row := range g.cells {
		fmt.Fprintf(d, "| %s |\n", strings.Join(mapped(row, markdownEscaper.Replace), " | "))
		if i == 0 {
			fmt.Fprintf(d, "|%s|\n", strings.Join(mapped(g.words, alignmentMark), "|"))
		}
	}
	d.WriteString("\n")
	d.block("", t.Note)
}

// alignmentMark aligns a column of words to the left, and one of figures to the right.
func alignmentMark(words bool) string {
	if words {
		return "---"
	}
	return "--:"
}

func (d *document) print(w io.Writer) error {
	_, err := io.WriteString(w, strings.TrimSuffix(d.String(), "\n"))
	return err
}

func writeMarkdown(w io.Writer, r *bench.Results) error {
	d := new(document)
	d.block("", machineLine(r.Machine))
	d.block("", networkLine(r))
	if r.Study != nil {
		d.block("# ", r.Study.Name+": "+r.Study.Title)
		d.block("", strings.Join(r.Study.Findings, " "))
		d.block("", provenance(r.Study))
	}
	for _, t := range documentTables(r) {
		d.table(t)
	}
	for _, row := range r.Failed() {
		d.block("Failed: ", row.ID+": "+row.Error)
	}
	for _, warning := range r.Warnings {
		d.block("Warning: ", warning)
	}
	d.block("", legend(r))
	d.block("", conclusion(r))
	return d.print(w)
}

// documentTables returns the tables for a document: a study's own, or one for each scheme.
func documentTables(r *bench.Results) []bench.Table {
	if r.Study != nil {
		return studyTables(r.Study, isBlankOrBar)
	}
	var tables []bench.Table
	for _, rows := range groupBy(r.Results, byScheme) {
		tables = append(tables, withoutColumns(rowTable(r, rows), isBlank))
	}
	if t := energyTable(r); t.Rows != nil {
		tables = append(tables, t)
	}
	return tables
}

// rowTable gives every figure of one scheme's rows.
func rowTable(r *bench.Results, rows []*bench.Result) bench.Table {
	t := bench.Table{
		Title:  withStatus(r, rows[0].Scheme),
		Header: slices.Concat([]string{"op", "impl", "time", "vs fastest"}, detailHeader(rows[0])),
		Note:   strings.Join(facts(r.Scheme(rows[0].Scheme)), "; "),
	}
	for _, op := range rankings(rows) {
		for _, row := range op {
			t.Rows = append(t.Rows, append([]string{task(row), row.Label(), units.Timing(row), op.versus(row)}, details(row)...))
		}
	}
	return t
}

func writeMarkdownList(w io.Writer, r *bench.Results) error {
	d := new(document)
	d.table(schemeTable(r))
	for _, line := range sources(r) {
		d.block("- ", line)
	}
	return d.print(w)
}
