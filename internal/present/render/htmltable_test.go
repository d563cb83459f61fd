package render

import (
	"slices"
	"testing"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/testenv/fake"
)

func TestPageLeavesOutColumnsWithoutFigures(t *testing.T) {
	r := fake.Results(fake.KEM("new", bench.StatusStandard, 3, 1000))
	fake.Row(r, "new", "go", "keygen", 8e4)
	fake.Row(r, "new", "keyrace", "keygen", 1e4).HeapBytes = new(64.0)

	got := htmlTables(r)[0].Header
	want := []string{"scheme", "status", "op", "impl", "time", "vs fastest", "per second", "heap"}
	if !slices.Equal(got, want) {
		t.Errorf("the columns are %q, want %q", got, want)
	}
}
