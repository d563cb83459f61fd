package render

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/keyrace/keyrace/bench"
)

func writeTable(w io.Writer, r *bench.Results) error {
	p := new(Page)
	p.paragraph(faint, "", machineLine(r.Machine))
	if line := networkLine(r); line != "" {
		p.paragraph(plain, "", line)
	}
	if r.Study != nil {
		p.study(r.Study)
	} else {
		p.race(r)
	}
	p.energyAndNotes(r, intervalLegend)
	p.paragraph(strong, "", conclusion(r))
	return p.Print(w)
}

// energyAndNotes adds what follows the times. A study has its own tables of energy.
func (p *Page) energyAndNotes(r *bench.Results, timeLegend string) {
	if t := energyTable(r); t.Rows != nil && r.Study == nil {
		p.table(t)
	}
	p.failures(r)
	p.blank()
	p.paragraph(faint, "", timeLegend+marksAndWords(r))
}

func (p *Page) race(r *bench.Results) {
	schemes := groupBy(r.Results, byScheme)
	grids := mapped(schemes, schemeGrids)
	align(slices.Concat(grids...))
	for i, rows := range schemes {
		p.schemeHeading(r.Scheme(rows[0].Scheme))
		for _, g := range grids[i] {
			p.grid(g)
		}
	}
}

func (p *Page) schemeHeading(s bench.Scheme) {
	p.blank()
	name := strong.Render(Plain(s.Name))
	colouredStatus := wordStyles[status(s)].Render(Plain(status(s)))
	parts := append([]string{name, colouredStatus}, facts(s)...)
	p.lines = append(p.lines, lipgloss.Wrap(strings.Join(parts, " · "), pageWidth, ""))
}

// failures lists the errors, each once for a contestant.
func (p *Page) failures(r *bench.Results) {
	type failure struct{ scheme, label, text string }
	groups := groupBy(r.Failed(), func(row *bench.Result) failure { return failure{row.Scheme, row.Label(), row.Error} })
	if len(groups) > 0 {
		p.Heading("Failed")
	}
	for _, rows := range groups {
		ops := mapped(rows, task)
		p.Text(fmt.Sprintf("%s by %s (%s): %s", rows[0].Scheme, rows[0].Label(), strings.Join(ops, ", "), rows[0].Error))
	}
}

func (p *Page) study(s *bench.Study) {
	p.Heading(s.Name + ": " + s.Title)
	for _, sentence := range s.Findings {
		p.Text(sentence)
	}
	p.paragraph(faint, gap, provenance(s))
	for _, t := range studyTables(s, isBlank) {
		p.table(t)
	}
}

func (p *Page) table(t bench.Table) {
	p.Heading(t.Title)
	p.Grid(t.Header, t.Rows)
	if t.Note != "" {
		p.paragraph(faint, gap, t.Note)
	}
}

func writeTableList(w io.Writer, r *bench.Results) error {
	p := new(Page)
	t := schemeTable(r)
	p.Grid(t.Header, t.Rows)
	p.blank()
	p.paragraph(faint, "", t.Note)
	p.Heading("Sources")
	for _, line := range sources(r) {
		p.Text(line)
	}
	return p.Print(w)
}
