package render_test

import (
	"io"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/analyse/choose"
	"github.com/keyrace/keyrace/internal/analyse/compare"
	"github.com/keyrace/keyrace/internal/analyse/history"
	"github.com/keyrace/keyrace/internal/analyse/resultfile"
	"github.com/keyrace/keyrace/internal/measure/energy"
	"github.com/keyrace/keyrace/internal/measure/link"
	"github.com/keyrace/keyrace/internal/present/render"
	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/race/peer"
	"github.com/keyrace/keyrace/internal/study"
	"github.com/keyrace/keyrace/internal/study/registry"
	"github.com/keyrace/keyrace/internal/testenv"
	"github.com/keyrace/keyrace/internal/testenv/damage"
	"github.com/keyrace/keyrace/internal/testenv/fake"
)

// fill gives a row every figure that a file can hold, in few slices.
func fill(r *bench.Results, row *bench.Result) {
	start := time.Unix(int64(2*len(r.Results)), 0).UTC()
	joules := 1e-8 * row.NS.Median
	row.Samples = row.Samples[:6]
	row.Memory = bench.Memory{HeapBytes: new(64.0), Allocs: new(1.0), StackBytes: new(4096)}
	row.Instructions, row.Messages = 1000, &bench.Messages{PublicBytes: 32, CiphertextBytes: 32}
	row.Windows = []bench.Window{{Start: start, End: start.Add(time.Second), Ops: 100, Joules: new(10.0)}}
	row.Energy = &bench.Energy{Joules: joules, Low: new(0.9 * joules), High: new(1.1 * joules), Watts: new(10.0), IdleWatts: new(2.0)}
}

// race returns the rows of a small race, with or without a study's tables.
func race(withStudy bool) *bench.Results {
	r := fake.Results(fake.KEM("a", bench.StatusStandard, 3, 1000), fake.KEM("b", bench.StatusClassical, 0, 32))
	for _, row := range fake.Exchange(r, "a", catalog.Ours, 10, 20, 30) {
		row.ISA = "avx2"
	}
	fake.Row(r, "a", "go", bench.OpExchange, 90)
	fake.Exchange(r, "b", "go", 100, 200, 300)[0].Random = true
	fake.Row(r, "b", "go", "handshake", 900).Handshakes = &bench.Handshakes{Completed: 9, P99: new(1e3), SentBytes: 1, ReceivedBytes: 1}
	for _, row := range r.Results {
		fill(r, row)
	}
	if withStudy {
		r.Study = &bench.Study{
			Name:   "made-up",
			Tables: []bench.Table{{Title: "t", Header: []string{"a", "b"}, Rows: [][]string{{"1", "x"}, {"2", "y"}}}},
			Claims: []bench.Claim{{Rows: []string{"a/go/exchange"}, Published: new(2.0), Measured: new(3.0), Low: new(2.0), High: new(4.0), Unit: "x"}},
		}
	}
	return r
}

// raceOf returns a row for each op that a study would race.
func raceOf(s study.Study) *bench.Results {
	r := fake.Results()
	for i, impl := range s.Entrants(append(s.Own(), peer.Implementations(catalog.Schemes())...)) {
		r.Schemes = append(r.Schemes, impl.Scheme)
		for _, op := range impl.Race {
			row := fake.Row(r, impl.Scheme.Name, impl.Name, op, float64(1000+100*i))
			row.ID, row.Variant, row.ISA = row.ID+"/"+impl.Variant, impl.Variant, impl.ISA
			fill(r, row)
		}
	}
	return r
}

