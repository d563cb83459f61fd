// Package curveenergy repeats a thesis's comparison of the energy of affine and
// projective coordinates, and of ECDH and SIDH.
package curveenergy

import (
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/crypto/arith/fp2"
	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/study"
	"github.com/keyrace/keyrace/internal/study/curveenergy/textbook"
	"github.com/keyrace/keyrace/internal/study/thesis"
)

// Study is curve-energy.
var Study = study.Study{
	Name:     "curve-energy",
	Title:    "The energy of affine and projective coordinates, and of ECDH and SIDH",
	Source:   thesis.Source,
	Machine:  thesis.Machine,
	Total:    15 * time.Second,
	Windows:  thesis.Windows,
	Code:     code,
	Pick:     pick,
	Judge:    judge,
	Draw:     draw,
	Findings: findings,
}

// The variants and ops of the study's own rows.
const (
	variantAffine     = "affine"
	variantProjective = "projective"
	variantField      = "field"
	variantPlain      = "plain"
	variantTwo        = "2-side"
	variantThree      = "3-side"

	opAdd    = "add"
	opDouble = "double"
	opMul    = "mul"
	opInvert = "invert"

	implOpenSSL = "openssl"
)

var pointOps = []string{opAdd, opDouble}

// A curve is one whose point arithmetic the thesis times.
type curve struct {
	name, source string
	newChains    func() textbook.Chains
}

var curves = []curve{
	{"p-256", "NIST SP 800-186", func() textbook.Chains { return textbook.P256().Chains() }},
	{"p-384", "NIST SP 800-186", func() textbook.Chains { return textbook.P384().Chains() }},
	{"c-503", "the Kummer line of SIDH's starting curve", func() textbook.Chains { return textbook.KummerChains(fp2.P503) }},
	{"c-751", "the Kummer line of SIDH's starting curve", func() textbook.Chains { return textbook.KummerChains(fp2.P751) }},
}

func code() []bench.Implementation {
	var impls []bench.Implementation
	for _, c := range curves {
		impls = append(impls, c.code()...)
	}
	for _, p := range pairs {
		impls = append(impls, p.code()...)
	}
	return impls
}

func (c curve) code() []bench.Implementation {
	variant := func(name string, ops ...bench.Op) bench.Implementation {
		scheme := bench.Scheme{Name: c.name, Kind: bench.KindArithmetic, Source: c.source}
		return catalog.Own(scheme, bench.Implementation{Variant: name, ISA: catalog.FieldISA(), Ops: ops})
	}
	return []bench.Implementation{
		variant(variantAffine,
			c.op(opAdd, func(all textbook.Chains) textbook.Chain { return all.AffineAdd }),
			c.op(opDouble, func(all textbook.Chains) textbook.Chain { return all.AffineDouble })),
		variant(variantProjective,
			c.op(opAdd, func(all textbook.Chains) textbook.Chain { return all.ProjectiveAdd }),
			c.op(opDouble, func(all textbook.Chains) textbook.Chain { return all.ProjectiveDouble })),
		variant(variantField,
			c.op(opMul, func(all textbook.Chains) textbook.Chain { return all.Mul }),
			c.op(opInvert, func(all textbook.Chains) textbook.Chain { return all.Invert })),
	}
}

// op returns an op that takes one step of the chosen chain.
func (c curve) op(name string, choose func(textbook.Chains) textbook.Chain) bench.Op {
	prepare := func() (func() error, error) {
		chains := c.newChains()
		if err := chains.Check(); err != nil {
			return nil, err
		}
		step := choose(chains).Step
		return func() error {
			step()
			return nil
		}, nil
	}
	return bench.Op{Name: name, Prepare: prepare}
}

func pick(impl bench.Implementation) []string {
	for _, c := range curves {
		if impl.Scheme.Name == c.name && impl.Name == catalog.Ours {
			return []string{opAdd, opDouble, opMul, opInvert}
		}
	}
	for _, p := range pairs {
		for _, a := range p.agreements() {
			if a.uses(impl) {
				return agreementOps
			}
		}
	}
	return nil
}

// row returns the result of one of the curve's ops, or nil.
func (c curve) row(r *bench.Results, variant, op string) *bench.Result {
	return study.Query{Scheme: c.name, Variant: variant, Op: op}.Find(r)
}

func judge(r *bench.Results) ([]bench.Table, []bench.Claim) {
	return []bench.Table{pointTable(r), ratioTable(r), agreementTable(r)}, claims(r)
}
