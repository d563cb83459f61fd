package render

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/present/units"
)

type htmlTable struct {
	Title, Note string
	Header      []string
	Rows        [][]htmlCell
	// Figures marks the columns that are aligned right.
	Figures []bool
}

// An htmlCell is sorted by its key if it has one, and else by its text.
// On a phone it stands without its column, so it carries the column's heading.
type htmlCell struct{ Text, Key, Class, Heading string }

func newHTMLTable(t bench.Table) htmlTable {
	g := newGrid(nil, t.Rows)
	table := htmlTable{Title: t.Title, Note: t.Note, Header: t.Header}
	// A table from a file may have a header that is longer than its rows.
	table.Figures = make([]bool, max(len(g.words), len(t.Header)))
	for column, words := range g.words {
		table.Figures[column] = !words
	}
	for _, row := range g.cells {
		cells := mapped(row, newHTMLCell)
		for column := range min(len(cells), len(t.Header)) {
			cells[column].Heading = Plain(t.Header[column])
		}
		table.Rows = append(table.Rows, cells)
	}
	return table
}

// newHTMLCell gives a status or a verdict its own name as a class, for the style sheet to colour.
func newHTMLCell(text string) htmlCell {
	if _, coloured := wordStyles[text]; coloured {
		return htmlCell{Text: text, Class: text}
	}
	if text == "" || text == units.Missing {
		return htmlCell{Text: text, Class: "missing"}
	}
	return htmlCell{Text: text}
}

func htmlTables(r *bench.Results) []htmlTable {
	var tables []htmlTable
	if r.Study != nil {
		tables = mapped(studyTables(r.Study, isBlankOrBar), newHTMLTable)
	}
	// Handshakes have other columns than the rest.
	isHandshake := func(row *bench.Result) bool { return row.Handshakes != nil }
	for _, rows := range groupBy(r.Results, isHandshake) {
		tables = append(tables, resultsTable(r, rows))
	}
	if failed := r.Failed(); len(failed) > 0 {
		tables = append(tables, newHTMLTable(failureTable(failed)))
	}
	return append(tables, newHTMLTable(schemeTableWithSources(r)), newHTMLTable(methodTable(r)))
}

func failureTable(failed []*bench.Result) bench.Table {
	t := bench.Table{Title: "Failed", Header: []string{"row", "error"}}
	for _, row := range failed {
		t.Rows = append(t.Rows, []string{row.ID, row.Error})
	}
	return t
}

// schemeTableWithSources has each scheme's source in place of its impls.
func schemeTableWithSources(r *bench.Results) bench.Table {
	t := schemeTable(r)
	t.Title = "Schemes"
	column := slices.Index(t.Header, "impls")
	t.Header[column] = "source"
	for i, s := range r.Schemes {
		t.Rows[i][column] = source(s)
	}
	return withoutColumns(t, isBlank)
}

func resultsTable(r *bench.Results, rows []*bench.Result) htmlTable {
	t := bench.Table{
		Title: "Results", Note: legend(r),
		Header: slices.Concat([]string{"scheme", "status", "op", "impl", "time", "vs fastest"}, detailHeader(rows[0])),
	}
	var inOrder []*bench.Result
	for _, op := range rankings(rows) {
		for _, row := range op {
			cells := []string{row.Scheme, status(r.Scheme(row.Scheme)), task(row), row.Label(), units.Timing(row), op.versus(row)}
			t.Rows = append(t.Rows, append(cells, details(row)...))
			inOrder = append(inOrder, row)
		}
	}
	t = withoutColumns(t, isBlank)
	table := newHTMLTable(t)
	timeColumn := slices.Index(t.Header, "time")
	for i, row := range inOrder {
		if row.NS != nil {
			table.Rows[i][timeColumn].Key = numberCell(new(row.Time().Value))
		}
	}
	return table
}

func methodTable(r *bench.Results) bench.Table {
	var libraries []string
	for _, row := range r.Results {
		words := strings.Fields(row.Impl + " " + row.Build + " " + row.Version)
		libraries = append(libraries, strings.Join(words, " "))
	}
	t := bench.Table{Title: "Machine and method", Rows: [][]string{
		{"machine", machineLine(r.Machine)},
		{"features", strings.Join(r.Machine.Features, " ")},
		{"libraries", strings.Join(sortedSet(libraries), ", ")},
	}}
	if m := r.Method; m.Rounds > 0 {
		method := fmt.Sprintf("Each op was timed for about %v, in up to %d slices, taking turns with the others in shuffled order. "+
			"Ratios come from slices of the same round. Nothing was timed until both sides agreed on the result.", m.Time, m.Rounds)
		t.Rows = append(t.Rows, []string{"started", m.Started.Format(time.RFC3339)}, []string{"method", method})
	}
	return t
}
