package browsertest

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/testenv"
	"github.com/keyrace/keyrace/internal/testenv/fake"
)

// randomRace returns a race of n schemes, each with eight rows.
func randomRace(n int) *bench.Results {
	r := fake.Results()
	random := testenv.Random("crowd")
	statuses := []bench.Status{bench.StatusStandard, bench.StatusCandidate, bench.StatusClassical, bench.StatusBroken, ""}
	for i := range n {
		name := fmt.Sprint("some-scheme-", i)
		ns := math.Pow(10, 3.5+4*random.Float64())
		scheme := fake.KEM(name, statuses[i%5], bench.Count(i%6), bench.Count(32<<random.IntN(10)))
		r.Schemes = append(r.Schemes, scheme)
		for _, row := range fake.Exchange(r, name, "keyrace", ns, 2*ns, ns/2) {
			row.HeapBytes = new(ns)
			row.StackBytes = new(4000 + i)
			row.Energy = &bench.Energy{Joules: row.NS.Median * 1e-8}
		}
		fake.Exchange(r, name, "peer", 3*ns, 3*ns, ns)
	}
	return r
}

// save writes a results file, and returns its path. The statuses are dated later
// than the catalog's, so that the command keeps them.
func save(t *testing.T, name string, r *bench.Results) string {
	t.Helper()
	for i := range r.Schemes {
		r.Schemes[i].StatusReviewed = "9999-01-01"
	}
	path := filepath.Join(t.TempDir(), name+".json")
	if err := os.WriteFile(path, testenv.Must(json.Marshal(r)), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestReport(t *testing.T) {
	path := filepath.Join(t.TempDir(), "page.html")
	elsewhere := randomRace(5)
	elsewhere.Machine.CPU = "Another CPU"
	runKeyrace(t, "report", "--out", path, save(t, "few", randomRace(5)), save(t, "many", randomRace(100)),
		save(t, "elsewhere", elsewhere), save(t, "<b>", fake.Hostile()))
	p := openPage(t, path)

	// The sections are the machines, the history of the first two files, and then each machine's latest run.
	const many = `document.querySelectorAll("section")[2]`
	const sortByTime = `[...` + many + `.querySelectorAll("button")].find((b) => b.textContent === "time").click();
		[...` + many + `.querySelectorAll("[data-key]")].map((cell) => Number(cell.dataset.key))`
	rising := evaluate[[]float64](p, sortByTime)
	if len(rising) != 800 || !slices.IsSorted(rising) {
		t.Errorf("a click does not sort the %d rows by time", len(rising))
	}
	falling := evaluate[[]float64](p, sortByTime)
	slices.Reverse(falling)
	if !slices.Equal(rising, falling) {
		t.Error("a second click does not reverse the order")
	}
	if charts := evaluate[int](p, many+`.querySelectorAll("figure").length`); charts != 7 {
		t.Errorf("got %d charts, want 7", charts)
	}
	const listScrolling = `[...document.querySelectorAll("section *")]
		.filter((e) => e instanceof HTMLElement && e.scrollWidth > e.clientWidth + 1).map((e) => e.outerHTML.slice(0, 80))`
	if scrolling := evaluate[[]string](p, listScrolling); len(scrolling) > 0 {
		t.Errorf("these are wider than a phone: %q", scrolling)
	}
	if scripts := evaluate[int](p, `document.scripts.length`); scripts != 1 {
		t.Errorf("got %d scripts, want the page's own alone", scripts)
	}
	p.checkBasics()
}
