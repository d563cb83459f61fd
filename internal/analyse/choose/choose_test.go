package choose

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/measure/link"
	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/testenv/fake"
)

func madeUpRace() *bench.Results {
	r := fake.Results(
		fake.KEM("fast", bench.StatusStandard, 3, 1000), fake.KEM("small", bench.StatusCandidate, 1, 500),
		fake.KEM("curve", bench.StatusClassical, 0, 32), fake.KEM("broken", bench.StatusBroken, 5, 1),
		fake.KEM("weak", bench.StatusWeak, 5, 1), fake.KEM("old", bench.StatusSuperseded, 5, 1), fake.KEM("unknown", "", 5, 1))
	fake.Exchange(r, "fast", "circl", 1e6, 1e6, 1e6)
	fake.Exchange(r, "fast", "keyrace", 1e4, 2e4, 1e4)
	fake.Exchange(r, "small", "keyrace", 8e6, 1e4, 3e4)
	for _, s := range r.Schemes[2:] {
		fake.Exchange(r, s.Name, "keyrace", 1, 1, 1)
	}
	return r
}

// advise ranks r for a need that change has altered. It also returns the ranking's
// names, or the error's text.
func advise(t *testing.T, r *bench.Results, change func(*Need)) (*Advice, string) {
	t.Helper()
	need := Need{Level: 1, Link: link.Link{Rate: 1e9, MTU: 1500, HeaderBytes: 40}, Side: Both, By: Time, Slower: 1}
	change(&need)
	advice, err := Rank(r, need)
	if err != nil {
		return nil, err.Error()
	}
	var names []string
	for _, o := range advice.Ranking {
		names = append(names, o.Scheme)
	}
	return advice, strings.Join(names, " ")
}

