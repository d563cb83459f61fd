package render

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"slices"

	"github.com/keyrace/keyrace/bench"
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

func (r Run) title() string {
	if r.Name == "" {
		return Plain(r.Machine.CPU)
	}
	return Plain(r.Name + ": " + r.Machine.CPU)
}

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
		report.Findings = machineFindings(runs)
		report.Figures = drawable([]Figure{machinesFigure(runs)})
	}
	return report
}

// AllFigures returns every chart on the page.
func (r *Report) AllFigures() []Figure {
	all := slices.Clone(r.Figures)
	for _, s := range r.Sections {
		all = append(all, s.Figures...)
	}
	return all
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
