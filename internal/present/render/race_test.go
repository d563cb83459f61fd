package render

import (
	"strings"
	"testing"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/testenv/fake"
)

func TestRangesDoNotWrapARow(t *testing.T) {
	const impl = "a-library with-a-long-label"
	r := fake.Results(fake.KEM("kem", bench.StatusStandard, 3, 1000))
	fake.Exchange(r, "kem", ours, 1e4, 2e4, 3e4)
	fake.Exchange(r, "kem", impl, 2e4, 4e4, 6e4)
	fake.Row(r, "signature", ours, bench.OpSign, 1e4)
	fake.Row(r, "signature", impl, bench.OpSign, 2e4)
	for _, row := range r.Results {
		median := row.NS.Median
		row.Samples = fake.Samples(func(round int) float64 { return median * float64(1+round%len(row.Impl)) })
		row.NS = bench.Summarize(row.Samples)
		row.Memory = bench.Memory{HeapBytes: new(12345.0), Allocs: new(12.0), StackBytes: new(12345)}
	}

	text := written(t, "table", r)
	// The exchange and the signature each take two tables.
	if got := strings.Count(text, "\n  "+impl+"  "); got != 4 {
		t.Errorf("%d lines have the whole label, want 4:\n%s", got, text)
	}
	tables, _, _ := strings.Cut(text, intervalLegend)
	for line := range strings.SplitSeq(tables, "\n") {
		if strings.HasPrefix(strings.TrimSpace(line), "(") {
			t.Errorf("a range is on a line of its own:\n%s", text)
		}
	}
}
