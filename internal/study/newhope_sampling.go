package study

import (
	"fmt"
	"slices"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/quantity"
	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/crypto/scheme/newhope"
	"github.com/keyrace/keyrace/internal/present/units"
	"github.com/keyrace/keyrace/internal/race/catalog"
)

// A samplingStep is one way of making NewHope's public polynomial.
type samplingStep struct {
	variant, what string
	params        *newhope.Params
	// needs is the flag of the kernel that the step is about, if it has one.
	needs *bool
	// published has the speed-ups over the baseline in the authors' README, for each
	// of samplingSides. Zero means none.
	published [2]float64
}

var (
	samplingBaseline = samplingStep{variant: "baseline", params: newhope.StepBaseline}
	samplingAVX2     = samplingStep{"avx2-sampling", "Adding AVX2 sampling", newhope.StepAVX2Sampling, &cpu.AVX2, [2]float64{1.20, 1.15}}
	samplingAVX512   = samplingStep{variant: "avx512-sampling", params: newhope.StepAVX512Sampling, needs: &cpu.AVX512}
	samplingAES      = samplingStep{variant: "aes", params: newhope.StepAES, published: [2]float64{1.54, 1.47}}

	samplingSteps = []samplingStep{
		samplingBaseline,
		{"fewer-rejections", "Rejecting 6 % of words, not 25 %,", newhope.StepFewerRejections, nil, [2]float64{1.09, 1.09}},
		samplingAVX2,
		samplingAVX512,
		{"sha-256", "Parallel SHA-256 in place of SHAKE128", newhope.StepSHA256, nil, [2]float64{1.31, 1.30}},
		samplingAES,
	}

	samplingSides = [2]struct {
		name string
		ops  []string
		// headline is the speed-up in the paper's abstract.
		headline float64
	}{
		{"server", []string{bench.OpKeygen, bench.OpDecaps}, 1.59},
		{"client", []string{bench.OpEncaps}, 1.54},
	}
)

func init() {
	register(Study{
		Name:    "newhope-sampling",
		Title:   "Faster ways to make NewHope's public polynomial",
		Source:  "Gueron and Schlieker, \"Speeding up R-LWE post-quantum key exchange\", NordSec 2016, ePrint 2016/467, and the README of github.com/fschlieker/newhope",
		Machine: "Intel Skylake for the headline; a Core i7-4600U (Haswell) for the steps",
		PerOp:   3 * time.Second,
		Rounds:  100,
		Code:    samplingCode,
		Pick: func(impl bench.Implementation) []string {
			isStep := slices.ContainsFunc(samplingSteps, func(s samplingStep) bool { return s.variant == impl.Variant })
			if !isStep || impl.Scheme.Name != "newhope" || impl.Name != catalog.Ours {
				return nil
			}
			return []string{bench.OpKeygen, bench.OpEncaps, bench.OpDecaps}
		},
		Judge: judgeSampling,
	})
}

func samplingCode() []bench.Implementation {
	entry, _ := catalog.Find("newhope")
	var code []bench.Implementation
	for _, step := range samplingSteps {
		if step.needs == nil || *step.needs {
			code = append(code, catalog.Own(entry.Scheme, bench.Implementation{
				Variant: step.variant, Dialect: step.variant, KEM: catalog.KEM(step.params),
			}))
		}
	}
	return code
}

func judgeSampling(r *bench.Results) ([]bench.Table, []bench.Claim) {
	level := query{scheme: "newhope", variant: samplingBaseline.variant, op: bench.OpKeygen}.highestLevel(r)
	costOf := func(step samplingStep, side int) (c cost) {
		for _, op := range samplingSides[side].ops {
			c = append(c, query{scheme: "newhope", variant: step.variant, isa: level, op: op}.in(r))
		}
		return c
	}

	table := bench.Table{
		Title:  "Each step against the baseline",
		Header: []string{"step", "server", "speed-up", "published", "client", "speed-up", "published"},
		Note: "The server runs keygen and decaps, and the client encaps. SHA-256 and AES both build on AVX2 sampling. " +
			"The rest of the exchange is keyrace's code, not the authors': the faster it is, the more a saving counts.",
	}
	for _, step := range samplingSteps {
		row := []string{step.variant}
		for side := range samplingSides {
			ours := costOf(step, side)
			taken, measured, published := units.Missing, units.Missing, units.Missing
			if total := ours.total(); total != nil {
				taken = quantity.Time(total.Time().Value)
			}
			if step != samplingBaseline {
				measured = ratioCell(costOf(samplingBaseline, side), ours)
			}
			if step.published[side] > 0 {
				published = quantity.Number(step.published[side]) + "x"
			}
			row = append(row, taken, measured, published)
		}
		table.Rows = append(table.Rows, row)
	}

	var claims []bench.Claim
	for side, s := range samplingSides {
		claims = append(claims, speedUp("All the steps together, with AES, speed up the "+s.name,
			s.headline, costOf(samplingBaseline, side), costOf(samplingAES, side)))
	}
	for _, step := range samplingSteps {
		for side, s := range samplingSides {
			// The headline is the stronger claim about AES.
			if step.published[side] > 0 && step != samplingAES {
				claims = append(claims, speedUp(fmt.Sprintf("%s speeds up the %s over the baseline", step.what, s.name),
					step.published[side], costOf(samplingBaseline, side), costOf(step, side)))
			}
		}
	}
	both := func(step samplingStep) cost { return slices.Concat(costOf(step, 0), costOf(step, 1)) }
	wider := faster("AVX-512 sampling makes an exchange faster than AVX2 sampling", both(samplingAVX2), both(samplingAVX512))
	if level != "" && level != string(cpu.LevelAVX512) {
		wider.Reason = "no row ran with AVX-512"
	}
	return []bench.Table{table}, append(claims, wider)
}
