package study

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/catalog"
)

// A kexGroup says which claims a scheme takes part in.
type kexGroup int

const (
	kexWinner      kexGroup = iota // the paper's two fastest of all
	kexThird                       // its third fastest post-quantum scheme
	kexPostQuantum                 // its other post-quantum schemes
	kexClassical
	kexForScale // not in the paper
)

// counts are two figures that go together.
type counts [2]bench.Count

// A kexScheme has the paper's figures, where zero is none, and why ours differ.
type kexScheme struct {
	name  string
	group kexGroup
	// bytes go from A to B and back. bits are classical and quantum.
	bytes, bits         counts
	bytesNote, bitsNote string
}

const (
	kexNewPrime = "A also sends its new prime"
	kexNIST80   = "NIST says at most 80"
	kexP503     = "broken in 2022; even in 2018, liboqs claimed only 126/84"
	kexP751     = "broken in 2022; even in 2018, liboqs claimed only 188/125"
)

var kexSchemes = []kexScheme{
	{"frodo-recommended", kexPostQuantum, counts{11377, 11296}, counts{144, 130},
		"liboqs sent 11280 and 11288; keyrace adds the matrix's 16-byte seed", ""},
	{"bcns15", kexThird, counts{4096, 4096}, counts{86, 87},
		"the reply also has 128 bytes of hints", "the estimate that gives 86 gives 78 quantum bits"},
	{"ln16", kexWinner, counts{1824, 2048}, counts{128, 112}, "", "its authors claim 128 for both"},
	{"newhope", kexWinner, counts{1824, 2048}, counts{229, 206}, "", "its authors' final script gives 281/255"},
	{"sidh-p503", kexPostQuantum, counts{378, 378}, counts{192, 128}, "", kexP503},
	{"sidh-p751", kexPostQuantum, counts{564, 564}, counts{256, 192}, "", kexP751},
	{"sike-p503", kexPostQuantum, counts{378, 402}, counts{192, 128}, "", kexP503},
	{"sike-p751", kexPostQuantum, counts{564, 596}, counts{256, 192}, "", kexP751},
	{"dh-512", kexClassical, counts{64, 64}, counts{50}, kexNewPrime, "broken in 2015, by Logjam"},
	{"dh-1024", kexClassical, counts{128, 128}, counts{73}, kexNewPrime, kexNIST80},
	{"dh-1024-fixed", kexClassical, counts{128, 128}, counts{73}, "", kexNIST80},
	{"ecdh-p256", kexClassical, counts{32, 32}, counts{136},
		"32 is x alone; a point is 65 bytes, or 33 compressed", "NIST says 128"},
	{"rsa-1024", kexClassical, counts{128, 128}, counts{73}, "", kexNIST80},
	{"rsa-2048", kexClassical, counts{256, 256}, counts{103}, "", "NIST says 112"},
	{"rsa-3072", kexClassical, counts{384, 384}, counts{128}, "", ""},
	{name: "ml-kem-768", group: kexForScale, bytesNote: "for scale", bitsNote: "for scale"},
	{name: "x25519", group: kexForScale, bytesNote: "for scale", bitsNote: "for scale"},
}

// op returns what the paper calls one run. For RSA that is making a key and
// validating it, both of which keygen does.
func (s kexScheme) op() string {
	if strings.HasPrefix(s.name, "rsa-") {
		return bench.OpKeygen
	}
	return bench.OpExchange
}

func (s kexScheme) row(r *bench.Results) *bench.Result {
	return query{scheme: s.name, op: s.op()}.in(r)
}

