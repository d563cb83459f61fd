package study

import (
	"cmp"
	"io"
	"slices"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/crypto/arith/fp2"
	"github.com/keyrace/keyrace/internal/crypto/scheme/sidh"
	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/study/curveenergy/textbook"
)

// The variants and ops of the study's own rows.
const (
	variantAffine, variantProjective, variantField = "affine", "projective", "field"
	variantPlain, variantTwo, variantThree         = "plain", "2-side", "3-side"

	opAdd, opDouble, opMul, opInvert = "add", "double", "mul", "invert"

	implOpenSSL = "openssl"
)

var (
	pointOps = []string{opAdd, opDouble}
	// A party's two steps: making its public key, and the shared secret.
	agreementOps = []string{bench.OpKeygen, bench.OpDecaps}

	thesisCurves = []struct {
		name, source string
		chains       func() textbook.Chains
	}{
		{"p-256", "NIST SP 800-186", func() textbook.Chains { return textbook.P256().Chains() }},
		{"p-384", "NIST SP 800-186", func() textbook.Chains { return textbook.P384().Chains() }},
		{"c-503", "the Kummer line of SIDH's starting curve", func() textbook.Chains { return textbook.KummerChains(fp2.P503) }},
		{"c-751", "the Kummer line of SIDH's starting curve", func() textbook.Chains { return textbook.KummerChains(fp2.P751) }},
	}

	// thesisPairs sets each ECDH against the SIDH of its strength, as that was judged in 2018.
	thesisPairs = []struct {
		ecdh, sidh string
		plain      func() bench.KEM
		params     *sidh.Params
	}{
		{"ecdh-p256", "sidh-p503", func() bench.KEM { return catalog.KEM(textbook.P256())() }, sidh.P503},
		{"ecdh-p384", "sidh-p751", func() bench.KEM { return catalog.KEM(textbook.P384())() }, sidh.P751},
	}
)

func init() {
	register(Study{
		Name:    "curve-energy",
		Title:   "The energy of affine and projective coordinates, and of ECDH and SIDH",
		Source:  thesisSource,
		Machine: thesisMachine,
		Total:   15 * time.Second,
		Windows: thesisWindows,
		Code:    curveEnergyCode,
		Pick:    curveEnergyPick,
		Judge:   judgeCurveEnergy,
	})
}

func curveEnergyCode() (code []bench.Implementation) {
	for _, c := range thesisCurves {
		scheme := bench.Scheme{Name: c.name, Kind: bench.KindArithmetic, Source: c.source}
		op := func(name string, pick func(textbook.Chains) textbook.Chain) bench.Op {
			return bench.Op{Name: name, Prepare: func() (func() error, error) {
				chains := c.chains()
				step := pick(chains).Step
				return func() error { step(); return nil }, chains.Check()
			}}
		}
		add := func(variant string, ops ...bench.Op) {
			code = append(code, catalog.Own(scheme, bench.Implementation{Variant: variant, ISA: catalog.FieldISA(), Ops: ops}))
		}
		add(variantAffine,
			op(opAdd, func(c textbook.Chains) textbook.Chain { return c.AffineAdd }),
			op(opDouble, func(c textbook.Chains) textbook.Chain { return c.AffineDouble }))
		add(variantProjective,
			op(opAdd, func(c textbook.Chains) textbook.Chain { return c.ProjectiveAdd }),
			op(opDouble, func(c textbook.Chains) textbook.Chain { return c.ProjectiveDouble }))
		add(variantField,
			op(opMul, func(c textbook.Chains) textbook.Chain { return c.Mul }),
			op(opInvert, func(c textbook.Chains) textbook.Chain { return c.Invert }))
	}
	for _, pair := range thesisPairs {
		curve, _ := catalog.Find(pair.ecdh)
		isogeny, _ := catalog.Find(pair.sidh)
		code = append(code,
			catalog.Own(curve.Scheme, bench.Implementation{Variant: variantPlain, ISA: catalog.FieldISA(), KEM: pair.plain}),
			catalog.Own(isogeny.Scheme, sideCode(variantTwo, pair.params.Two, pair.params.Three)),
			catalog.Own(isogeny.Scheme, sideCode(variantThree, pair.params.Three, pair.params.Two)))
	}
	return code
}

// sideCode times one side of SIDH: the key exchange in which that side holds the key.
func sideCode(variant string, own, other *sidh.Side) bench.Implementation {
	return bench.Implementation{Variant: variant, Dialect: variant, KEM: catalog.KEM(sides{own, other})}
}

type sides struct{ own, other *sidh.Side }

type sideKey struct {
	side           *sidh.Side
	secret, public []byte
}

func (s sides) GenerateKey(random io.Reader) (*sideKey, error) {
	secret, err := s.own.NewSecret(random)
	if err != nil {
		return nil, err
	}
	return &sideKey{s.own, secret, s.own.AppendPublic(nil, secret)}, nil
}

func (s sides) Encapsulate(random io.Reader, public []byte) (shared, ciphertext []byte, err error) {
	key, err := sides{own: s.other}.GenerateKey(random)
	if err != nil {
		return nil, nil, err
	}
	shared, err = key.Decapsulate(public)
	return shared, key.public, err
}

func (k *sideKey) PublicKey() []byte { return k.public }

func (k *sideKey) Decapsulate(ciphertext []byte) ([]byte, error) {
	return k.side.Agree(k.secret, ciphertext)
}

func curveEnergyPick(impl bench.Implementation) []string {
	for _, c := range thesisCurves {
		if impl.Scheme.Name == c.name && impl.Name == catalog.Ours {
			return []string{opAdd, opDouble, opMul, opInvert}
		}
	}
	for _, pair := range thesisPairs {
		if slices.ContainsFunc(agreements(pair.ecdh, pair.sidh), func(a agreement) bool {
			return a.scheme == impl.Scheme.Name && cmp.Or(a.impl, catalog.Ours) == impl.Name && slices.Contains(a.variants[:], impl.Variant)
		}) {
			return agreementOps
		}
	}
	return nil
}
