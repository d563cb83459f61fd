package curveenergy

import (
	"io"
	"slices"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/crypto/scheme/sidh"
	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/study"
	"github.com/keyrace/keyrace/internal/study/curveenergy/textbook"
)

// agreementOps are a party's two steps: making its public key, and the shared secret.
var agreementOps = []string{bench.OpKeygen, bench.OpDecaps}

// A pair is an ECDH and the SIDH of the same strength, as that was judged in 2018.
type pair struct {
	ecdhName, sidhName string
	newPlainECDH       func() bench.KEM
	sidhParams         *sidh.Params
}

var pairs = []pair{
	{"ecdh-p256", "sidh-p503", func() bench.KEM { return catalog.KEM(textbook.P256())() }, sidh.P503},
	{"ecdh-p384", "sidh-p751", func() bench.KEM { return catalog.KEM(textbook.P384())() }, sidh.P751},
}

func (p pair) code() []bench.Implementation {
	ecdhEntry, _ := catalog.Find(p.ecdhName)
	sidhEntry, _ := catalog.Find(p.sidhName)
	return []bench.Implementation{
		catalog.Own(ecdhEntry.Scheme, bench.Implementation{Variant: variantPlain, ISA: catalog.FieldISA(), KEM: p.newPlainECDH}),
		catalog.Own(sidhEntry.Scheme, sideCode(variantTwo, p.sidhParams.Two, p.sidhParams.Three)),
		catalog.Own(sidhEntry.Scheme, sideCode(variantThree, p.sidhParams.Three, p.sidhParams.Two)),
	}
}

// An agreement is one way to agree on a key, with a variant for each party.
type agreement struct {
	name, scheme, impl string
	variants           [2]string
}

func (p pair) plainECDH() agreement {
	return agreement{name: "plain", scheme: p.ecdhName, impl: catalog.Ours, variants: [2]string{variantPlain, variantPlain}}
}

func (p pair) tunedECDH() []agreement {
	return []agreement{
		{name: "keyrace", scheme: p.ecdhName, impl: catalog.Ours},
		{name: "OpenSSL", scheme: p.ecdhName, impl: implOpenSSL},
	}
}

func (p pair) isogeny() agreement {
	return agreement{name: "keyrace", scheme: p.sidhName, impl: catalog.Ours, variants: [2]string{variantTwo, variantThree}}
}

// agreements returns the plain ECDH, the tuned ones and SIDH.
func (p pair) agreements() []agreement {
	return slices.Concat([]agreement{p.plainECDH()}, p.tunedECDH(), []agreement{p.isogeny()})
}

// uses reports whether impl is the code of either party.
func (a agreement) uses(impl bench.Implementation) bool {
	return impl.Scheme.Name == a.scheme && impl.Name == a.impl && slices.Contains(a.variants[:], impl.Variant)
}

func (a agreement) row(r *bench.Results, variant, op string) *bench.Result {
	return study.Query{Scheme: a.scheme, Impl: a.impl, Variant: variant, Op: op}.Find(r)
}

// cost returns both parties' two steps.
func (a agreement) cost(r *bench.Results) study.Cost {
	var rows study.Cost
	for _, variant := range a.variants {
		for _, op := range agreementOps {
			rows = append(rows, a.row(r, variant, op))
		}
	}
	return rows
}

// sideCode times one side of SIDH: the key exchange in which that side holds the key.
func sideCode(variant string, own, other *sidh.Side) bench.Implementation {
	return bench.Implementation{Variant: variant, Dialect: variant, KEM: catalog.KEM(sides{own, other})}
}

// sides is SIDH as a KEM in which own holds the key, and other encapsulates.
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
	return &sideKey{side: s.own, secret: secret, public: s.own.AppendPublic(nil, secret)}, nil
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
