package study

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/race/peer"
)

// kexResults makes up results that agree with the paper, but for the given times in
// ns. A time of zero leaves the row out.
func kexResults(times map[string]float64) *bench.Results {
	r := new(bench.Results)
	for _, s := range kexSchemes {
		ns, given := times[s.name]
		if !given {
			ns = map[kexGroup]float64{kexForScale: 1e4, kexWinner: 1e5, kexClassical: 2e5, kexThird: 1e6, kexPostQuantum: 1e8}[s.group]
		} else if ns == 0 {
			continue
		}
		row := &bench.Result{
			ID: s.name, Scheme: s.name, Impl: catalog.Ours, Op: s.op(), Threads: 1,
			Messages: &bench.Messages{PublicBytes: s.bytes[0], CiphertextBytes: s.bytes[1]},
		}
		for round := range 20 {
			row.Samples = append(row.Samples, bench.Sample{Round: round, Ops: 100, NS: ns})
		}
		row.NS = bench.Summarize(row.Samples)
		r.Results = append(r.Results, row)
	}
	return r
}

func TestKexVerdicts(t *testing.T) {
	longer, unmeasured := kexResults(nil), kexResults(nil)
	query{scheme: "newhope", op: bench.OpExchange}.in(longer).Messages.CiphertextBytes++
	query{scheme: "newhope", op: bench.OpExchange}.in(unmeasured).Messages = nil
	// The slowest row of all decides nothing by its one slice.
	oneSlice := kexResults(nil)
	slowest := query{scheme: "sike-p751", op: bench.OpExchange}.in(oneSlice)
	slowest.Samples = slowest.Samples[:1]
	slowest.NS = bench.Summarize(slowest.Samples)
	for _, c := range []struct {
		what string
		r    *bench.Results
		want string
	}{
		{"as published, with today's schemes faster still", kexResults(nil), "+++"},
		{"Frodo ahead of BCNS15", kexResults(map[string]float64{"frodo-recommended": 9e5}), "-++"},
		{"Frodo level with BCNS15", kexResults(map[string]float64{"frodo-recommended": 1e6}), "~++"},
		{"ECDH ahead of LN16 alone", kexResults(map[string]float64{"ecdh-p256": 9e4, "newhope": 5e4}), "+-+"},
		{"BCNS15 ahead of NewHope", kexResults(map[string]float64{"bcns15": 9e4}), "+-+"},
		{"no RSA-3072", kexResults(map[string]float64{"rsa-3072": 0}), "+?+"},
		{"one slice of SIKE", oneSlice, "~~+"},
		{"no X25519", kexResults(map[string]float64{"x25519": 0}), "+++"},
		{"a longer message", longer, "++-"},
		{"no messages", unmeasured, "++?"},
		{"no rows", new(bench.Results), "???"},
	} {
		// The verdicts must come from what a file holds.
		saved, _ := json.Marshal(c.r)
		r := new(bench.Results)
		if err := json.Unmarshal(saved, r); err != nil {
			t.Fatal(err)
		}
		s, _ := Named("kex-2018")
		tables, claims := s.Judge(r)
		if got := marks(claims); got != c.want {
			t.Errorf("%s: the verdicts are %s, want %s", c.what, got, c.want)
		}
		for _, table := range tables {
			for _, row := range table.Rows {
				if len(row) != len(table.Header) || strings.HasPrefix(row[0], "si") && row[1] != string(bench.StatusBroken) {
					t.Errorf("%s: %s has the row %q", c.what, table.Title, row)
				}
			}
		}
	}
}

func TestKexBarsAreLogarithmic(t *testing.T) {
	// From 0.01 to 100 ms, a quarter of the width is a factor of ten.
	want := map[string]int{"ln16": kexBarWidth / 4, "bcns15": kexBarWidth / 2, "sike-p751": kexBarWidth}
	for _, row := range kexTimes(kexResults(nil)).Rows {
		if columns, ok := want[row[0]]; ok && row[4] != strings.Repeat("█", columns) {
			t.Errorf("%q should have a bar of %d columns", row, columns)
		}
	}
}

func TestKexRacesEachSchemeOnce(t *testing.T) {
	s, _ := Named("kex-2018")
	entrants := s.Entrants(append(s.Own(), peer.Implementations(catalog.Schemes())...))
	if len(entrants) != 15+2 {
		t.Errorf("%d entrants", len(entrants))
	}
	for _, impl := range entrants {
		if keygen := slices.Equal(impl.Race, []string{bench.OpKeygen}); keygen != (impl.Scheme.Family == "rsa") {
			t.Errorf("%s races %v", impl.Scheme.Name, impl.Race)
		}
	}
}

func TestMessagesAreMeasured(t *testing.T) {
	r := &bench.Results{Results: []*bench.Result{{Scheme: "bcns15", Impl: catalog.Ours}, {Scheme: "bcns15", Impl: "liboqs"}}}
	measureMessages(context.Background(), r)
	if ours := r.Results[0].Messages; ours == nil || *ours != (bench.Messages{PublicBytes: 4096, CiphertextBytes: 4224}) || r.Results[1].Messages != nil {
		t.Errorf("ours are %v, and the peer's %v", ours, r.Results[1].Messages)
	}
}
