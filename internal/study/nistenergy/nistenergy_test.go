package nistenergy

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/ops"
	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/race/peer"
	"github.com/keyrace/keyrace/internal/study/studytest"
)

func TestClaimedLevels(t *testing.T) {
	for name, want := range map[string]bench.Count{
		"lightsaber": 1, "saber": 3, "firesaber": 5, "uround2_kem_n1_fn1_l4": 4, "big_quake_3": 3, "hqc_paranoiac_iv": 5,
		"kindi_kem-256-3-4-2": 2, "ntru-prime-sntrup4591761": 5, "newhope": 0, "titanium-cca-toy": 0,
	} {
		if got := claimedLevel(bench.Scheme{Name: name}); got != want {
			t.Errorf("%s: got level %d, want %d", name, got, want)
		}
	}
}

// addSubmission makes up a KEM's three calls, each of which takes ns.
func addSubmission(r *bench.Results, name, compiler string, ns, watts float64) {
	r.Schemes = append(r.Schemes, bench.Scheme{Name: name, Kind: bench.KindKEM})
	for _, op := range ops.Steps(bench.KindKEM) {
		studytest.AddMeteredRow(r, bench.Result{Scheme: name, Impl: implSubmission, Build: compiler, Op: op}, ns, watts)
	}
}

func TestRankingsAndCompilers(t *testing.T) {
	expect := func(r *bench.Results, rankings, verdicts string) {
		t.Helper()
		tables, claims := judge(r)
		var got []string
		for _, table := range tables {
			got = append(got, table.Title+":")
			for _, cells := range table.Cells {
				rank := "–"
				if cells[0].Value != nil {
					rank = fmt.Sprint(*cells[0].Value)
				}
				got = append(got, rank+strings.Fields(cells[1].Text)[0])
			}
		}
		if strings.Join(got, " ") != rankings || studytest.Verdicts(claims) != verdicts {
			t.Errorf("got %s and %s, want %s and %s", got, studytest.Verdicts(claims), rankings, verdicts)
		}
	}
	r := new(bench.Results)
	expect(r, "", "??")
	addSubmission(r, "mystery", "gcc", 500, 0)
	addSubmission(r, "saber", "gcc", 2000, 10)
	addSubmission(r, "kyber768", "gcc", 1000, 30)
	addSubmission(r, "sikep751", "gcc", 10, 0)
	expect(r, "kem, level 3, by energy: 1saber 2kyber768 –sikep751 kem, no known level, by time: 1mystery", "??")

	// The order by time stays, and that by energy is reversed.
	addSubmission(r, "saber", "clang", 4000, 10)
	addSubmission(r, "kyber768", "clang", 900, 10)
	expect(r, "kem, level 3, by energy: 1kyber768 2saber 3kyber768 4saber –sikep751 kem, no known level, by time: 1mystery", "-+")
}

func TestNoiseNeverMakesARankingHold(t *testing.T) {
	for _, test := range []struct {
		what  string
		times [4]float64 // a and b by gcc, and then by clang
		quiet string
	}{
		{"the same order", [4]float64{1000, 1500, 1100, 1600}, "+"},
		{"a tie", [4]float64{1000, 1002, 1002, 1000}, "+"},
		{"a lead that is lost but not reversed", [4]float64{1000, 1500, 1002, 1000}, "+"},
		{"a reversal of about the tolerance", [4]float64{1000, 1050, 1050, 1000}, "~"},
		{"a reversal", [4]float64{1000, 1500, 1500, 1000}, "-"},
	} {
		r := new(bench.Results)
		addSubmission(r, "a", "gcc", test.times[0], 0)
		addSubmission(r, "b", "gcc", test.times[1], 0)
		addSubmission(r, "a", "clang", test.times[2], 0)
		addSubmission(r, "b", "clang", test.times[3], 0)
		expect := func(when, want string) {
			t.Helper()
			if _, claims := judge(r); studytest.Verdicts(claims[1:]) != want || len(claims[1].Rows) != 12 {
				t.Errorf("%s, %s: got %+v, want %s", test.what, when, claims[1], want)
			}
		}
		// jitter lengthens a's slices in the even rounds, and b's in the odd ones.
		jitter := func(factor float64) {
			for _, row := range r.Results {
				first := 0
				if row.Scheme == "b" {
					first = 1
				}
				for i := first; i < len(row.Samples); i += 2 {
					row.Samples[i].NS *= factor
				}
				row.NS = bench.Summarize(row.Samples)
			}
		}
		jitter(1.01)
		expect("quiet", test.quiet)
		jitter(3)
		expect("noisy", "~")
		for _, row := range r.Results {
			studytest.KeepOneSlice(row)
		}
		expect("by one slice", "~")
	}
}

// A countedTimer keeps count of how many like it are open, and fails if its scheme is "s03".
type countedTimer struct {
	name string
	open map[string]bool
	most *int
}

func (c countedTimer) Ops() []string { return []string{bench.OpKeygen} }

func (c countedTimer) Time(_ context.Context, _ string, n, _ int) (time.Duration, error) {
	c.open[c.name] = true
	*c.most = max(*c.most, len(c.open))
	if c.name == "s03" {
		return 0, errors.New("crashed")
	}
	return time.Duration(n) * time.Millisecond, nil
}

func (c countedTimer) Memory(context.Context, string, int) (bench.Memory, error) {
	return bench.Memory{}, nil
}

func (c countedTimer) Close() error {
	delete(c.open, c.name)
	return nil
}

func TestSplitRacesAreBoundedAndSurviveFailureAndInterruption(t *testing.T) {
	var entrants []bench.Implementation
	open, most := map[string]bool{}, 0
	for i := range 20 {
		scheme := bench.Scheme{Name: fmt.Sprintf("s%02d", i), Kind: bench.KindKEM}
		entrants = append(entrants, bench.Implementation{Scheme: scheme, Name: implSubmission, Timer: countedTimer{scheme.Name, open, &most}})
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var announced []string
	run := Study.Runner(func(text string) {
		announced = append(announced, text)
		if len(announced) == 3 {
			cancel()
		}
	})
	r, err := run(ctx, Study.Entrants(entrants), bench.Options{Time: time.Millisecond, Rounds: 2})
	if !errors.Is(err, context.Canceled) || len(r.Results) != 2*schemesPerRace || len(r.Failed()) != 1 || most != schemesPerRace || len(open) != 0 {
		t.Fatalf("got %d rows, %d failed, %d open at once, %v", len(r.Results), len(r.Failed()), most, err)
	}
	if _, paired := bench.Compare(r.Results[0], r.Results[schemesPerRace]); paired {
		t.Error("rows of two races were paired")
	}
	if !strings.HasPrefix(announced[1], "race 2 of 4: s06, s07") || len(r.Warnings) != 2 ||
		!slices.ContainsFunc(r.Warnings, func(w string) bool { return strings.Contains(w, "interrupted") }) {
		t.Errorf("got %q and %q", announced, r.Warnings)
	}
}

func TestOnlyOurPostQuantumSchemesRace(t *testing.T) {
	raced := map[string]int{}
	for _, impl := range Study.Entrants(append(Study.Own(), peer.Implementations(catalog.Schemes())...)) {
		raced[impl.Scheme.Name]++
	}
	for name, want := range map[string]int{"ml-kem-768": 1, "newhope": 1, "sike-p503": 1, "x25519": 0, "dh-512": 0, "bf-ibe-512": 0} {
		if raced[name] != want {
			t.Errorf("%s races %d times, want %d", name, raced[name], want)
		}
	}
}
