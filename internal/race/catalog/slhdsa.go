package catalog

import (
	"strings"

	"github.com/keyrace/keyrace/bench"
	body "github.com/keyrace/keyrace/internal/crypto/scheme/slhdsa"
	"github.com/keyrace/keyrace/internal/race/party"
	"github.com/keyrace/keyrace/internal/race/vectors"
	"github.com/keyrace/keyrace/slhdsa"
)

func init() {
	for i, params := range slhdsa.AllParameters() {
		register(slhdsaSet{params, body.Sets[i]}.entry())
	}
}

// An slhdsaSet is one parameter set. It is raced through the public API alone.
type slhdsaSet struct {
	params slhdsa.Parameters
	body   *body.Params
}

func (s slhdsaSet) entry() Entry {
	n := bench.Count(s.body.N())
	scheme := bench.Scheme{
		Name: strings.ToLower(s.params.String()), Kind: bench.KindSignature, Family: "slh-dsa", Status: bench.StatusStandard,
		PublicBytes: bench.Count(s.params.PublicKeySize()), PrivateBytes: bench.Count(s.params.PrivateKeySize()),
		SignatureBytes: bench.Count(s.params.SignatureSize()),
		NISTLevel:      map[bench.Count]bench.Count{16: 1, 24: 3, 32: 5}[n], ClassicalBits: 8 * n, QuantumBits: 4 * n,
		Source: "FIPS 205, hedged and with an empty context; bits: the search for a preimage of the hash, and Grover's",
	}
	signer := party.Signer[*slhdsa.PrivateKey]{
		GenerateKey: s.generate,
		Sign:        func(sk *slhdsa.PrivateKey, message []byte) ([]byte, error) { return sk.Sign(nil, message, nil) },
		Verify:      s.verify,
	}
	entry := Entry{Scheme: scheme, Code: []bench.Implementation{{Signer: signer.New}}, Checks: Checks{vectors.ACVP: s.checkACVP}}
	if strings.Contains(scheme.Name, "shake") {
		return entry.using(fourLanes)
	}
	return entry
}

func (s slhdsaSet) generate() (*slhdsa.PrivateKey, []byte, error) {
	sk, err := slhdsa.GenerateKey(s.params)
	if err != nil {
		return nil, nil, err
	}
	return sk, sk.PublicKey().Bytes(), nil
}

func (s slhdsaSet) verify(public, message, signature []byte) error {
	pk, err := slhdsa.NewPublicKey(s.params, public)
	if err != nil {
		return err
	}
	return slhdsa.Verify(pk, message, signature, nil)
}
