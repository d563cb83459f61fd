package render

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/present/units"
)

var (
	//go:embed page/page.html
	pageTemplate string
	//go:embed page/page.css
	pageStyle string
	//go:embed page/sort.js
	pageScript string
)

// A Run is one file of results.
type Run struct {
	// Name tells it from the others of a report.
	Name string
	*bench.Results
}

func (r Run) title() string { return Plain(strings.TrimPrefix(r.Name+": "+r.Machine.CPU, ": ")) }

// A Report is the page for one or several runs. Its fields are for the template.
type Report struct {
	Findings []string
	Figures  []Figure
	Sections []section
}

type section struct {
	Title    string
	Findings []string
	Warnings []string
	Figures  []Figure
	Study    string
	Tables   []htmlTable
}

// NewReport lays out the page.
func NewReport(runs []Run) *Report {
	report := new(Report)
	for i, run := range runs {
		s := section{
			Title: run.title(), Findings: findings(run.Results), Warnings: run.Warnings,
			Figures: figures(run.Results), Tables: htmlTables(run.Results),
		}
		if run.Study != nil {
			s.Study = run.Study.Name + ": " + run.Study.Title + ". " + provenance(run.Study)
		}
		if len(runs) > 1 {
			for j := range s.Figures {
				s.Figures[j].Name = fmt.Sprint(i+1, "-", s.Figures[j].Name)
			}
		}
		report.Sections = append(report.Sections, s)
	}
	if len(runs) > 1 {
		report.Findings, report.Figures = machineFindings(runs), drawable([]Figure{machinesFigure(runs)})
	}
	return report
}

// AllFigures returns every chart on the page.
func (r *Report) AllFigures() []Figure {
	return slices.Concat(r.Figures, slices.Concat(mapped(r.Sections, func(s section) []Figure { return s.Figures })...))
}

// WriteHTML writes one page that needs no other file, and may fetch none.
func (r *Report) WriteHTML(w io.Writer) error {
	page, err := template.New("page").Funcs(template.FuncMap{
		"plain":  Plain,
		"style":  func() template.CSS { return template.CSS(pageStyle) },
		"script": func() template.JS { return template.JS(pageScript) },
		"scriptHash": func() string {
			sum := sha256.Sum256([]byte(pageScript))
			return base64.StdEncoding.EncodeToString(sum[:])
		},
		"svg": func(f Figure) (template.HTML, error) {
			svg, err := f.SVG()
			return template.HTML(svg), err
		},
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return page.Execute(w, r)
}

func writeHTML(w io.Writer, r *bench.Results) error {
	return NewReport([]Run{{Results: r}}).WriteHTML(w)
}

type htmlTable struct {
	Title, Note string
	Header      []string
	Rows        [][]htmlCell
	// Figures marks the columns that are aligned right.
	Figures []bool
}

// An htmlCell is sorted by its key if it has one, and else by its text.
type htmlCell struct{ Text, Key, Class string }

func newHTMLTable(t bench.Table) htmlTable {
	g := newGrid(nil, t.Rows)
	// A table from a file may be ragged.
	figures := append(mapped(g.words, func(words bool) bool { return !words }), make([]bool, len(t.Header))...)
	return htmlTable{t.Title, t.Note, t.Header, mapped(g.cells, func(row []string) []htmlCell {
		return mapped(row, func(text string) htmlCell {
			if _, marked := wordStyles[text]; marked {
				return htmlCell{Text: text, Class: text}
			}
			return htmlCell{Text: text}
		})
	}), figures}
}

func htmlTables(r *bench.Results) []htmlTable {
	var tables []htmlTable
	if r.Study != nil {
		tables = mapped(studyTables(r.Study), newHTMLTable)
	}
	for _, rows := range groupBy(r.Results, func(row *bench.Result) bool { return row.Handshakes != nil }) {
		tables = append(tables, resultsTable(r, rows))
	}
	if failed := r.Failed(); len(failed) > 0 {
		tables = append(tables, newHTMLTable(bench.Table{Title: "Failed", Header: []string{"row", "error"},
			Rows: mapped(failed, func(row *bench.Result) []string { return []string{row.ID, row.Error} })}))
	}
	schemes := schemeTable(r)
	schemes.Title, schemes.Header[len(schemes.Header)-1] = "Schemes", "source"
	for i, s := range r.Schemes {
		schemes.Rows[i][len(schemes.Header)-1] = source(s)
	}
	return append(tables, newHTMLTable(schemes), newHTMLTable(methodTable(r)))
}

func resultsTable(r *bench.Results, rows []*bench.Result) htmlTable {
	t := bench.Table{
		Title: "Results", Note: legend(r),
		Header: slices.Concat([]string{"scheme", "status", "op", "impl", "time", "vs fastest"}, detailHeader(rows[0])),
	}
	var times []string
	for _, op := range rankings(rows) {
		for _, row := range op {
			t.Rows = append(t.Rows, append([]string{
				row.Scheme, status(r.Scheme(row.Scheme)), row.Op, row.Label(), units.Timing(row), op.versus(row),
			}, details(row)...))
			if times = append(times, ""); row.NS != nil {
				times[len(times)-1] = numberCell(new(row.Time().Value))
			}
		}
	}
	table := newHTMLTable(t)
	for i, ns := range times {
		table.Rows[i][slices.Index(t.Header, "time")].Key = ns
	}
	return table
}

func methodTable(r *bench.Results) bench.Table {
	libraries := mapped(r.Results, func(row *bench.Result) string {
		return strings.Join(strings.Fields(row.Impl+" "+row.Build+" "+row.Version), " ")
	})
	t := bench.Table{Title: "Machine and method", Rows: [][]string{
		{"machine", machineLine(r.Machine)},
		{"features", strings.Join(r.Machine.Features, " ")},
		{"libraries", strings.Join(slices.Compact(slices.Sorted(slices.Values(libraries))), ", ")},
	}}
	if m := r.Method; m.Rounds > 0 {
		t.Rows = append(t.Rows, []string{"started", m.Started.Format(time.RFC3339)}, []string{"method", fmt.Sprintf(
			"Each op was timed for about %v, in up to %d slices, taking turns with the others in shuffled order. "+
				"Ratios come from slices of the same round. Nothing was timed until both sides agreed on the result.", m.Time, m.Rounds)})
	}
	return t
}