func init() {
	register(Study{
		Name:    "kex-2018",
		Title:   "Post-quantum against classical key exchange",
		Source:  "Proceedings of StuCoSReC 2018, the 5th Student Computer Science Research Conference, page 61",
		Machine: "a Core i7-5500U with Windows 10, running liboqs and Crypto++ 7.0.0",
		PerOp:   3 * time.Second,
		Paper:   &Protocol{Loop: 30 * time.Second, Repeats: 11, Loops: 4 * 11},
		Pick: func(impl bench.Implementation) []string {
			i := slices.IndexFunc(kexSchemes, func(s kexScheme) bool { return s.name == impl.Scheme.Name })
			if i < 0 || impl.Name != catalog.Ours || impl.Variant != "" {
				return nil
			}
			return []string{kexSchemes[i].op()}
		},
		Measure: measureMessages,
		Judge: func(r *bench.Results) ([]bench.Table, []bench.Claim) {
			return []bench.Table{kexTimes(r), kexBytes(r), kexBits(r)}, kexClaims(r)
		},
	})
}

// measureMessages runs one exchange of each scheme, and gives its rows the lengths
// of the messages.
func measureMessages(ctx context.Context, r *bench.Results) {
	for _, impl := range catalog.OwnImplementations() {
		rows := slices.DeleteFunc(slices.Clone(r.Results), func(row *bench.Result) bool {
			return row.Scheme != impl.Scheme.Name || row.Impl != impl.Name || row.Variant != impl.Variant
		})
		if len(rows) == 0 || impl.KEM == nil || ctx.Err() != nil {
			continue
		}
		var ciphertext []byte
		public, err := impl.KEM().GenerateKey()
		if err == nil {
			_, ciphertext, err = impl.KEM().Encapsulate(public)
		}
		if err != nil {
			r.Warn(bench.WarnOther, fmt.Sprintf("the messages of %s were not measured: %v", impl.Scheme.Name, err), ids(rows...)...)
			continue
		}
		for _, row := range rows {
			row.Messages = &bench.Messages{PublicBytes: bench.Count(len(public)), CiphertextBytes: bench.Count(len(ciphertext))}
		}
	}
}

// messages returns the lengths that were measured, or zeros.
func (s kexScheme) messages(r *bench.Results) counts {
	for _, row := range r.Results {
		if row.Scheme == s.name && row.Messages != nil {
			return counts{row.Messages.PublicBytes, row.Messages.CiphertextBytes}
		}
	}
	return counts{}
}

// kexRows returns a row for each scheme of the groups, with nil for one that is missing.
func kexRows(r *bench.Results, groups ...kexGroup) (rows []*bench.Result) {
	for _, s := range kexSchemes {
		if slices.Contains(groups, s.group) {
			rows = append(rows, s.row(r))
		}
	}
	return rows
}

func kexClaims(r *bench.Results) []bench.Claim {
	return []bench.Claim{
		allFaster("BCNS15, LN16 and NewHope are the three fastest post-quantum schemes",
			kexRows(r, kexPostQuantum), kexRows(r, kexWinner, kexThird)),
		allFaster("LN16 and NewHope are faster than every other scheme, classical ones included",
			kexRows(r, kexThird, kexPostQuantum, kexClassical), kexRows(r, kexWinner)),
		kexBytesClaim(r),
	}
}

// kexBytesClaim compares counts, which are exact and get no tolerance.
func kexBytesClaim(r *bench.Results) bench.Claim {
	published := 3872.0
	claim := bench.Claim{
		Text: "LN16 and NewHope pay in bytes: 3872 for an exchange", Rows: ids(kexRows(r, kexWinner)...), Unit: "bytes",
		Published: &published, Min: &published, Max: &published, Tolerance: new(0.0),
	}
	var total float64
	for _, s := range kexSchemes {
		if s.group != kexWinner {
			continue
		}
		sizes := s.messages(r)
		total = float64(sizes[0] + sizes[1])
		if total == 0 {
			claim.Verdict, claim.Reason = bench.NotMeasurable, "the messages of "+s.name+" were not measured"
			return claim
		}
		if total != published {
			claim.Verdict, claim.Reason = bench.DoesNotHold, "measured for "+s.name
			break
		}
		claim.Verdict = bench.Holds
	}
	claim.Measured, claim.Low, claim.High = &total, &total, &total
	return claim
}
