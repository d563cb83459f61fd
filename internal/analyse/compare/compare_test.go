package compare

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/testenv"
	"github.com/keyrace/keyrace/internal/testenv/fake"
)

// A state is that of a machine during one run.
type state struct {
	// clock stretches every slice, and load is the share of them that lose the core.
	clock, load float64
}

// simulate returns a run of four schemes. Rows whose id begins with slow take 20 % longer.
func simulate(random *testenv.Stream, machine state, slow string) *bench.Results {
	samples := func(ns float64) []bench.Sample {
		ns *= machine.clock * (1 + 0.01*random.NormFloat64()) // Memory lies differently in each run.
		return fake.Samples(func(int) float64 {
			if random.Float64() < machine.load {
				return ns * (1.5 + 2*random.Float64())
			}
			return ns * (1 + 0.02*random.ExpFloat64())
		})
	}
	r := fake.Results()
	r.Method.Yardstick = samples(700)
	for _, scheme := range []string{"a", "b", "c", "d"} {
		for _, row := range fake.Exchange(r, scheme, "keyrace", 1e4, 2e4, 3e4) {
			if strings.HasPrefix(row.ID, slow) {
				row.NS.Median *= 1.2
			}
			row.Samples = samples(row.NS.Median)
			row.NS = bench.Summarize(row.Samples)
		}
	}
	return r
}

func compared(t *testing.T, before, after *bench.Results, threshold float64) *Comparison {
	t.Helper()
	c, err := Runs(before, after, threshold)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := json.Marshal(c); err != nil {
		t.Fatal(err)
	}
	return c
}

func TestFalseAlarmsAndPower(t *testing.T) {
	random := testenv.Random("states")
	states := []state{{1, 0}, {1, 0.5}, {1.02, 0}, {0.99, 0.3}, {1, 0.05}}
	alarms, caught := 0, 0
	for i := range 100 {
		before := simulate(random, states[i%5], "none")
		machine := states[i/5%5]
		if compared(t, before, simulate(random, machine, "none"), 0.1).Regressions() > 0 {
			alarms++
		}
		c := compared(t, before, simulate(random, machine, "b/"), 0.1)
		blamesOthers := slices.ContainsFunc(c.Rows, func(row *Row) bool { return row.Regression && row.ID[0] != 'b' })
		if c.Regressions() > 0 && !blamesOthers {
			caught++
		}
	}
	if alarms > 2 || caught < 95 {
		t.Errorf("of 100 pairs: %d false alarms, %d slowdowns caught", alarms, caught)
	}
}

// scaled returns a run of four schemes in which the rows and the yardstick take so many times as long.
func scaled(rows, yardstick float64) *bench.Results {
	r := fake.Results()
	r.Method.Yardstick = fake.Samples(func(int) float64 { return 700 * yardstick })
	for _, scheme := range []string{"a", "b", "c", "d"} {
		fake.Exchange(r, scheme, "keyrace", 1e4*rows, 2e4*rows, 3e4*rows)
	}
	return r
}

func TestVerdictsWhenEveryRowChanges(t *testing.T) {
	for _, c := range []struct {
		rows, yardstick, threshold float64
		verdict                    Verdict
		regression                 bool
		advice                     string
	}{
		{1, 1, 0.1, Within, false, ""},
		{1.03, 1, 0.1, Within, false, ""},
		{1.07, 1, 0.1, Slower, false, ""},
		{1.16, 1, 0.1, Slower, true, ""},
		{1.16, 1, 0.2, Slower, false, ""},
		{0.8, 1, 0.1, Faster, false, ""},
		{1.02, 1.02, 0.1, Within, false, ""},
		{1.25, 1.25, 0.1, Inconclusive, false, adviceDrift},
		{1.6, 1.25, 0.1, Inconclusive, false, adviceDrift},
		{1, 0.8, 0.1, Inconclusive, false, adviceDrift},
		{2, 1.25, 0.1, Slower, true, ""},
	} {
		for _, row := range compared(t, scaled(1, 1), scaled(c.rows, c.yardstick), c.threshold).Rows {
			rightChange := math.Abs(*row.Change+1-c.rows/c.yardstick) < 1e-9
			if row.Verdict != c.verdict || row.Regression != c.regression || row.Advice != c.advice || !rightChange {
				t.Fatalf("%+v: got %+v, with a change of %v", c, row, *row.Change)
			}
		}
	}
}

