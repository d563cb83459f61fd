package study

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/measure/energy"
	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/race/peer"
)

// addMetered makes up a row that takes ns. Unless watts is zero, it has windows
// at that power, give or take 1 %.
func addMetered(r *bench.Results, row bench.Result, ns, watts float64) {
	row.ID, row.Threads = row.Scheme+"/"+row.Label()+"/"+row.Op, 1
	for round := range 10 {
		row.Samples = append(row.Samples, bench.Sample{Round: round, Ops: 1, NS: ns * (0.99 + 0.002*float64(round))})
	}
	row.NS = bench.Summarize(row.Samples)
	for _, noise := range []float64{0.99, 1, 1.01} {
		w := bench.Window{End: time.Time{}.Add(time.Second), Ops: int64(1e9 / ns)}
		if watts > 0 {
			w.Joules, row.Energy = new(watts*noise), &bench.Energy{Joules: watts * ns / 1e9}
		}
		row.Windows = append(row.Windows, w)
	}
	r.Results = append(r.Results, &row)
}

func TestCurveEnergyVerdicts(t *testing.T) {
	results := func(meter float64) *bench.Results {
		r := new(bench.Results)
		// Affine is 3 times as slow at 10 W. Projective draws 8, 10, 14 and 20 W.
		for i, watts := range []float64{8, 10, 14, 20} {
			row := bench.Result{Scheme: thesisCurves[i/2].name, Impl: catalog.Ours, Op: pointOps[i%2], Variant: variantAffine}
			addMetered(r, row, 3000, 10*meter)
			row.Variant = variantProjective
			addMetered(r, row, 1000, watts*meter)
		}
		for _, op := range agreementOps {
			addMetered(r, bench.Result{Scheme: "ecdh-p256", Impl: catalog.Ours, Variant: variantPlain, Op: op}, 2000, 0)
			addMetered(r, bench.Result{Scheme: "ecdh-p256", Impl: catalog.Ours, Op: op}, 1000, 0)
			addMetered(r, bench.Result{Scheme: "ecdh-p256", Impl: implOpenSSL, Op: op}, 3000, 0)
		}
		return r
	}
	estimated := results(0)
	energy.Assume(estimated, 10)
	for i, test := range []struct {
		results *bench.Results
		want    string // eight on energy, eight on power, four on tuning, one on Windows
	}{
		{new(bench.Results), "???????? ???????? ???? ?"},
		{results(0), "???????? ???????? +-?? ?"},
		{estimated, "???????? ???????? +-?? ?"},
		{results(1), "+++-???? +~--???? +-?? ?"},
	} {
		if _, claims := judgeCurveEnergy(test.results); marks(claims) != strings.ReplaceAll(test.want, " ", "") {
			t.Errorf("%d: the verdicts are %s, want %s", i, marks(claims), test.want)
		}
	}
}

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
	for _, op := range nistCalls[bench.KindKEM] {
		addMetered(r, bench.Result{Scheme: name, Impl: implSubmission, Build: compiler, Op: op}, ns, watts)
	}
}

func TestNISTRankingsAndCompilers(t *testing.T) {
	expect := func(r *bench.Results, rankings, verdicts string) {
		t.Helper()
		tables, claims := judgeNIST(r)
		var got []string
		for _, table := range tables {
			got = append(got, table.Title+":")
			for _, row := range table.Rows {
				got = append(got, row[0]+strings.Fields(row[1])[0])
			}
		}
		if strings.Join(got, " ") != rankings || marks(claims) != verdicts {
			t.Errorf("got %s and %s, want %s and %s", got, marks(claims), rankings, verdicts)
		}
	}
	r := new(bench.Results)
	expect(r, "", "??")
	addSubmission(r, "mystery", "gcc", 500, 0)
	addSubmission(r, "saber", "gcc", 2000, 10)
	addSubmission(r, "kyber768", "gcc", 1000, 30)
	addSubmission(r, "sikep751", "gcc", 10, 0)
	expect(r, "kem, level 3, by energy: 1saber 2kyber768 –sikep751 kem, no known level, by time: 1mystery", "??")

	// The order by time stays, and that by energy turns.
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
		{"level", [4]float64{1000, 1002, 1002, 1000}, "+"},
		{"a lead that is lost but not reversed", [4]float64{1000, 1500, 1002, 1000}, "+"},
		{"a reversal of about the tolerance", [4]float64{1000, 1050, 1050, 1000}, "~"},
		{"a reversal", [4]float64{1000, 1500, 1500, 1000}, "-"},
	} {
		r := new(bench.Results)
		for i, ns := range test.times {
			addSubmission(r, []string{"a", "b"}[i%2], []string{"gcc", "clang"}[i/2], ns, 0)
		}
		expect := func(when, want string) {
			t.Helper()
			if _, claims := judgeNIST(r); marks(claims[1:]) != want || len(claims[1].Rows) != 12 {
				t.Errorf("%s, %s: got %+v, want %s", test.what, when, claims[1], want)
			}
		}
		// jitter stretches each submission's slices in every other round, and a's when b's are not.
		jitter := func(factor float64) {
			for _, row := range r.Results {
				for i := int(row.Scheme[0] - 'a'); i < len(row.Samples); i += 2 {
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
			row.Samples = row.Samples[:1]
			row.NS = bench.Summarize(row.Samples)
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
	if *c.most = max(*c.most, len(c.open)); c.name == "s03" {
		return 0, errors.New("crashed")
	}
	return time.Duration(n) * time.Millisecond, nil
}

func (c countedTimer) Memory(context.Context, string, int) (bench.Memory, error) {
	return bench.Memory{}, nil
}

func (c countedTimer) Close() error { delete(c.open, c.name); return nil }

func TestSplitRacesAreBoundedAndSurviveFailureAndInterruption(t *testing.T) {
	s, _ := Named("nist-energy")
	var entrants []bench.Implementation
	open, most := map[string]bool{}, 0
	for i := range 20 {
		scheme := bench.Scheme{Name: fmt.Sprintf("s%02d", i), Kind: bench.KindKEM}
		entrants = append(entrants, bench.Implementation{Scheme: scheme, Name: implSubmission, Timer: countedTimer{scheme.Name, open, &most}})
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var announced []string
	r, err := s.Runner(func(text string) {
		if announced = append(announced, text); len(announced) == 3 {
			cancel()
		}
	})(ctx, s.Entrants(entrants), bench.Options{Time: time.Millisecond, Rounds: 2})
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

func TestNISTRacesOurPostQuantumSchemesAlone(t *testing.T) {
	s, _ := Named("nist-energy")
	raced := map[string]int{}
	for _, impl := range s.Entrants(append(s.Own(), peer.Implementations(catalog.Schemes())...)) {
		raced[impl.Scheme.Name]++
	}
	for name, want := range map[string]int{"ml-kem-768": 1, "newhope": 1, "sike-p503": 1, "x25519": 0, "dh-512": 0, "bf-ibe-512": 0} {
		if raced[name] != want {
			t.Errorf("%s races %d times, want %d", name, raced[name], want)
		}
	}
}
