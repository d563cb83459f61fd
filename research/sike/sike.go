// Package sike is broken, and for study only: since 2022, one core finds the private
// key from the public key in minutes to hours (Castryck and Decru, ePrint 2022/975).
//
// It is supersingular isogeny key encapsulation as submitted to NIST's third
// round, with uncompressed keys. The code is constant-time.
package sike

import (
	"errors"

	"github.com/keyrace/keyrace/internal/crypto/fips"
	"github.com/keyrace/keyrace/internal/crypto/hidden"
	"github.com/keyrace/keyrace/internal/crypto/scheme/sike"
)

// A Scheme is one of the two parameter sets.
type Scheme struct{ params *sike.Params }

var (
	// P503 has a public key of 378 bytes, a ciphertext of 402 and a shared key of 24.
	P503 = Scheme{sike.P503}
	// P751 has a public key of 564 bytes, a ciphertext of 596 and a shared key of 32.
	P751 = Scheme{sike.P751}
)

var errNoScheme = errors.New("sike: a Scheme must be P503 or P751")

// A PrivateKey comes from GenerateKey. Its zero value is refused.
type PrivateKey struct {
	key hidden.Pointer[sike.PrivateKey]
}

// GenerateKey makes a key from the operating system's randomness.
func (s Scheme) GenerateKey() (*PrivateKey, error) {
	if err := fips.Check("sike"); err != nil {
		return nil, err
	}
	if s.params == nil {
		return nil, errNoScheme
	}
	key, err := s.params.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	return &PrivateKey{hidden.New(key)}, nil
}

// PublicKey returns the bytes to send to the other party.
func (k *PrivateKey) PublicKey() []byte { return k.key.Get().PublicKey() }

// Encapsulate returns a new shared key, and the ciphertext to send back. A public
// key that is damaged or has the wrong length is an error.
func (s Scheme) Encapsulate(public []byte) (shared, ciphertext []byte, err error) {
	if err := fips.Check("sike"); err != nil {
		return nil, nil, err
	}
	if s.params == nil {
		return nil, nil, errNoScheme
	}
	return s.params.Encapsulate(nil, public)
}

// Decapsulate returns the shared key. A ciphertext of the wrong length is an
// error; any other wrong ciphertext gives a key that its sender cannot know.
func (k *PrivateKey) Decapsulate(ciphertext []byte) (shared []byte, err error) {
	if err := fips.Check("sike"); err != nil {
		return nil, err
	}
	return k.key.Get().Decapsulate(ciphertext)
}
