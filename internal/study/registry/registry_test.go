package registry

import (
	"testing"

	"github.com/keyrace/keyrace/bench"
)

func TestEveryPublishedFigureHasATolerance(t *testing.T) {
	for _, s := range All() {
		_, claims := s.Judge(new(bench.Results))
		for _, c := range claims {
			if c.Published != nil && (c.Tolerance == nil || c.Min == nil) {
				t.Errorf("%s: %q has none", s.Name, c.Text)
			}
		}
	}
}

func TestTablesHaveACellForEachColumnAndNoText(t *testing.T) {
	for _, s := range All() {
		tables, _ := s.Judge(new(bench.Results))
		for _, table := range tables {
			if table.Rows != nil || table.Cells == nil {
				t.Errorf("%s: %q has %d rows of text and %d of cells", s.Name, table.Title, len(table.Rows), len(table.Cells))
			}
			for _, cells := range table.Cells {
				if len(cells) != len(table.Header) {
					t.Errorf("%s: %q has a row of %d cells under %q", s.Name, table.Title, len(cells), table.Header)
				}
			}
		}
	}
}
