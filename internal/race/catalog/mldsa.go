package catalog

import (
	"github.com/keyrace/keyrace/bench"
	body "github.com/keyrace/keyrace/internal/crypto/scheme/mldsa"
	"github.com/keyrace/keyrace/internal/race/party"
	"github.com/keyrace/keyrace/internal/race/vectors"
	"github.com/keyrace/keyrace/mldsa"
)

// VariantStoredKey signs from the bytes of the expanded private key, and so parses
// and checks it each time. Otherwise a key stays in memory, where its second signature
// makes it ready for the rest.
const VariantStoredKey = "stored-key"

func init() {
	register(
		mldsaSet{mldsa.MLDSA44(), body.MLDSA44}.entry(bench.Scheme{Name: "ml-dsa-44", NISTLevel: 2, ClassicalBits: 123, QuantumBits: 112}),
		mldsaSet{mldsa.MLDSA65(), body.MLDSA65}.entry(bench.Scheme{Name: "ml-dsa-65", NISTLevel: 3, ClassicalBits: 182, QuantumBits: 165}),
		mldsaSet{mldsa.MLDSA87(), body.MLDSA87}.entry(bench.Scheme{Name: "ml-dsa-87", NISTLevel: 5, ClassicalBits: 252, QuantumBits: 228}))
}

// An mldsaSet is one parameter set. It is raced through the public API alone.
type mldsaSet struct {
	params mldsa.Parameters
	body   *body.Params
}

func (s mldsaSet) entry(scheme bench.Scheme) Entry {
	scheme.Kind, scheme.Family, scheme.Status = bench.KindSignature, "ml-dsa", bench.StatusStandard
	scheme.PublicBytes, scheme.SignatureBytes = bench.Count(s.params.PublicKeySize()), bench.Count(s.params.SignatureSize())
	scheme.PrivateBytes = bench.Count(s.body.ExpandedKeySize())
	scheme.Source = "FIPS 204, hedged and with an empty context; bits: core-SVP of key recovery, by the Dilithium team's estimator"
	scheme.Note = "The private key can also be kept as a 32-byte seed."
	scheme.RandomOps = randomSignatures

	inMemory := party.Signer[*mldsa.PrivateKey]{
		GenerateKey: s.generate,
		Sign:        func(sk *mldsa.PrivateKey, message []byte) ([]byte, error) { return sk.Sign(nil, message, nil) },
		Verify:      s.verify,
	}
	stored := party.Signer[[]byte]{GenerateKey: s.generateStored, Sign: s.signStored, Verify: s.verify}
	return Entry{
		Scheme: scheme,
		Code: []bench.Implementation{
			{Signer: inMemory.New},
			{Variant: VariantStoredKey, Signer: stored.New, Race: []string{bench.OpSign}},
		},
		Checks: Checks{vectors.ACVP: s.checkACVP, vectors.NIST: s.checkKnownAnswer},
		keccak: fourLanes, examine: s.examine,
	}
}

func (s mldsaSet) generate() (*mldsa.PrivateKey, []byte, error) {
	sk, err := mldsa.GenerateKey(s.params)
	if err != nil {
		return nil, nil, err
	}
	return sk, sk.PublicKey().Bytes(), nil
}

func (s mldsaSet) generateStored() (private, public []byte, err error) {
	sk, public, err := s.generate()
	if err != nil {
		return nil, nil, err
	}
	return sk.ExpandedBytes(), public, nil
}

func (s mldsaSet) signStored(private, message []byte) ([]byte, error) {
	sk, err := mldsa.NewExpandedPrivateKey(s.params, private)
	if err != nil {
		return nil, err
	}
	return sk.Sign(nil, message, nil)
}

// verify parses the key each time, so nothing of it is kept between calls.
func (s mldsaSet) verify(public, message, signature []byte) error {
	pk, err := mldsa.NewPublicKey(s.params, public)
	if err != nil {
		return err
	}
	return mldsa.Verify(pk, message, signature, nil)
}
