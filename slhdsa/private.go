package slhdsa

import (
	"crypto"
	"crypto/rand"

	"github.com/keyrace/keyrace/internal/crypto/fips"
	"github.com/keyrace/keyrace/internal/crypto/hidden"
	"github.com/keyrace/keyrace/internal/crypto/scheme/slhdsa"
)

// A PrivateKey signs messages. It is a [crypto.Signer].
type PrivateKey struct {
	_    [0]func() // Equal compares keys; == would compare addresses.
	key  hidden.Pointer[slhdsa.PrivateKey]
	only crypto.Hash // as in Parameters
}

// String names the type. However a key is held, fmt does not print its secret.
func (PrivateKey) String() string { return "slhdsa.PrivateKey" }

// GoString is String for %#v.
func (sk PrivateKey) GoString() string { return sk.String() }

// check returns an error unless keys of the set may be made.
func (params Parameters) check() error {
	if err := fips.Check("slhdsa"); err != nil {
		return err
	}
	if params.set == nil {
		return errNoParameters
	}
	return nil
}

// GenerateKey returns a new private key, drawn from crypto/rand.
func GenerateKey(params Parameters) (*PrivateKey, error) {
	if err := params.check(); err != nil {
		return nil, err
	}
	seeds := make([]byte, params.set.SeedSize())
	defer clear(seeds)
	_, _ = rand.Read(seeds) // It ends the program rather than return an error.
	key, err := params.set.Derive(seeds)
	if err != nil {
		return nil, err
	}
	return &PrivateKey{key: hidden.New(key), only: params.only}, nil
}

// NewPrivateKey parses a private key in the form of FIPS 205, of 64, 96 or 128 bytes. It
// returns an error if the size is wrong, or if the key's public root does not follow from
// its seeds. That check takes as long as [GenerateKey], so keep a key that signs often.
func NewPrivateKey(params Parameters, encoding []byte) (*PrivateKey, error) {
	if err := params.check(); err != nil {
		return nil, err
	}
	key, err := params.set.ParsePrivateKey(encoding)
	if err != nil {
		return nil, err
	}
	return &PrivateKey{key: hidden.New(key), only: params.only}, nil
}

// body returns the key, or nil for a zero value.
func (sk *PrivateKey) body() *slhdsa.PrivateKey {
	if sk == nil {
		return nil
	}
	return sk.key.Get()
}

// Bytes returns the key's encoding, which must be kept secret.
func (sk *PrivateKey) Bytes() []byte {
	key := sk.body()
	if key == nil {
		return nil
	}
	return key.Bytes()
}

// PublicKey returns the public key. For a zero value, that is a zero value too.
func (sk *PrivateKey) PublicKey() *PublicKey {
	key := sk.body()
	if key == nil {
		return new(PublicKey)
	}
	return &PublicKey{key: key.PublicKey(), only: sk.only}
}

// Public returns the [*PublicKey], for [crypto.Signer].
func (sk *PrivateKey) Public() crypto.PublicKey { return sk.PublicKey() }

// Equal reports whether x is a *PrivateKey with the same parameters and encoding.
func (sk *PrivateKey) Equal(x crypto.PrivateKey) bool {
	other, _ := x.(*PrivateKey)
	a, b := sk.body(), other.body()
	return a != nil && b != nil && sk.only == other.only && a.Equal(b)
}
