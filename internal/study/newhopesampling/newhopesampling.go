// Package newhopesampling repeats Gueron and Schlieker's study of faster ways to
// make NewHope's public polynomial.
package newhopesampling

import (
	"fmt"
	"slices"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/ops"
	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/crypto/scheme/newhope"
	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/study"
	"github.com/keyrace/keyrace/internal/study/cell"
	"github.com/keyrace/keyrace/internal/study/claim"
)

// Study is newhope-sampling.
var Study = study.Study{
	Name:    "newhope-sampling",
	Title:   "Faster ways to make NewHope's public polynomial",
	Source:  "Gueron and Schlieker, \"Speeding up R-LWE post-quantum key exchange\", NordSec 2016, ePrint 2016/467, and the README of github.com/fschlieker/newhope",
	Machine: "Intel Skylake for the headline; a Core i7-4600U (Haswell) for the steps",
	PerOp:   3 * time.Second,
	Rounds:  100,
	Code:    code,
	Pick:    pick,
	Judge:   judge,
}

const schemeName = "newhope"

// A side is one party to the exchange.
type side struct {
	name string
	ops  []string
	// headline is the speed-up in the paper's abstract.
	headline float64
}

var sides = [2]side{
	{name: "server", ops: []string{bench.OpKeygen, bench.OpDecaps}, headline: 1.59},
	{name: "client", ops: []string{bench.OpEncaps}, headline: 1.54},
}

// A step is one way of making the public polynomial.
type step struct {
	variant string
	// subject names the step in its claims. A step without one has no claims of its own.
	subject string
	params  *newhope.Params
	// needs is the flag of the CPU feature without which the step cannot run, or nil.
	needs *bool
	// published has the speed-ups over the baseline in the authors' README, for each
	// of sides. Zero means none.
	published [2]float64
}

var (
	baseline        = step{variant: "baseline", params: newhope.StepBaseline}
	fewerRejections = step{
		variant: "fewer-rejections", subject: "Rejecting 6 % of words, not 25 %,",
		params: newhope.StepFewerRejections, published: [2]float64{1.09, 1.09},
	}
	avx2Sampling = step{
		variant: "avx2-sampling", subject: "Adding AVX2 sampling",
		params: newhope.StepAVX2Sampling, needs: &cpu.AVX2, published: [2]float64{1.20, 1.15},
	}
	avx512Sampling = step{variant: "avx512-sampling", params: newhope.StepAVX512Sampling, needs: &cpu.AVX512}
	withSHA256     = step{
		variant: "sha-256", subject: "Parallel SHA-256 in place of SHAKE128",
		params: newhope.StepSHA256, published: [2]float64{1.31, 1.30},
	}
	// withAES is judged by the headline, which claims more than the README does.
	withAES = step{variant: "aes", params: newhope.StepAES, published: [2]float64{1.54, 1.47}}

	steps = []step{baseline, fewerRejections, avx2Sampling, avx512Sampling, withSHA256, withAES}
)

func code() []bench.Implementation {
	entry, _ := catalog.Find(schemeName)
	var impls []bench.Implementation
	for _, s := range steps {
		if s.needs != nil && !*s.needs {
			continue
		}
		impl := bench.Implementation{Variant: s.variant, Dialect: s.variant, KEM: catalog.KEM(s.params)}
		impls = append(impls, catalog.Own(entry.Scheme, impl))
	}
	return impls
}

func pick(impl bench.Implementation) []string {
	isStep := slices.ContainsFunc(steps, func(s step) bool { return s.variant == impl.Variant })
	if !isStep || impl.Scheme.Name != schemeName || impl.Name != catalog.Ours {
		return nil
	}
	return ops.Steps(bench.KindKEM)
}

// judgedISA is the level of kernels whose rows are judged: the highest that was raced.
func judgedISA(r *bench.Results) string {
	return study.Query{Scheme: schemeName, Variant: baseline.variant, Op: bench.OpKeygen}.HighestISA(r)
}

// cost returns the step's rows for the given sides.
func (s step) cost(r *bench.Results, parties ...side) study.Cost {
	isa := judgedISA(r)
	var rows study.Cost
	for _, party := range parties {
		for _, op := range party.ops {
			query := study.Query{Scheme: schemeName, Variant: s.variant, ISA: isa, Op: op}
			rows = append(rows, query.Find(r))
		}
	}
	return rows
}

func judge(r *bench.Results) ([]bench.Table, []bench.Claim) {
	return []bench.Table{stepsTable(r)}, claims(r)
}

func stepsTable(r *bench.Results) bench.Table {
	table := bench.Table{
		Title:  "Each step against the baseline",
		Header: []string{"step", "server", "speed-up", "published", "client", "speed-up", "published"},
		Note: "The server runs keygen and decaps, and the client encaps. SHA-256 and AES both build on AVX2 sampling. " +
			"The rest of the exchange is keyrace's code, not the authors': the faster it is, the more a saving counts.",
	}
	for _, s := range steps {
		cells := cell.Texts(s.variant)
		for i, party := range sides {
			cells = append(cells, cell.SpeedUp(s.cost(r, party), baseline.cost(r, party), s.published[i])...)
		}
		table.Cells = append(table.Cells, cells)
	}
	return table
}

func claims(r *bench.Results) []bench.Claim {
	var all []bench.Claim
	for _, party := range sides {
		text := "All the steps together, with AES, speed up the " + party.name
		all = append(all, claim.SpeedUp(text, party.headline, baseline.cost(r, party), withAES.cost(r, party)))
	}
	for _, s := range steps {
		if s.subject == "" {
			continue
		}
		for i, party := range sides {
			text := fmt.Sprintf("%s speeds up the %s over the baseline", s.subject, party.name)
			all = append(all, claim.SpeedUp(text, s.published[i], baseline.cost(r, party), s.cost(r, party)))
		}
	}
	return append(all, avx512Claim(r))
}

func avx512Claim(r *bench.Results) bench.Claim {
	c := claim.Faster("AVX-512 sampling makes an exchange faster than AVX2 sampling",
		avx2Sampling.cost(r, sides[:]...), avx512Sampling.cost(r, sides[:]...))
	if isa := judgedISA(r); isa != "" && isa != string(cpu.LevelAVX512) {
		c.Reason = "no row ran with AVX-512"
	}
	return c
}
