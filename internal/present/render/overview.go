package render

import (
	"fmt"
	"io"
	"slices"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/present/units"
)

// Overview writes the default race for a newcomer: a line for each scheme, and then
// what post-quantum costs. Results that do not suit that form get the full tables.
func Overview(w io.Writer, r *bench.Results) error {
	p := new(Page)
	p.paragraph(faint, "", machineLine(r.Machine))
	if p.overview(r) {
		p.energyAndNotes(r, fmt.Sprintf("Times are medians; ? marks one that is uncertain by over %.0f %%. "+
			"Bytes are a public key with a ciphertext or a signature.", 100*units.BriefSpread))
	} else {
		p.race(r)
		p.energyAndNotes(r, intervalLegend)
	}
	costs := postQuantumCosts(r)
	if costs != nil {
		p.Heading("What post-quantum costs here, with the fastest code for each scheme")
	}
	for _, sentence := range costs {
		p.Text(sentence)
	}
	p.Heading("What to run next")
	p.Grid(nil, [][]string{
		{"keyrace plan", "prices the move of a TLS service, with its certificates"},
		{"keyrace run ml-kem-768", "times each step of one scheme"},
		{"keyrace list", "names every scheme"},
	})
	return p.Print(w)
}

// overviewSections are the ops that an overview shows, each with its heading.
var overviewSections = []struct{ op, heading string }{
	{bench.OpExchange, "A whole key exchange"},
	{bench.OpSign, "Signing"},
	{bench.OpVerify, "Verifying"},
}

// overview adds a table for each section, with a column for each contestant. It
// adds nothing if they would not fit on the page, or would leave a scheme out.
func (p *Page) overview(r *bench.Results) (added bool) {
	var headings []string
	var grids []*grid
	shown := map[string]bool{}
	for _, section := range overviewSections {
		rows := withOp(r.Results, section.op)
		if len(rows) == 0 {
			continue
		}
		for _, row := range rows {
			shown[row.Scheme] = true
		}
		headings = append(headings, section.heading)
		grids = append(grids, contestantGrid(r, rows))
	}
	if len(shown) < len(r.Schemes) || slices.ContainsFunc(grids, func(g *grid) bool { return !fits(g.widths) }) {
		return false
	}
	align(grids)
	for i, g := range grids {
		p.Heading(headings[i])
		p.grid(g)
	}
	return true
}

// contestantGrid lays out the rows of one op, with a line for each scheme. A variant
// gets a line of its own, as few schemes have one.
func contestantGrid(r *bench.Results, rows []*bench.Result) *grid {
	columnOf := func(row *bench.Result) string {
		return (&bench.Result{Impl: row.Impl, Build: row.Build, ISA: row.ISA, Threads: row.Threads}).Label()
	}
	header := []string{"", "", "level", "bytes"}
	for _, column := range groupBy(rows, columnOf) {
		header = append(header, columnOf(column[0]))
	}
	var lines [][]string
	for _, ofLine := range groupBy(rows, func(row *bench.Result) [2]string { return [2]string{row.Scheme, row.Variant} }) {
		first, s := ofLine[0], r.Scheme(ofLine[0].Scheme)
		line := slices.Repeat([]string{units.Missing}, len(header))
		line[0] = s.Name
		line[1] = status(s)
		line[2] = units.Count(s.NISTLevel)
		line[3] = fmt.Sprintf("%.0f", bytesSent(s, first.Op))
		if first.Variant != "" {
			line[0] += " " + first.Variant
		}
		for _, row := range ofLine {
			line[slices.Index(header, columnOf(row))] = units.BriefTiming(row)
		}
		lines = append(lines, line)
	}
	return newGrid(header, lines)
}
