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
	"github.com/keyrace/keyrace/internal/study/claim"
	"github.com/keyrace/keyrace/internal/study/steps"
)

// Study is newhope-sampling.
var Study = study.Study{
	Name:    "newhope-sampling",
	Title:   "Faster ways to make NewHope's public polynomial",
	Source:  "Gueron and Schlieker, \"Speeding up R-LWE post-quantum key exchange\", NordSec 2016, ePrint 2016/467, and the README of github.com/fschlieker/newhope",
	Machine: "Intel Skylake for the abstract; a Core i7-4600U (Haswell) for the README",
	PerOp:   3 * time.Second,
	Rounds:  100,
	Code:    code,
	Pick:    pick,
	Judge:   judge,
	Draw:    draw,
}

const schemeName = "newhope"

// A side is one party to the exchange.
type side struct {
	name string
	ops  []string
}

var sides = [2]side{
	{name: "server", ops: []string{bench.OpKeygen, bench.OpDecaps}},
	{name: "client", ops: []string{bench.OpEncaps}},
}

// A step is one way of making the public polynomial.
type step struct {
	variant string
	params  *newhope.Params
	// needs is the flag of the CPU feature without which the step cannot run, or nil.
	needs *bool
	// abstract and readme have the published speed-ups over the baseline, for each
	// of sides. Zero means none.
	abstract, readme [2]float64
}

var (
	baseline        = step{variant: "baseline", params: newhope.StepBaseline}
	fewerRejections = step{variant: "fewer-rejections", params: newhope.StepFewerRejections, readme: [2]float64{1.09, 1.09}}
	avx2Sampling    = step{variant: "avx2-sampling", params: newhope.StepAVX2Sampling, needs: &cpu.AVX2, readme: [2]float64{1.20, 1.15}}
	avx512Sampling  = step{variant: "avx512-sampling", params: newhope.StepAVX512Sampling, needs: &cpu.AVX512}
	withSHA256      = step{variant: "sha-256", params: newhope.StepSHA256, readme: [2]float64{1.31, 1.30}}
	withAES         = step{variant: "aes", params: newhope.StepAES, abstract: [2]float64{1.59, 1.54}, readme: [2]float64{1.54, 1.47}}

	allSteps = []step{baseline, fewerRejections, avx2Sampling, avx512Sampling, withSHA256, withAES}
)

func code() []bench.Implementation {
	entry, _ := catalog.Find(schemeName)
	var impls []bench.Implementation
	for _, s := range allSteps {
		if s.needs != nil && !*s.needs {
			continue
		}
		impl := bench.Implementation{Variant: s.variant, Dialect: s.variant, KEM: catalog.KEM(s.params)}
		impls = append(impls, catalog.Own(entry.Scheme, impl))
	}
	return impls
}

func pick(impl bench.Implementation) []string {
	isStep := slices.ContainsFunc(allSteps, func(s step) bool { return s.variant == impl.Variant })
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

// speedUp returns the step's speed-up for sides[i].
func (s step) speedUp(r *bench.Results, i int) steps.SpeedUp {
	return steps.SpeedUp{
		Part: sides[i].name, Step: s.variant, Cost: s.cost(r, sides[i]), Baseline: baseline.cost(r, sides[i]),
		Abstract: s.abstract[i], README: s.readme[i],
	}
}

func speedUps(r *bench.Results) (all []steps.SpeedUp) {
	for i := range sides {
		for _, s := range allSteps {
			all = append(all, s.speedUp(r, i))
		}
	}
	return all
}

func judge(r *bench.Results) ([]bench.Table, []bench.Claim) {
	const note = "The server runs keygen and decaps, and the client encaps. SHA-256 and AES both build on AVX2 sampling. " +
		"The rest of the exchange is keyrace's code, not the authors': the faster it is, the more a saving counts."
	return []bench.Table{steps.Table("side", note, speedUps(r))}, claims(r)
}

func draw(r *bench.Results) []bench.Figure {
	return []bench.Figure{steps.Figure("sampling-steps", "What each way of sampling gains in NewHope", speedUps(r))}
}

func claims(r *bench.Results) []bench.Claim {
	var all []bench.Claim
	add := func(s step, format string) {
		for i, party := range sides {
			speedUp := s.speedUp(r, i)
			all = append(all, claim.SpeedUp(fmt.Sprintf(format, party.name), speedUp.Claimed(), speedUp.Baseline, speedUp.Cost))
		}
	}
	add(withAES, "Abstract: all the steps together, with AES, speed up the %s")
	add(fewerRejections, "README: rejecting 6 %% of words, not 25 %%, speeds up the %s")
	add(avx2Sampling, "README: adding AVX2 sampling speeds up the %s over the baseline")
	add(withSHA256, "README: parallel SHA-256 in place of SHAKE128 speeds up the %s over the baseline")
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