// single returns a run of one row with the given slices.
func single(random bool, times ...float64) *bench.Results {
	r := fake.Results()
	row := fake.Row(r, "a", "go", "keygen", 1)
	row.Random, row.Samples = random, nil
	for round, ns := range times {
		row.Samples = append(row.Samples, bench.Sample{Round: round, Ops: 1, NS: ns})
	}
	row.NS = bench.Summarize(row.Samples)
	return r
}

func TestVerdictsOnScatteredOrFewSlices(t *testing.T) {
	search := single(true, 5, 12, 20, 22, 31, 60)
	steady := single(false, slices.Repeat([]float64{10}, 30)...)
	for name, c := range map[string]struct {
		before, after *bench.Results
		verdict       Verdict
		advice        string
	}{
		"a search as before":           {search, single(true, 70, 15, 44, 28, 90, 33), Inconclusive, adviceCalls},
		"a search 100 times slower":    {search, single(true, 500, 1200, 2000, 2200, 3100, 6000), Slower, ""},
		"one call of that search":      {search, single(true, 2500), Slower, ""},
		"one unlucky call":             {search, single(true, 100), Inconclusive, adviceCalls},
		"few slices":                   {single(false, 10, 10), single(false, 10, 10), Inconclusive, adviceSlices},
		"one slice, 100 times slower":  {steady, single(false, 1000), Slower, ""},
		"scatter":                      {steady, single(false, 8, 9, 10, 11, 12, 13), Inconclusive, adviceNoise},
		"a cost in most slices":        {steady, single(false, append(slices.Repeat([]float64{20, 21, 22}, 7), slices.Repeat([]float64{10}, 9)...)...), Inconclusive, adviceNoise},
		"a clock that sometimes stood": {single(false, 0, 10, 10), single(false, 0, 10, 10), Inconclusive, adviceSlices},
	} {
		row := compared(t, c.before, c.after, 0.1).Rows[0]
		if row.Verdict != c.verdict || row.Advice != c.advice || row.Regression != (c.verdict == Slower) {
			t.Errorf("%s: got %+v, from %v to %v", name, row, *row.Low, *row.High)
		}
	}
}

func TestTheMedianHasTheIntervalThatARaceGivesIt(t *testing.T) {
	var s series
	for n := 1; n <= 40; n++ {
		s = append(s, float64(n))
		got, ok := s.quantile(median)
		want := bench.Median(s)
		if ok != (want.Low != nil) {
			t.Fatalf("%d slices: has an interval: %t, want %t", n, ok, !ok)
		}
		if ok && (math.Abs(got.low-*want.Low) > 1 || math.Abs(got.high-*want.High) > 1) {
			t.Errorf("%d slices: got %v, want from %v to %v", n, got, *want.Low, *want.High)
		}
	}
}

func TestRowsArePairedAcrossISAs(t *testing.T) {
	run := func(isas string) *bench.Results {
		r := fake.Results()
		fake.Row(r, "a", "go", "keygen", 1)
		for isa := range strings.FieldsSeq(isas) {
			row := fake.Row(r, "a", "keyrace", "keygen", map[string]float64{"generic": 50, "avx2": 10, "avx512": 7}[isa])
			row.ID, row.ISA = isa, isa
		}
		return r
	}
	for _, c := range []struct{ oldISAs, newISAs, want string }{
		{"avx2", "generic", "[avx2 generic slower] [] [] 1"},
		{"generic avx2", "generic", "[generic generic within-threshold avx2 generic slower] [] [] 1"},
		{"generic avx2", "avx2", "[avx2 avx2 within-threshold] [] [generic] 0"},
		{"avx2", "generic avx512", "[avx2 avx512 faster] [generic] [] 0"},
		{"avx2", "", "[] [] [avx2] 0"},
	} {
		comparison := compared(t, run(c.oldISAs), run(c.newISAs), 0.1)
		var rows []string
		for _, row := range comparison.Rows[1:] {
			rows = append(rows, row.OldID, row.ID, string(row.Verdict))
		}
		if got := fmt.Sprint(rows, comparison.Added, comparison.Gone, comparison.Regressions()); got != c.want {
			t.Errorf("%s, then %s: got %s, want %s", c.oldISAs, c.newISAs, got, c.want)
		}
	}
}

