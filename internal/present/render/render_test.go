package render

import (
	"encoding/csv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/testenv"
	"github.com/keyrace/keyrace/internal/testenv/fake"
)

func written(t *testing.T, format string, r *bench.Results) string {
	t.Helper()
	var out strings.Builder
	if err := testenv.Must(Named(format)).Write(&out, r); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestTable(t *testing.T) {
	r := fake.Results(fake.KEM("new", bench.StatusStandard, 3, 1000), fake.KEM("old", bench.StatusBroken, 0, 400))
	fake.Exchange(r, "new", "go", 8e4, 9e4, 7e4)
	fake.Exchange(r, "new", "keyrace", 1e4, 9e3, 5e3)
	fake.Exchange(r, "new", "twin", 1e4, 9e3, 5e3)[3].Samples = r.Results[7].Samples
	fake.Row(r, "old", "keyrace", "keygen", 2.5e6).Random = true
	broken := fake.Row(r, "old", "c", "keygen", 1)
	broken.NS, broken.Samples, broken.OpsPerSecond = nil, nil, nil
	broken.Error = "it crashed"
	const want = `Test CPU, 2 cores, linux/amd64, go1.26, keyrace v1

new · standard · NIST level 3 · public key 1000 B, ciphertext 1000 B
                keygen       encaps       decaps     exchange     vs fastest
  keyrace  10.0 µs ±1%  9.00 µs ±1%  5.00 µs ±1%  24.0 µs ±1%        fastest  ▊
  twin     10.0 µs ±1%  9.00 µs ±1%  5.00 µs ±1%  24.0 µs ±1%  no difference  ▊
  go       80.0 µs ±1%  90.0 µs ±1%  70.0 µs ±1%   240 µs ±1%      10.1x ±3%  ███████

old · broken · 128 bits · public key 400 B, ciphertext 400 B
                 keygen  per second  heap  allocs  stack  vs fastest
  keyrace  ~2.50 ms ±1%         400     –       –      –     fastest  ███████
  c              failed           –     –       –      –           –

Failed
  old by c (keygen): it crashed

Times are medians; ± or a range is the 95 % interval. ~ marks the mean of an op of random cost. In
an exchange the client makes a key (keygen), the server makes a secret for it (encaps), and the
client recovers that (decaps). NIST levels 1, 3 and 5 are as hard to break as AES-128, AES-192 and
AES-256.
The fastest exchange is new (standard) by keyrace, at 24.0 µs ±1%, with no difference from twin.
`
	if got := written(t, "table", r); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestNamesStayText(t *testing.T) {
	race, listing, study := fake.Hostile(), fake.Hostile(), fake.Hostile()
	name := race.Machine.CPU
	listing.Results = nil
	study.Study = &bench.Study{
		Name: name, Source: name, Claims: []bench.Claim{{Text: name, Unit: name, Verdict: bench.Verdict(name)}},
		Tables: []bench.Table{{Title: name, Header: []string{name, name, name}, Rows: [][]string{{name}, {}, {name, name, name, name}}}, {}},
	}
	for _, r := range []*bench.Results{race, listing, study} {
		for _, format := range Names() {
			out := written(t, format, r)
			if strings.Contains(out, "\x1b") || (strings.Contains(out, "\n[a]") && format != "table") {
				t.Errorf("%s passes a control character on", format)
			}
			if (format == "html" || format == "markdown") && strings.Contains(out, "<script>alert") {
				t.Errorf("%s passes a tag on", format)
			}
			if format == "markdown" && (strings.Contains(out, "1|") || strings.Contains(out, "[a](b)")) {
				t.Error("markdown passes markup on")
			}
			for line := range strings.SplitSeq(out, "\n") {
				if format == "table" && utf8.RuneCountInString(line) > pageWidth {
					t.Errorf("too wide: %s", line)
				}
			}
		}
		records, err := csv.NewReader(strings.NewReader(written(t, "csv", r))).ReadAll()
		if err != nil || !strings.HasPrefix(records[1][0], "'=1+1") {
			t.Errorf("CSV: %q, %v", records, err)
		}
	}
}

func TestBestTradeOffsAndFindings(t *testing.T) {
	r := fake.Results()
	for i, s := range []bench.Scheme{
		fake.KEM("tiny-broken", bench.StatusBroken, 5, 10),
		fake.KEM("fast", bench.StatusStandard, 1, 800),
		fake.KEM("beaten", bench.StatusStandard, 1, 900),
		fake.KEM("strong", bench.StatusStandard, 5, 1500),
		fake.KEM("small", bench.StatusCandidate, 1, 100),
		fake.KEM("curve", bench.StatusClassical, 0, 32),
	} {
		r.Schemes = append(r.Schemes, s)
		fake.Row(r, s.Name, ours, bench.OpExchange, 1e3*float64(1+i))
		fake.Row(r, s.Name, "peer", bench.OpExchange, 5.5e3)
	}
	var best []string
	for _, e := range exchanges(r) {
		if e.bestTradeOff(exchanges(r)) {
			best = append(best, e.Name)
		}
	}
	if got := strings.Join(best, " "); got != "fast strong small" {
		t.Errorf("the best trade-offs are %s", got)
	}
	got := strings.Join(findings(r), " ")
	for _, want := range []string{"with fast takes 2.00 µs in place of 5.50 µs", "matters most for tiny-broken", "figures: tiny-broken (broken)."} {
		if !strings.Contains(got, want) {
			t.Errorf("the findings lack %q: %s", want, got)
		}
	}
}
