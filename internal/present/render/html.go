package render

import (
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/analyse/history"
	"github.com/keyrace/keyrace/internal/present/chart"
)

var (
	//go:embed page/page.html
	pageTemplate string
	//go:embed page/page.css
	pageStyle string
	//go:embed page/sort.js
	pageScript string
)

func runTitle(run history.Run) string {
	switch {
	case run.IsHandshake():
		return Plain(cmp.Or(run.Name, "Handshakes"))
	case run.Name == "":
		return Plain(run.Machine.CPU)
	}
	return Plain(run.Name + ": " + run.Machine.CPU)
}

// A Report is the page for one or several runs. Its fields are for the template.
type Report struct {
	Title    string
	Sections []section
}

type section struct {
	Title string
	// Preface says where the figures come from, if that is more than the machine.
	Preface  string
	Findings []string
	Warnings []string
	Figures  []Figure
	Tables   []htmlTable
}

// NewReport lays out the page: what can be said across the runs, and then each
// history's latest run. An empty title gives one that fits the runs.
func NewReport(title string, histories []history.History) *Report {
	latest := mapped(histories, history.History.Latest)
	report := &Report{Title: cmp.Or(title, defaultTitle(histories)), Sections: comparisons(latest)}
	for _, h := range histories {
		if len(h.Runs) > 1 {
			report.Sections = append(report.Sections, historySection(h))
		}
	}
	for i, run := range latest {
		s := runSection(run)
		if len(latest) > 1 {
			for j := range s.Figures {
				s.Figures[j].Name = fmt.Sprint(i+1, "-", s.Figures[j].Name)
			}
		}
		report.Sections = append(report.Sections, s)
	}
	report.numberRepeatedNames()
	return report
}

func defaultTitle(histories []history.History) string {
	first := histories[0].Latest()
	switch {
	case len(histories) > 1:
		return "The runs compared"
	case len(histories[0].Runs) > 1:
		return "How the times changed"
	case first.Study != nil:
		return "The study " + first.Study.Name + ", repeated"
	case first.IsHandshake():
		return "What a handshake costs"
	}
	return "What each scheme costs"
}

func runSection(run history.Run) section {
	s := section{
		Title: runTitle(run), Findings: findings(run.Results), Warnings: run.Warnings,
		Figures: figures(run.Results), Tables: htmlTables(run.Results),
	}
	if run.Study != nil {
		s.Preface = run.Study.Title + ". " + provenance(run.Study)
	}
	return s
}

// numberRepeatedNames gives every chart a name of its own, as two histories need.
func (r *Report) numberRepeatedNames() {
	count := map[string]int{}
	for _, s := range r.Sections {
		for i, figure := range s.Figures {
			count[figure.Name]++
			if count[figure.Name] > 1 {
				s.Figures[i].Name += fmt.Sprint("-", count[figure.Name])
			}
		}
	}
}

// AllFigures returns every chart on the page.
func (r *Report) AllFigures() (all []Figure) {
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
		"svg":      func(f Figure) (template.HTML, error) { return inlineSVG(f.Chart) },
		"phoneSVG": func(f Figure) (template.HTML, error) { return inlineSVG(f.AtWidth(chart.PhoneWidth)) },
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return page.Execute(w, r)
}

func inlineSVG(c *chart.Chart) (template.HTML, error) {
	svg, err := c.SVG()
	return template.HTML(svg), err
}

func writeHTML(w io.Writer, r *bench.Results) error {
	return NewReport("", history.Of([]history.Run{{Name: r.Label, Results: r}})).WriteHTML(w)
}
