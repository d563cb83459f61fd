package render

import (
	"strings"
	"testing"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/testenv/fake"
)

func TestOverviewEndsWithWhatPostQuantumCosts(t *testing.T) {
	r := bench.NewResults()
	r.Schemes = []bench.Scheme{
		{Name: "bare", Status: bench.StatusStandard, PublicBytes: 900, CiphertextBytes: 900},
		{Name: "joined", Status: bench.StatusStandard, Family: "hybrid", PublicBytes: 1000, CiphertextBytes: 1000},
		{Name: "curve", Status: bench.StatusClassical, PublicBytes: 32, CiphertextBytes: 32},
		{Name: "broken", Status: bench.StatusBroken, PublicBytes: 1, SignatureBytes: 1},
		{Name: "lattice", Status: bench.StatusStandard, PublicBytes: 1300, SignatureBytes: 2400},
		{Name: "dsa", Status: bench.StatusClassical, PublicBytes: 32, SignatureBytes: 64},
	}
	fake.Row(r, "bare", "a", "exchange", 20e3)
	fake.Row(r, "joined", "a", "exchange", 90e3)
	fake.Row(r, "joined", "go", "exchange", 400e3)
	fake.Row(r, "curve", "a", "exchange", 60e3)
	fake.Row(r, "curve", "go", "exchange", 200e3)
	fake.Row(r, "broken", "a", "sign", 1e3)
	fake.Row(r, "lattice", "a", "sign", 45e3)
	fake.Row(r, "dsa", "a", "sign", 15e3)
	fake.Row(r, "lattice", "a", "verify", 20e3)
	fake.Row(r, "dsa", "a", "verify", 50e3)
	var out strings.Builder
	if err := Overview(&out, r); err != nil {
		t.Fatal(err)
	}
	text := strings.Join(strings.Fields(out.String()), " ")
	for _, want := range []string{
		"joined standard – 2000 90.0 µs 400 µs",
		"with joined takes 90.0 µs in place of 60.0 µs with curve (1.50x), and sends 2000 B in place of 64 B.",
		"In Go's own library it takes 400 µs in place of 200 µs.",
		"Signing with lattice takes 45.0 µs in place of 15.0 µs with dsa (3.00x).",
		"Verifying takes 20.0 µs in place of 50.0 µs (0.400x).",
		"are 3700 B in place of 96 B.", "(encaps)", "keyrace plan",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from:\n%s", want, out.String())
		}
	}
}
