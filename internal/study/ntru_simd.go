package study

import (
	"bytes"
	"fmt"
	"slices"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/quantity"
	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/crypto/scheme/ntru"
	"github.com/keyrace/keyrace/internal/present/units"
	"github.com/keyrace/keyrace/internal/race/catalog"
)

const (
	simdSet    = "ees1171ep1"
	simdScheme = "ntru-" + simdSet
)

// simdOps are the ops that the study times, and simdNouns their names in a claim.
var (
	simdOps   = [2]string{bench.OpEncrypt, bench.OpDecrypt}
	simdNouns = [2]string{"encryption", "decryption"}
)

// A simdStep is one way of running NTRUEncrypt. Its figures are from the authors'
// README, for each of simdOps; zero means none.
type simdStep struct {
	variant      string
	width        ntru.Width
	aes          bool
	speedUps     [2]float64
	instructions [2]bench.Count
}

var (
	// simdScalar is no part of the paper. It is what a processor without AVX2 runs.
	simdScalar = simdStep{variant: "scalar", width: ntru.Scalar}

	simdBaseline = simdStep{"128-bit", ntru.Width128, false, [2]float64{}, [2]bench.Count{624236, 854348}}
	simdAVX2     = simdStep{"256-bit", ntru.Width256, false, [2]float64{1.25, 1.37}, [2]bench.Count{490453, 588465}}
	simdAVX512   = simdStep{"512-bit", ntru.Width512, false, [2]float64{}, [2]bench.Count{423979, 449091}}
	simdAES      = simdStep{"128-bit-aes", ntru.Width128, true, [2]float64{1.48, 1.25}, [2]bench.Count{}}
	simdBoth     = simdStep{"256-bit-aes", ntru.Width256, true, [2]float64{2.08, 1.83}, [2]bench.Count{}}

	simdSteps = []simdStep{simdScalar, simdBaseline, simdAVX2, simdAVX512, simdAES, simdBoth}
	// simdCounted are the steps whose instructions are counted.
	simdCounted = []simdStep{simdBaseline, simdAVX2, simdAVX512}
)

func init() {
	register(Study{
		Name:    "ntru-simd",
		Title:   "Wider vectors and AES-NI for NTRUEncrypt",
		Source:  "Gueron and Schlieker, \"Software Optimizations of NTRUEncrypt for Modern Processor Architectures\", ITNG 2016 (abstract), and the README of github.com/fschlieker/libntru",
		Machine: "a Core i7-4600U (Haswell) for the README's times; Intel's emulator for the instructions",
		PerOp:   2 * time.Second,
		Rounds:  100,
		Code:    simdCode,
		Pick: func(impl bench.Implementation) []string {
			if _, ok := simdStepNamed(impl.Variant); !ok || impl.Scheme.Name != simdScheme || impl.Name != catalog.Ours {
				return nil
			}
			return simdOps[:]
		},
		Measure: countSIMD,
		Judge:   judgeSIMD,
	})
}

func simdStepNamed(variant string) (simdStep, bool) {
	if i := slices.IndexFunc(simdSteps, func(s simdStep) bool { return s.variant == variant }); i >= 0 {
		return simdSteps[i], true
	}
	return simdStep{}, false
}

func (s simdStep) params() *ntru.Params {
	params := ntru.Set(simdSet).WithWidth(s.width)
	if s.aes {
		return params.WithAES()
	}
	return params
}

// row returns the step's result for one of simdOps, at the highest level raced.
func (s simdStep) row(r *bench.Results, op int) *bench.Result {
	q := query{scheme: simdScheme, variant: simdBaseline.variant, op: simdOps[op]}
	q.isa, q.variant = q.highestLevel(r), s.variant
	return q.in(r)
}

func simdCode() []bench.Implementation {
	entry, _ := catalog.Find(simdScheme)
	var code []bench.Implementation
	for _, step := range simdSteps {
		if step.width > ntru.Widest() || step.aes && !cpu.AES {
			continue
		}
		params := step.params()
		impl := bench.Implementation{
			Variant: step.variant, MessageBytes: params.MaxMessageSize(),
			Encrypter: func() bench.Encrypter { return &simdParty{params: params} },
		}
		if step.aes {
			impl.Dialect = "aes"
		}
		code = append(code, catalog.Own(entry.Scheme, impl))
	}
	return code
}

// A simdParty parses a public key only once, as the authors' benchmark does.
type simdParty struct {
	params  *ntru.Params
	key     *ntru.PrivateKey
	parsed  *ntru.PublicKey
	encoded []byte // what parsed came from
}

