package catalog

import (
	"strings"
	"testing"

	"github.com/keyrace/keyrace/bench"
)

func TestStatusOfForeignSchemes(t *testing.T) {
	for _, c := range []struct {
		name         string
		public, sent bench.Count
		want         bench.Status
	}{
		{"slh_dsa_pure_sha2_128s", 32, 7856, bench.StatusStandard},
		{"slh-dsa-mine", 16, 16, ""},
		{"sphincs+-sha2-128s-simple", 32, 7856, bench.StatusSuperseded},
		{"hqc-1", 2241, 4433, bench.StatusCandidate},
		{"hqc-128", 2249, 4433, bench.StatusSuperseded},
		{"hqc-toy", 16, 16, ""},
		{"classic-mceliece-8192128f", 1357824, 208, bench.StatusWeak},
		{"mceliece-toy", 16, 16, bench.StatusWeak},
		{"renamed", 261120, 96, bench.StatusWeak},
		{"mayo-2", 4912, 186, bench.StatusWeak},
		{"mayo-2", 2928, 239, bench.StatusCandidate},
		{"mayo-1", 1420, 454, bench.StatusSuperseded},
		{"ov-iii-pkc", 189232, 200, bench.StatusWeak},
		{"ov-iii-pkc", 189232, 209, bench.StatusCandidate},
		{"ov-256-112-44-classic", 278432, 128, bench.StatusWeak},
		{"ov-is", 412160, 96, bench.StatusCandidate},
		{"snova_37_17_2", 9842, 124, bench.StatusWeak},
		{"snova_24_5_4", 1016, 248, bench.StatusSuperseded},
		{"falcon-toy", 1024, 555, bench.StatusCandidate}, // It has the sizes of HAWK-512.
		{"mqom2_cat1_gf16_fast_r3", 60, 3484, bench.StatusSuperseded},
		{"efrodokem-640-aes", 9616, 9720, bench.StatusCandidate},
		{"frodokem-640-aes", 9616, 9720, bench.StatusSuperseded},
		{"kyber768", 1184, 1088, bench.StatusSuperseded},
		{"ml-kem-768@draft", 1184, 1088, bench.StatusSuperseded},
		{"ml-dsa-65-ipd", 1952, 3309, bench.StatusSuperseded},
		{"sikep434", 330, 346, bench.StatusBroken},
		{"odd_manhattan", 16, 16, ""},
	} {
		got := Annotate(bench.Scheme{Name: c.name, PublicBytes: c.public, SignatureBytes: c.sent, NISTLevel: 5})
		unsafe := c.want == bench.StatusWeak || c.want == bench.StatusBroken
		if got.Status != c.want || unsafe != (got.NISTLevel == 0) || c.want != "" && got.StatusReviewed != Reviewed {
			t.Errorf("%s is %q at level %d, reviewed on %q; want %q", c.name, got.Status, got.NISTLevel, got.StatusReviewed, c.want)
		}
	}
}

func TestTheLaterReviewCounts(t *testing.T) {
	old := bench.Scheme{
		Name: "classic-mceliece-348864", Kind: bench.KindKEM, Status: bench.StatusCandidate, Note: "ISO standardised it.",
		PublicBytes: 261120, CiphertextBytes: 96,
	}
	if got := Current(old); got.Status != bench.StatusWeak || strings.Contains(got.Note, "ISO") {
		t.Errorf("an old file gives %+v", got)
	}
	entry, _ := Find("ml-kem-768")
	later := entry.Scheme
	later.Status, later.StatusReviewed = bench.StatusBroken, "2099-01-01"
	if got := Current(later); got.Status != bench.StatusBroken {
		t.Errorf("a later file gives %+v", got)
	}
}