// fuzzAccepted damages one of the files and, if resultfile would accept it, calls use
// with the file before and after. The fuzzer also picks reader, from 0 up to readers.
func fuzzAccepted(f *testing.F, files []func() *bench.Results, readers int, use func(t *testing.T, file, reader int, whole, damaged *bench.Results)) {
	var originals []func() *bench.Results
	for i, file := range files {
		originals = append(originals, sync.OnceValue(file))
		for reader := range readers {
			if i == 0 || !testing.Short() {
				f.Add(uint8(i), uint8(reader), []byte{}, "")
				f.Add(uint8(i), uint8(reader), testenv.Random(f.Name()).Bytes(2*damage.EditBytes), "\x1b<|\n世")
			}
		}
	}
	testenv.Fuzz(f, func(t *testing.T, file, reader uint8, edits []byte, text string) {
		i := int(file) % len(files)
		whole := originals[i]()
		if damaged := damage.Value(whole, edits, text); resultfile.Validate(damaged) == nil {
			use(t, i, int(reader)%readers, whole, damaged)
		} else if len(edits) == 0 {
			t.Error("the undamaged file is refused")
		}
	})
}

var races = []func() *bench.Results{func() *bench.Results { return race(false) }, func() *bench.Results { return race(true) }}

func FuzzFormats(f *testing.F) {
	formats := slices.DeleteFunc(render.Names(), func(name string) bool { return name == "html" })
	fuzzAccepted(f, races, len(formats), func(t *testing.T, _, format int, _, damaged *bench.Results) {
		write(t, formats[format], damaged)
	})
}

func FuzzAdvice(f *testing.F) {
	costs := []choose.Cost{choose.Time, choose.Energy, choose.Bytes}
	fuzzAccepted(f, races, len(costs), func(t *testing.T, _, cost int, _, damaged *bench.Results) {
		need := choose.Need{
			Classical: true, Side: choose.Both, By: costs[cost], Slower: 1,
			Link: link.Link{Rate: 1e6, RTT: time.Second, MTU: link.DefaultHeaderBytes + 1, HeaderBytes: link.DefaultHeaderBytes},
		}
		if advice, err := choose.Rank(damaged, need); err == nil {
			writeSummary(t, render.Advice(advice))
		}
	})
}

func FuzzComparison(f *testing.F) {
	fuzzAccepted(f, races, 1, func(t *testing.T, _, _ int, whole, damaged *bench.Results) {
		for _, pair := range [][2]*bench.Results{{whole, damaged}, {damaged, whole}, {damaged, damaged}} {
			if comparison, err := compare.Runs(pair[0], pair[1], 0.1); err == nil {
				writeSummary(t, render.Comparison(comparison))
			}
		}
	})
}

func FuzzEnergyWindows(f *testing.F) {
	fuzzAccepted(f, races, 1, func(_ *testing.T, _, _ int, _, damaged *bench.Results) {
		_ = energy.CheckWindows(damaged) // It may refuse the file, but must not panic.
	})
}

func FuzzReport(f *testing.F) {
	fuzzAccepted(f, races[1:], 1, func(t *testing.T, _, _ int, _, damaged *bench.Results) {
		report := render.NewReport("", history.Of([]history.Run{
			{Name: "a", Results: damaged}, {Name: "b", Results: fake.Results()}, {Name: "c", Results: damaged},
		}))
		if err := report.WriteHTML(io.Discard); err != nil {
			t.Error(err)
		}
	})
}

func FuzzJudge(f *testing.F) {
	var files []func() *bench.Results
	for _, s := range registry.All() {
		files = append(files, func() *bench.Results { return raceOf(s) })
	}
	fuzzAccepted(f, files, 1, func(t *testing.T, file, _ int, _, damaged *bench.Results) {
		registry.All()[file].Conclude(damaged)
		damaged.Results = damaged.Results[:1] // FuzzFormats tests the rows.
		write(t, "markdown", damaged)
		write(t, "json", damaged)
	})
}

func write(t *testing.T, name string, r *bench.Results) {
	t.Helper()
	format, err := render.Named(name)
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	if err := format.Write(&text, r); err != nil || text.Len() == 0 {
		t.Errorf("as %s: %d bytes, and the error %v", name, text.Len(), err)
	}
}

func writeSummary(t *testing.T, s render.Summary) {
	t.Helper()
	for _, format := range render.SummaryFormats {
		if err := s.Write(io.Discard, format); err != nil {
			t.Errorf("%q as %s: %v", s.Conclusion, format, err)
		}
	}
}