func TestRankings(t *testing.T) {
	for _, c := range []struct {
		name, want string
		change     func(*Need)
	}{
		{"a fast link", "fast small", func(*Need) {}},
		{"any level, but nothing unsafe", "fast small", func(n *Need) { n.Level = 0 }},
		{"a slow link", "small fast", func(n *Need) { n.Link.Rate = 5500 }},
		{"a slow link and a slower device", "fast small", func(n *Need) { n.Link.Rate, n.Slower = 5500, 1000 }},
		{"the server alone", "small fast", func(n *Need) { n.Side = Server }},
		{"bytes", "small fast", func(n *Need) { n.By = Bytes }},
		{"level 3", "fast", func(n *Need) { n.Level, n.Classical = 3, true }},
		{"no quantum attacks", "curve fast small", func(n *Need) { n.Classical = true }},
		{"computing costs most", "fast small", func(n *Need) { n.By, n.Watts, n.JoulesPerByte = Energy, 1, 1e-6 }},
		{"the radio costs most", "small fast", func(n *Need) { n.By, n.Watts, n.JoulesPerByte = Energy, 1, 1e-5 }},
		{"no energy", ErrNoEnergy.Error(), func(n *Need) { n.By = Energy }},
	} {
		if _, got := advise(t, madeUpRace(), c.change); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
	if _, got := advise(t, madeUpRace(), func(n *Need) { n.Level = 5 }); !strings.Contains(got, "fast, small (below level 5)") {
		t.Errorf("level 5: %s", got)
	}
}

func TestCostsAndTheRateOfTheSwap(t *testing.T) {
	advice, _ := advise(t, madeUpRace(), func(n *Need) { n.Link.Rate, n.Link.RTT = 8e6, 3*time.Millisecond })
	best := advice.Ranking[0]
	if best.Impl != "keyrace" || best.ComputeNS != 4e4 || best.AirtimeNS != 2080e3 || best.TotalNS != 5120e3 || advice.Dominant != Waiting {
		t.Errorf("%+v, dominated by %s", best, advice.Dominant)
	}
	// 1000 more bytes take as long as 8 ms more of computing at 1 Mbit/s.
	if swap := advice.Below; advice.Above != nil || swap.Winner != "small" || math.Abs(float64(swap.Rate)/1e6-1) > 0.005 {
		t.Errorf("below: %+v; above: %+v", swap, advice.Above)
	}
}

func TestUnmeasuredEnergyNeverWins(t *testing.T) {
	r := madeUpRace()
	for _, row := range r.Results {
		if row.Scheme == "fast" && row.Impl == "circl" {
			row.Energy = &bench.Energy{Joules: 1}
		}
	}
	advice, got := advise(t, r, func(n *Need) { n.By, n.JoulesPerByte = Energy, 1e-3 })
	if best := advice.Ranking[0]; got != "fast" || math.Abs(*best.Joules-5.08) > 1e-9 || best.EnergyEstimate {
		t.Errorf("%s: %+v", got, best)
	}
	advice, _ = advise(t, madeUpRace(), func(n *Need) { n.By, n.Watts = Energy, 2 })
	if best := advice.Ranking[0]; math.Abs(*best.Joules-80e-6) > 1e-12 || !best.EnergyEstimate {
		t.Errorf("with assumed power: %+v", best)
	}
	if _, err := Rank(madeUpRace(), Need{By: Energy, Side: Both, Slower: 1, Link: advice.Need.Link}); !errors.Is(err, ErrNoEnergy) {
		t.Error(err)
	}
}

func TestMeasuredJoulesOutrankWatts(t *testing.T) {
	r := madeUpRace()
	for _, row := range r.Results {
		if row.Scheme == "small" {
			row.Energy = &bench.Energy{Joules: 1}
		}
	}
	advice, got := advise(t, r, func(n *Need) { n.By, n.Watts = Energy, 2 })
	if best := advice.Ranking[0]; got != "small fast" || *best.Joules != 3 || best.EnergyEstimate || !advice.Ranking[1].EnergyEstimate {
		t.Errorf("%s: %+v", got, best)
	}
	// The meter was not on the slower device.
	advice, got = advise(t, r, func(n *Need) { n.By, n.Watts, n.Slower = Energy, 2, 10 })
	if best := advice.Ranking[0]; got != "fast small" || math.Abs(*best.Joules-8e-4) > 1e-12 || !best.EnergyEstimate {
		t.Errorf("%s: %+v", got, best)
	}
}

// standards has ML-KEM and its hybrids, with 10 µs a step for each thousand bytes of a public key.
func standards(names ...string) *bench.Results {
	r := fake.Results()
	r.Method.Clock = bench.CPUClock
	for _, name := range names {
		entry, _ := catalog.Find(name)
		r.Schemes = append(r.Schemes, entry.Scheme)
		ns := 10 * float64(entry.PublicBytes)
		fake.Exchange(r, name, "keyrace", ns, ns, ns)
	}
	return r
}

func byDefault(n *Need) { n.Level = DefaultLevel }

func TestAHybridIsPreferredAndTheSavingsAreGiven(t *testing.T) {
	r := standards("ml-kem-512", "ml-kem-768", "x25519-ml-kem-768", "p384-ml-kem-1024")
	advice, got := advise(t, r, byDefault)
	if got != "x25519-ml-kem-768 p384-ml-kem-1024" {
		t.Fatal(got)
	}
	var savings []string
	for _, a := range advice.Alternatives {
		savings = append(savings, fmt.Sprint(a.Flags, ": ", a.Option.Scheme, " ", a.SavedBytes, " ", math.Round(a.SavedNS)))
	}
	// Three steps at 10 ns a byte of the key, and 8 ns for each byte sent.
	if got := strings.Join(savings, "; "); got != "--bare: ml-kem-768 64 1472; --level 1 --bare: ml-kem-512 768 18624" {
		t.Error(got)
	}
	advice, got = advise(t, r, func(n *Need) { n.Bare = true })
	if !strings.HasPrefix(got, "ml-kem-512 ml-kem-768 x25519") || len(advice.Alternatives) > 0 {
		t.Errorf("%s: %+v", got, advice.Alternatives)
	}
	if _, got := advise(t, standards("ml-kem-768"), byDefault); got != "ml-kem-768" {
		t.Errorf("with no hybrid: %s", got)
	}
}

func TestForeignCodeNeedsMoreThanAName(t *testing.T) {
	r := standards("ml-kem-768")
	r.Schemes = append(r.Schemes, fake.KEM("sntrup-mine", bench.StatusCandidate, 3, 10))
	fake.Exchange(r, "sntrup-mine", "submission", 1, 1, 1)
	foreign := fake.Exchange(r, "ml-kem-768", "liboqs", 1, 1, 1)
	for checkedWith, want := range map[string]string{"submission keyrace": "keyrace", "keyrace avx2": "liboqs"} {
		for _, row := range foreign {
			row.CheckedWith = []string{checkedWith}
		}
		if advice, got := advise(t, r, byDefault); got != "ml-kem-768" || advice.Ranking[0].Impl != want {
			t.Errorf("checked with %s: %+v", checkedWith, advice.Ranking)
		}
	}
	if _, got := advise(t, r, func(n *Need) { n.Unchecked = true }); got != "sntrup-mine ml-kem-768" {
		t.Error(got)
	}
}

func TestARefusalSaysWhy(t *testing.T) {
	failed := standards("ml-kem-768")
	failed.Results[0].NS = nil
	failed.Results[0].Error = "crashed"
	untimed := standards("ml-kem-768")
	untimed.Results = untimed.Results[3:]
	outdated := fake.Results(fake.KEM("classic-mceliece-8192128", bench.StatusCandidate, 5, 208))
	fake.Exchange(outdated, "classic-mceliece-8192128", "liboqs", 1, 1, 1)
	for want, r := range map[string]*bench.Results{
		"the results have no key exchange":                           standards("ml-dsa-65"),
		"(below level 3). With --level 1, the choice is ml-kem-512.": standards("ml-kem-512"),
		"(its code failed)":                                          failed,
		"--op keygen,encaps,decaps":                                  untimed,
		"classic-mceliece-8192128 (weak)":                            outdated,
	} {
		if advice, got := advise(t, r, byDefault); advice != nil || !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOnlyWarningsThatMatterArePassedOn(t *testing.T) {
	r := standards("ml-kem-768", "ml-kem-1024", "rsa-2048")
	r.Warn(bench.WarnNoisy, "whole")
	r.Warn(bench.WarnEnergy, "energy")
	r.Warn(bench.WarnFewCalls, "left out", "rsa-2048/keyrace/keygen")
	r.Warn(bench.WarnFewSlices, "keygen", "ml-kem-1024/keyrace/keygen")
	for want, change := range map[string]func(*Need){
		"whole keygen":        byDefault,
		"whole":               func(n *Need) { n.Side = Server },
		"whole energy keygen": func(n *Need) { n.By, n.Watts = Energy, 1 },
	} {
		if advice, _ := advise(t, r, change); strings.Join(advice.Warnings, " ") != want {
			t.Errorf("got %q, want %q", advice.Warnings, want)
		}
	}
}

func TestTheWallClockMattersOnlyIfComputingDecides(t *testing.T) {
	r := standards("ml-kem-768", "ml-kem-1024")
	r.Method.Clock = ""
	for _, c := range []struct {
		warnings int
		change   func(*Need)
	}{
		{1, byDefault},
		{1, func(n *Need) { n.By, n.Watts = Energy, 1 }},
		{0, func(n *Need) { n.Link.Rate = 5500 }},
		{0, func(n *Need) { n.By = Bytes }},
	} {
		if advice, _ := advise(t, r, c.change); len(advice.Warnings) != c.warnings {
			t.Errorf("%+v: %q", advice.Need, advice.Warnings)
		}
	}
}