func (p *simdParty) GenerateKey() (public []byte, err error) {
	if p.key, err = p.params.GenerateKey(nil); err != nil {
		return nil, err
	}
	return p.key.PublicKey(), nil
}

func (p *simdParty) Encrypt(public, message []byte) (ciphertext []byte, err error) {
	if p.parsed == nil || !bytes.Equal(public, p.encoded) {
		if p.parsed, err = p.params.ParsePublicKey(public); err != nil {
			return nil, err
		}
		p.encoded = bytes.Clone(public)
	}
	return p.parsed.Encrypt(nil, message)
}

func (p *simdParty) Decrypt(ciphertext []byte) ([]byte, error) { return p.key.Decrypt(ciphertext) }

func judgeSIMD(r *bench.Results) ([]bench.Table, []bench.Claim) {
	var claims []bench.Claim
	// The abstract's figures stand where it gives any; the README's differ a little.
	for _, c := range []struct {
		subject   string
		step      simdStep
		published [2]float64
	}{
		{"AVX2 speeds", simdAVX2, [2]float64{1.23, 1.37}},
		{"AES-NI in place of the hashes speeds", simdAES, simdAES.speedUps},
		{"AVX2 and AES-NI together speed", simdBoth, [2]float64{1.82, 1.74}},
	} {
		for op, noun := range simdNouns {
			claims = append(claims, speedUp(fmt.Sprintf("%s up %s over 128-bit vectors", c.subject, noun),
				c.published[op], cost{simdBaseline.row(r, op)}, cost{c.step.row(r, op)}))
		}
	}
	return []bench.Table{simdTimes(r), simdInstructions(r)}, append(claims, halvingClaim(r))
}

// halvingClaim takes "about half" to mean about the authors' own ratio. The counts
// are exact, so the interval is a single point.
func halvingClaim(r *bench.Results) bench.Claim {
	const decrypt = 1
	narrow, wide := simdBaseline.row(r, decrypt), simdAVX512.row(r, decrypt)
	published := float64(simdBaseline.instructions[decrypt]) / float64(simdAVX512.instructions[decrypt])
	claim := ratioAbout("AVX-512 about halves the instructions of decryption", published)
	claim.Rows = ids(narrow, wide)
	switch {
	case narrow == nil || wide == nil:
		claim.Reason = "no row ran with AVX-512"
	case narrow.Instructions == 0 || wide.Instructions == 0:
		claim.Reason = "the instructions could not be counted"
	default:
		measured := float64(narrow.Instructions) / float64(wide.Instructions)
		return judge(claim, bench.Estimate{Value: measured, Low: &measured, High: &measured}, "the count is exact")
	}
	return claim
}

func simdTimes(r *bench.Results) bench.Table {
	table := bench.Table{
		Title:  "Each step against the baseline",
		Header: []string{"step", "encrypt", "speed-up", "published", "decrypt", "speed-up", "published"},
		Note: "The widths are those of the polynomial arithmetic: 256 bits is AVX2. Every step hashes with keyrace's fastest SHA-256, " +
			"which shares the seed's blocks among the counters and uses the SHA instructions if there are any, so AES has less to gain " +
			"than it had over libntru's. The AES key is SHA-256 of the seed, not its first 32 bytes.",
	}
	for _, step := range simdSteps {
		cells := []string{step.variant}
		for op, figure := range step.speedUps {
			row, taken, measured, published := step.row(r, op), units.Missing, units.Missing, units.Missing
			if row != nil {
				taken = quantity.Time(row.Time().Value)
			}
			if step != simdBaseline {
				measured = ratioCell(cost{simdBaseline.row(r, op)}, cost{row})
			}
			if figure > 0 {
				published = quantity.Number(figure) + "x"
			}
			cells = append(cells, taken, measured, published)
		}
		table.Rows = append(table.Rows, cells)
	}
	return table
}

func simdInstructions(r *bench.Results) bench.Table {
	table := bench.Table{
		Title:  "Instructions in one op",
		Header: []string{"step", "encrypt", "published", "decrypt", "published"},
		Note:   "Counted by single-stepping a child process, on one fixed key, salt and message.",
	}
	for _, step := range simdCounted {
		cells := []string{step.variant}
		for op, published := range step.instructions {
			var counted bench.Count
			if row := step.row(r, op); row != nil {
				counted = row.Instructions
			}
			cells = append(cells, units.Count(counted), units.Count(published))
		}
		table.Rows = append(table.Rows, cells)
	}
	return table
}
