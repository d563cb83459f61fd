package render

import (
	"encoding/csv"
	"slices"
	"strings"
	"testing"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/testenv"
	"github.com/keyrace/keyrace/internal/testenv/fake"
)

func TestCSVHasTheIntervalsOfMedianAndMean(t *testing.T) {
	r := fake.Results(fake.KEM("new", bench.StatusStandard, 3, 1000))
	row := fake.Row(r, "new", "keyrace", "keygen", 2)
	row.NS = &bench.Timing{Median: 2, Low: new(1.0), High: new(3.0), Mean: 5, MeanLow: new(4.0), MeanHigh: new(6.5)}
	records := testenv.Must(csv.NewReader(strings.NewReader(written(t, "csv", r))).ReadAll())
	for column, want := range map[string]string{"low_ns": "1", "high_ns": "3", "mean_ns": "5", "mean_low_ns": "4", "mean_high_ns": "6.5"} {
		if got := records[1][slices.Index(records[0], column)]; got != want {
			t.Errorf("%s is %q, want %s", column, got, want)
		}
	}
	if place := slices.Index(records[0], "error"); place != 35 {
		t.Errorf("the column error has moved to place %d", place)
	}
}
