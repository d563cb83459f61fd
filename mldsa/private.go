package mldsa

import (
	"bytes"
	"crypto"
	"crypto/rand"

	"github.com/keyrace/keyrace/internal/crypto/fips"
	"github.com/keyrace/keyrace/internal/crypto/hidden"
)

// A PrivateKey is a private key that knows its seed. It is a [crypto.Signer].
type PrivateKey struct {
	signer
	seed hidden.Pointer[[PrivateKeySize]byte]
}

// String names the type. However a key is held, fmt does not print its secret.
func (PrivateKey) String() string { return "mldsa.PrivateKey" }

// GoString is String for %#v.
func (sk PrivateKey) GoString() string { return sk.String() }

// GenerateKey returns a new private key, drawn from crypto/rand.
func GenerateKey(params Parameters) (*PrivateKey, error) {
	if err := fips.Check("mldsa"); err != nil {
		return nil, err
	}
	if params.set == nil {
		return nil, errNoParameters
	}
	seed := new([PrivateKeySize]byte)
	_, _ = rand.Read(seed[:]) // It ends the program rather than return an error.
	return &PrivateKey{newSigner(params, params.set.Generate(seed)), hidden.New(seed)}, nil
}

// NewPrivateKey derives a private key from a seed of [PrivateKeySize] bytes, which
// must be uniformly random. It returns an error if the size is wrong.
func NewPrivateKey(params Parameters, seed []byte) (*PrivateKey, error) {
	if err := fips.Check("mldsa"); err != nil {
		return nil, err
	}
	if params.set == nil {
		return nil, errNoParameters
	}
	key, err := params.set.Derive(seed)
	if err != nil {
		return nil, err
	}
	return &PrivateKey{newSigner(params, key), hidden.New(new([PrivateKeySize]byte(seed)))}, nil
}

// Bytes returns the seed, which must be kept secret.
func (sk *PrivateKey) Bytes() []byte {
	seed := sk.seed.Get()
	if seed == nil {
		return nil
	}
	return bytes.Clone(seed[:])
}

// ExpandedBytes returns the key in the form that [NewExpandedPrivateKey] reads,
// which must be kept secret.
func (sk *PrivateKey) ExpandedBytes() []byte { return sk.expanded() }

// Equal reports whether x is a *PrivateKey with the same parameters and seed.
func (sk *PrivateKey) Equal(x crypto.PrivateKey) bool {
	other, _ := x.(*PrivateKey)
	return other != nil && sk.equal(&other.signer)
}

// An ExpandedPrivateKey is a private key read from the long form that FIPS 204
// calls sk. That form does not hold the seed, so it cannot become a [PrivateKey].
// Use it only for keys that other software has stored that way. It is a
// [crypto.Signer].
type ExpandedPrivateKey struct{ signer }

// String names the type. However a key is held, fmt does not print its secret.
func (ExpandedPrivateKey) String() string { return "mldsa.ExpandedPrivateKey" }

// GoString is String for %#v.
func (sk ExpandedPrivateKey) GoString() string { return sk.String() }

// NewExpandedPrivateKey parses a private key in the expanded form, of 2560, 4032
// or 4896 bytes. It returns an error if the size is wrong, a coefficient is out of
// range, or the key's public parts do not follow from its secret ones.
func NewExpandedPrivateKey(params Parameters, expandedKey []byte) (*ExpandedPrivateKey, error) {
	if err := fips.Check("mldsa"); err != nil {
		return nil, err
	}
	if params.set == nil {
		return nil, errNoParameters
	}
	key, err := params.set.ParseExpanded(expandedKey)
	if err != nil {
		return nil, err
	}
	return &ExpandedPrivateKey{newSigner(params, key)}, nil
}

// Bytes returns the key in the expanded form, which must be kept secret.
func (sk *ExpandedPrivateKey) Bytes() []byte { return sk.expanded() }

// Equal reports whether x is an *ExpandedPrivateKey with the same parameters and encoding.
func (sk *ExpandedPrivateKey) Equal(x crypto.PrivateKey) bool {
	other, _ := x.(*ExpandedPrivateKey)
	return other != nil && sk.equal(&other.signer)
}
