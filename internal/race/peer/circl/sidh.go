//nolint:staticcheck // CIRCL deprecates SIDH and SIKE as broken, which is how they are raced.
package circl

import (
	"crypto/rand"
	"errors"

	"github.com/cloudflare/circl/dh/sidh"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/party"
)

// An isogenyField is one of dh/sidh's primes. SIKE goes through that package too,
// because kem/sike computes the public key again in every decapsulation.
type isogenyField uint8

const (
	p503 = isogenyField(sidh.Fp503)
	p751 = isogenyField(sidh.Fp751)
)

type isogenyKey struct {
	private *sidh.PrivateKey
	public  *sidh.PublicKey
}

func (f isogenyField) generate(variant sidh.KeyVariant) (isogenyKey, []byte, error) {
	key := isogenyKey{sidh.NewPrivateKey(uint8(f), variant), sidh.NewPublicKey(uint8(f), variant)}
	if err := key.private.Generate(rand.Reader); err != nil {
		return key, nil, err
	}
	key.private.GeneratePublicKey(key.public)
	public := make([]byte, key.public.Size())
	key.public.Export(public)
	return key, public, nil
}

func (f isogenyField) parse(variant sidh.KeyVariant, public []byte) (*sidh.PublicKey, error) {
	key := sidh.NewPublicKey(uint8(f), variant)
	return key, key.Import(public)
}

func (f isogenyField) agree(key isogenyKey, theirs sidh.KeyVariant, public []byte) ([]byte, error) {
	other, err := f.parse(theirs, public)
	if err != nil {
		return nil, err
	}
	shared := make([]byte, key.private.SharedSecretSize())
	key.private.DeriveSecret(shared, other)
	return shared, nil
}

// sidh gives the key's holder the 2-side, which the library calls A.
func (f isogenyField) sidh() bench.KEM {
	return party.KEM[isogenyKey]{
		GenerateKey: func() (isogenyKey, []byte, error) { return f.generate(sidh.KeyVariantSidhA) },
		Encapsulate: func(public []byte) (shared, ciphertext []byte, err error) {
			ephemeral, ciphertext, err := f.generate(sidh.KeyVariantSidhB)
			if err != nil {
				return nil, nil, err
			}
			shared, err = f.agree(ephemeral, sidh.KeyVariantSidhA, public)
			return shared, ciphertext, err
		},
		Decapsulate: func(key isogenyKey, ciphertext []byte) ([]byte, error) {
			return f.agree(key, sidh.KeyVariantSidhB, ciphertext)
		},
	}.New()
}

func (f isogenyField) sike() bench.KEM {
	var kem sidh.KEM
	kem.Allocate(uint8(f), rand.Reader)
	return party.KEM[isogenyKey]{
		GenerateKey: func() (isogenyKey, []byte, error) { return f.generate(sidh.KeyVariantSike) },
		Encapsulate: func(public []byte) (shared, ciphertext []byte, err error) {
			key, err := f.parse(sidh.KeyVariantSike, public)
			if err != nil {
				return nil, nil, err
			}
			shared, ciphertext = make([]byte, kem.SharedSecretSize()), make([]byte, kem.CiphertextSize())
			return shared, ciphertext, kem.Encapsulate(ciphertext, shared, key)
		},
		Decapsulate: func(key isogenyKey, ciphertext []byte) ([]byte, error) {
			if len(ciphertext) != kem.CiphertextSize() {
				return nil, errors.New("a SIKE ciphertext has the wrong length") // The library would panic.
			}
			shared := make([]byte, kem.SharedSecretSize())
			return shared, kem.Decapsulate(shared, key.private, key.public, ciphertext)
		},
	}.New()
}
