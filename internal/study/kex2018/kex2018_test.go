package kex2018

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/race/peer"
	"github.com/keyrace/keyrace/internal/study"
	"github.com/keyrace/keyrace/internal/study/studytest"
)

// madeUpResults makes up results that agree with the paper, but for the given times in
// ns. A time of zero leaves the row out.
func madeUpResults(times map[string]float64) *bench.Results {
	groupTimes := map[group]float64{forScale: 1e4, fastestTwo: 1e5, classical: 2e5, thirdFastest: 1e6, otherPostQuantum: 1e8}
	r := new(bench.Results)
	for _, s := range schemes {
		ns, given := times[s.name]
		if !given {
			ns = groupTimes[s.group]
		}
		if ns == 0 {
			continue
		}
		row := studytest.AddRow(r, bench.Result{Scheme: s.name, Impl: catalog.Ours, Op: s.op()}, ns)
		row.Messages = &bench.Messages{PublicBytes: s.bytes[0], CiphertextBytes: s.bytes[1]}
	}
	return r
}

func TestVerdicts(t *testing.T) {
	newHope := study.Query{Scheme: "newhope", Op: bench.OpExchange}
	longer := madeUpResults(nil)
	newHope.Find(longer).Messages.CiphertextBytes++
	unmeasured := madeUpResults(nil)
	newHope.Find(unmeasured).Messages = nil
	// A row without an interval leaves a claim open, even if it is by far the slowest.
	oneSlice := madeUpResults(nil)
	studytest.KeepOneSlice(study.Query{Scheme: "sike-p751", Op: bench.OpExchange}.Find(oneSlice))

	// Another library's NewHope is slower than ECDH, and its Frodo changes nothing.
	withOthers := madeUpResults(nil)
	studytest.AddRow(withOthers, bench.Result{Scheme: "newhope", Impl: "liboqs", Op: bench.OpExchange}, 5e5)
	studytest.AddRow(withOthers, bench.Result{Scheme: "frodo-recommended", Impl: "liboqs", Op: bench.OpExchange}, 2e8)

	for _, c := range []struct {
		what string
		r    *bench.Results
		want string
	}{
		{"as published, with today's schemes faster still", madeUpResults(nil), "+++"},
		{"Frodo ahead of BCNS15", madeUpResults(map[string]float64{"frodo-recommended": 9e5}), "-++"},
		{"Frodo level with BCNS15", madeUpResults(map[string]float64{"frodo-recommended": 1e6}), "~++"},
		{"ECDH ahead of LN16 alone", madeUpResults(map[string]float64{"ecdh-p256": 9e4, "newhope": 5e4}), "+-+"},
		{"BCNS15 ahead of NewHope", madeUpResults(map[string]float64{"bcns15": 9e4}), "+-+"},
		{"no RSA-3072", madeUpResults(map[string]float64{"rsa-3072": 0}), "+?+"},
		{"one slice of SIKE", oneSlice, "~~+"},
		{"no X25519", madeUpResults(map[string]float64{"x25519": 0}), "+++"},
		{"a longer message", longer, "++-"},
		{"no messages", unmeasured, "++?"},
		{"other libraries", withOthers, "++++-"},
		{"no rows", new(bench.Results), "???"},
	} {
		// The verdicts must come from what a file holds.
		saved, _ := json.Marshal(c.r)
		r := new(bench.Results)
		if err := json.Unmarshal(saved, r); err != nil {
			t.Fatal(err)
		}
		tables, claims := Study.Judge(r)
		if got := studytest.Verdicts(claims); got != c.want {
			t.Errorf("%s: the verdicts are %s, want %s", c.what, got, c.want)
		}
		for _, table := range tables {
			for _, cells := range table.Cells {
				name, status := cells[0].Text, cells[1].Text
				if strings.HasPrefix(name, "si") && status != string(bench.StatusBroken) {
					t.Errorf("%s: %s gives %s the status %q", c.what, table.Title, name, status)
				}
			}
		}
	}
}

func TestEachSchemeRacesOnce(t *testing.T) {
	entrants := Study.Entrants(append(Study.Own(), peer.Implementations(catalog.Schemes())...))
	const inPaper, addedForScale = 15, 2
	others := slices.DeleteFunc(slices.Clone(entrants), func(impl bench.Implementation) bool { return impl.Name == catalog.Ours })
	if len(entrants)-len(others) != inPaper+addedForScale || len(others) == 0 {
		t.Errorf("%d entrants, of which %d are other libraries'", len(entrants), len(others))
	}
	for _, impl := range entrants {
		keygenOnly := slices.Equal(impl.Race, []string{bench.OpKeygen})
		if keygenOnly != (impl.Scheme.Family == "rsa") {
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
