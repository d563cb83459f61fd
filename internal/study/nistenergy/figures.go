package nistenergy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/study/cell"
	"github.com/keyrace/keyrace/internal/study/thesis"
)

var kindNames = map[bench.Kind]string{
	bench.KindKEM: "Key exchanges", bench.KindEncryption: "Encryption schemes", bench.KindSignature: "Signatures",
}

// draw gives each kind a figure, in which each level is a series, and another for
// its schemes of no known level.
func draw(r *bench.Results) (figures []bench.Figure) {
	together := func(a, b []*contestant) bool {
		return a[0].scheme.Kind == b[0].scheme.Kind && (claimedLevel(a[0].scheme) == 0) == (claimedLevel(b[0].scheme) == 0)
	}
	for _, groups := range groupAdjacent(rankedGroups(r), together) {
		figures = append(figures, rankingFigure(groups))
	}
	return figures
}

func rankingFigure(groups [][]*contestant) bench.Figure {
	first, by := groups[0][0].scheme, criterionFor(slices.Concat(groups...))
	figure := bench.Figure{Name: "ranking-" + string(first.Kind), Form: bench.FormBars, Axis: by.name, Table: bench.Table{
		Title: kindNames[first.Kind] + ", ranked within each level", Header: []string{"scheme"},
		Note: "Each bar is the three calls together, with its 95 % interval. The code is keyrace's unless it is named. " +
			"Levels are the submitters' claims. The extract of the thesis has no figures to set beside them.",
	}}
	if claimedLevel(first) == 0 {
		figure.Name += "-no-level"
		figure.Title = kindNames[first.Kind] + " of no known level"
	}
	for i, group := range groups {
		figure.Header = append(figure.Header, levelName(group[0].scheme))
		for _, c := range group {
			name := fmt.Sprintf("%s (%s)", c.scheme.Name, cmp.Or(c.scheme.Status, "unknown"))
			if c.row.Impl != catalog.Ours {
				name += ", " + shortLabel(c.row)
			}
			cells := slices.Repeat([]bench.Cell{cell.Missing()}, 1+len(groups))
			cells[0] = cell.Text(name)
			cells[1+i] = by.sumCell(c.calls...)
			figure.Cells = append(figure.Cells, cells)
		}
	}
	return figure
}

func findings(r *bench.Results) (sentences []string) {
	sameKind := func(a, b []*contestant) bool { return a[0].scheme.Kind == b[0].scheme.Kind }
	for _, groups := range groupAdjacent(rankedGroups(r), sameKind) {
		var leaders []string
		for _, group := range groups {
			first := group[0].scheme
			leaders = append(leaders, fmt.Sprintf("%s (%s, %s)", first.Name, levelName(first), cmp.Or(first.Status, "status unknown")))
		}
		sentences = append(sentences, fmt.Sprintf("%s that rank first: %s.", kindNames[groups[0][0].scheme.Kind], strings.Join(leaders, ", ")))
	}
	return append(sentences, thesis.WithoutMeter(r, "a ranking by energy")...)
}
