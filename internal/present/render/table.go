package render

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/present/units"
)

const (
	barWidth = 7
	// maxSideOps is how many other ops fit on a line beside "exchange".
	maxSideOps = 3
)

func writeTable(w io.Writer, r *bench.Results) error {
	p := new(Page)
	p.paragraph(faint, "", machineLine(r.Machine))
	if r.Study != nil {
		p.study(r.Study)
	} else {
		p.race(r)
		if t := energyTable(r); t.Rows != nil {
			p.table(t)
		}
	}
	p.failures(r)
	p.blank()
	p.paragraph(faint, "", legend(r))
	p.paragraph(strong, "", conclusion(r))
	return p.Print(w)
}

func (p *Page) race(r *bench.Results) {
	schemes := groupBy(r.Results, byScheme)
	grids := mapped(schemes, schemeGrids)
	align(slices.Concat(grids...))
	for i, rows := range schemes {
		p.schemeHeading(r.Scheme(rows[0].Scheme))
		for _, g := range grids[i] {
			if g.width() > pageWidth {
				g.dropLastColumn() // The bar gives way before any text wraps.
			}
			g.shrink()
			p.grid(g)
		}
	}
}

// align gives tables with as many columns the same widths, where they still fit.
func align(grids []*grid) {
	common := map[int]*grid{}
	for _, g := range grids {
		if common[len(g.widths)] == nil {
			common[len(g.widths)] = &grid{widths: make([]int, len(g.widths))}
		}
		widest := common[len(g.widths)].widths
		for column, width := range g.widths {
			widest[column] = max(widest[column], width)
		}
	}
	for _, g := range grids {
		if widest := common[len(g.widths)]; widest.width() <= pageWidth {
			g.widths = widest.widths
		}
	}
}

func (p *Page) schemeHeading(s bench.Scheme) {
	p.blank()
	parts := append([]string{strong.Render(Plain(s.Name)), wordStyles[status(s)].Render(Plain(status(s)))}, facts(s)...)
	p.lines = append(p.lines, lipgloss.Wrap(strings.Join(parts, " · "), pageWidth, ""))
}

// schemeGrids lays out one scheme's rows. A key exchange gets one line for each
// contestant, ranked by "exchange". Any other op gets a table of its own.
func schemeGrids(rows []*bench.Result) []*grid {
	all := heats(rows)
	main := slices.IndexFunc(all, func(h heat) bool { return h[0].Op == bench.OpExchange })
	sideBySide := main >= 0 && len(all) > 1 && len(all) <= 1+maxSideOps &&
		!slices.ContainsFunc(rows, func(row *bench.Result) bool { return row.Threads > 1 || all[main].find(row) == nil })
	if !sideBySide {
		return mapped(all, opGrid)
	}
	exchange := all[main]
	all = append(slices.Delete(all, main, main+1), exchange)
	header := slices.Concat([]string{""}, mapped(all, func(h heat) string { return h[0].Op }), []string{"vs fastest", ""})
	return []*grid{newGrid(header, mapped(exchange, func(row *bench.Result) []string {
		times := mapped(all, func(h heat) string { return units.Timing(h.find(row)) })
		return slices.Concat([]string{row.Label()}, times, exchange.standing(row))
	}))}
}

func opGrid(h heat) *grid {
	header := slices.Concat([]string{"", h[0].Op}, detailHeader(h[0]), []string{"vs fastest", ""})
	return newGrid(header, mapped(h, func(row *bench.Result) []string {
		return slices.Concat([]string{row.Label(), units.Timing(row)}, details(row), h.standing(row))
	}))
}

// find returns the heat's row by the same contestant as row, or nil.
func (h heat) find(row *bench.Result) *bench.Result {
	if slices.Contains(h, row) {
		return row
	}
	for _, other := range h {
		if other.Label() == row.Label() {
			return other
		}
	}
	return nil
}

// standing returns the cells that place a row in its heat: the ratio and the bar.
func (h heat) standing(row *bench.Result) []string {
	if row.NS == nil || len(h) == 1 {
		return []string{units.Missing, ""}
	}
	return []string{h.versus(row), units.Bar(h.share(row), barWidth)}
}

// failures lists the errors, each once for a contestant.
func (p *Page) failures(r *bench.Results) {
	groups := groupBy(r.Failed(), func(row *bench.Result) [3]string { return [3]string{row.Scheme, row.Label(), row.Error} })
	if len(groups) > 0 {
		p.Heading("Failed")
	}
	for _, rows := range groups {
		ops := mapped(rows, func(row *bench.Result) string { return row.Op })
		p.Text(fmt.Sprintf("%s by %s (%s): %s", rows[0].Scheme, rows[0].Label(), strings.Join(ops, ", "), rows[0].Error))
	}
}

func (p *Page) study(s *bench.Study) {
	p.Heading(s.Name + ": " + s.Title)
	p.Text(provenance(s))
	for _, t := range studyTables(s) {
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