func TestRowsAddedGoneAndFailed(t *testing.T) {
	before, after := fake.Results(), fake.Results()
	fake.Row(before, "a", "go", "gone", 1)
	fake.Row(before, "a", "go", "breaks", 1)
	fake.Row(after, "a", "go", "added", 1)
	if _, err := Runs(before, after, 0.1); err == nil {
		t.Error("runs with nothing in common were compared")
	}
	broken := fake.Row(after, "a", "go", "breaks", 1)
	broken.NS, broken.Error = nil, "crashed"
	c := compared(t, before, after, 0.1)
	if got := fmt.Sprintln(c.Added, c.Gone, c.Regressions(), c.Rows[0].Verdict); got != "[a/go/added] [a/go/gone] 1 failed\n" {
		t.Errorf("got %s", got)
	}
}

func TestLoadDoesNotFailRowsTimedByTheWallClock(t *testing.T) {
	before, after := scaled(1, 1), scaled(1.8, 1)
	after.Method.CPUShare = new(0.5)
	waits, threaded := after.Results[0], after.Results[1]
	waits.Clock = bench.WallClock
	threaded.Threads = 2
	after.Warn(bench.WarnCores, "Too few cores.", threaded.ID)
	rows := compared(t, before, after, 0.1).Rows
	for i, advice := range []string{adviceDrift, adviceCores, ""} {
		if rows[i].Advice != advice || rows[i].Regression != (advice == "") {
			t.Errorf("got %+v, want the advice %q", rows[i], advice)
		}
	}
}

func TestAnIsolatedOpMustPassTheThresholdTwice(t *testing.T) {
	for _, c := range []struct {
		keygen, decaps float64
		regressions    int
		advice         string
	}{
		{1.15, 1, 0, adviceAlone},
		{1.25, 1, 1, ""},
		{1.15, 1.07, 1, ""},
	} {
		before, after := fake.Results(), fake.Results()
		fake.Exchange(before, "a", "go", 1, 100, 1)
		fake.Exchange(after, "a", "go", c.keygen, 100, c.decaps)
		got := compared(t, before, after, 0.1)
		if got.Regressions() != c.regressions || got.Rows[0].Advice != c.advice {
			t.Errorf("%+v: got %d regressions, and %+v", c, got.Regressions(), got.Rows[0])
		}
	}
}

func TestUnlikeRunsAreNamed(t *testing.T) {
	for want, alter := range map[string]func(*bench.Results){
		"machines differ":            func(r *bench.Results) { r.Machine.CPU = "Other CPU" },
		"compilers differ":           func(r *bench.Results) { r.Machine.Go = "go1.27" },
		"wall clock, then cpu clock": func(r *bench.Results) { r.Method.Clock = bench.CPUClock },
		"off, then on":               func(r *bench.Results) { r.Machine.FIPS = true },
		"2, then 1":                  func(r *bench.Results) { r.Machine.GOMAXPROCS = 1 },
		"no yardstick":               func(r *bench.Results) { r.Method.Yardstick = nil },
	} {
		before, after := scaled(1, 1), scaled(1, 1)
		before.Method.Clock, after.Method.Clock = "", bench.WallClock
		before.Machine.GOMAXPROCS = 2
		alter(after)
		if got := compared(t, before, after, 0.1).Warnings; len(got) != 1 || !strings.Contains(got[0], want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
