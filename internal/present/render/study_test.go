package render

import (
	"strings"
	"testing"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/testenv/fake"
)

func TestEveryFormatShowsAnInconclusiveClaim(t *testing.T) {
	r := bench.NewResults()
	samples := []bench.Sample{{Ops: 1, NS: 100}}
	r.Results = []*bench.Result{{ID: "a", Scheme: "a", Op: "op", Threads: 1, Samples: samples, NS: bench.Summarize(samples)}}
	r.Study = &bench.Study{Claims: []bench.Claim{{
		Text: "Faster", Rows: []string{"a"}, Unit: "x", Published: new(1.2), Min: new(1.14), Tolerance: new(0.05),
		Measured: new(1.2), Low: new(1.1), High: new(1.3), Verdict: bench.Inconclusive, Reason: "raise --time",
	}}}
	for _, format := range Names() {
		bound := "over 1.14x"
		switch format {
		case "json":
			bound = `"tolerance"`
		case "csv":
			bound = ",1.2,1.2,1.1,1.3,1.14,"
		}
		out := strings.NewReplacer(`\`, "", "{}", "").Replace(written(t, format, r))
		for _, want := range []string{"inconclusive", "raise --time", bound} {
			if !strings.Contains(out, want) {
				t.Errorf("%s lacks %q", format, want)
			}
		}
	}
}

func TestAStudysTablesAreWrittenFromTheirNumbers(t *testing.T) {
	r := fake.Results()
	step, none := bench.Cell{Kind: bench.CellText, Text: "-step_1"}, bench.Cell{Kind: bench.CellMissing}
	time := bench.Cell{Kind: bench.CellMeasured, Value: new(1234.5), Low: new(1200.0), High: new(1270.0), Unit: bench.UnitNanoseconds}
	r.Study = &bench.Study{Name: "s", Tables: []bench.Table{{
		Title: "Steps", Header: []string{"step", "time", "paper"},
		Rows: [][]string{{"stale", "stale", "stale"}}, Cells: [][]bench.Cell{{step, time, none}},
	}}}
	for format, want := range map[string]string{
		"csv":      "table,step,time (ns),time low,time high,,,,,,\nSteps,'-step_1,1234.5,1200,1270,",
		"markdown": "| step | time |\n|---|--:|\n| -step\\_1 | 1.23 µs ±3% |",
		"latex":    "step & time \\tabularnewline\n\\midrule\n-step\\_1 & 1.23 \\textmu{}s $\\pm$3\\% \\tabularnewline",
	} {
		if got := written(t, format, r); !strings.Contains(got, want) {
			t.Errorf("%s lacks %q:\n%s", format, want, got)
		}
	}
}

func TestAFiguresNameCannotLeaveItsFolder(t *testing.T) {
	ratio := bench.Cell{Value: new(2.0), Unit: bench.UnitRatio}
	table := bench.Table{Header: []string{"", "here"}, Cells: [][]bench.Cell{{}, {{}, ratio, ratio}}}
	got := studyFigures(&bench.Study{Name: "../S", Figures: []bench.Figure{{Name: `..\x`, Table: table}, {Form: bench.FormLines, Table: table}}})
	if len(got) != 1 || got[0].Name != "-s--x" {
		t.Errorf("got %+v", got)
	}
}
