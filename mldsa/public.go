package mldsa

import (
	"crypto"

	"github.com/keyrace/keyrace/internal/crypto/fips"
	"github.com/keyrace/keyrace/internal/crypto/scheme/mldsa"
)

// A PublicKey verifies signatures.
type PublicKey struct {
	_    [0]func() // Equal compares keys; == would compare addresses.
	key  *mldsa.PublicKey
	only crypto.Hash // as in Parameters
}

// NewPublicKey parses a public key. It returns an error if the size is wrong.
func NewPublicKey(params Parameters, encoding []byte) (*PublicKey, error) {
	if err := fips.Check("mldsa"); err != nil {
		return nil, err
	}
	if params.set == nil {
		return nil, errNoParameters
	}
	key, err := params.set.ParsePublicKey(encoding)
	if err != nil {
		return nil, err
	}
	return &PublicKey{key: key, only: params.only}, nil
}

func (pk *PublicKey) isSet() bool { return pk != nil && pk.key != nil }

// Bytes returns the key's encoding.
func (pk *PublicKey) Bytes() []byte {
	if !pk.isSet() {
		return nil
	}
	return pk.key.Bytes()
}

// Parameters returns the key's parameter set.
func (pk *PublicKey) Parameters() Parameters {
	if !pk.isSet() {
		return Parameters{}
	}
	return Parameters{pk.key.Params(), pk.only}
}

// Equal reports whether x is a *PublicKey with the same parameters and encoding.
func (pk *PublicKey) Equal(x crypto.PublicKey) bool {
	other, _ := x.(*PublicKey)
	return pk.isSet() && other.isSet() && pk.only == other.only && pk.key.Equal(other.key)
}

// Verify returns nil if signature is pk's signature of message, in the context
// that opts gives, and otherwise an error.
func Verify(pk *PublicKey, message, signature []byte, opts *Options) error {
	return pk.verify(mldsa.Text(message, opts.context()), notPreHashed, signature)
}

// VerifyMu is [Verify] for the message and context that mu represents; see
// [PrivateKey.SignMu]. The verifier must compute mu itself, or trust whoever did.
func (pk *PublicKey) VerifyMu(mu, signature []byte) error {
	return pk.verify(mldsa.Mu(mu), notPreHashed, signature)
}

func (pk *PublicKey) verify(m mldsa.Message, hash crypto.Hash, signature []byte) error {
	if err := pk.check(hash); err != nil {
		return err
	}
	return pk.key.Verify(m, signature)
}

// check returns an error unless the key may be used now, with that pre-hash.
func (pk *PublicKey) check(hash crypto.Hash) error {
	if err := fips.Check("mldsa"); err != nil {
		return err
	}
	if !pk.isSet() {
		return errNoKey
	}
	return allow(pk.only, hash)
}
