package slhdsa

import (
	"crypto"

	"github.com/keyrace/keyrace/internal/crypto/fips"
	"github.com/keyrace/keyrace/internal/crypto/scheme/slhdsa"
)

// A PublicKey verifies signatures.
type PublicKey struct {
	_    [0]func() // Equal compares keys; == would compare addresses.
	key  *slhdsa.PublicKey
	only crypto.Hash // as in Parameters
}

// NewPublicKey parses a public key, of 32, 48 or 64 bytes. It returns an error if the size is wrong.
func NewPublicKey(params Parameters, encoding []byte) (*PublicKey, error) {
	if err := params.check(); err != nil {
		return nil, err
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
	m, err := slhdsa.Text(message, opts.context())
	if err != nil {
		return err
	}
	return pk.verify(m, notPreHashed, signature)
}

func (pk *PublicKey) verify(m slhdsa.Message, hash crypto.Hash, signature []byte) error {
	if err := fips.Check("slhdsa"); err != nil {
		return err
	}
	if !pk.isSet() {
		return errNoKey
	}
	if err := allow(pk.only, hash); err != nil {
		return err
	}
	return pk.key.Verify(m, signature)
}
