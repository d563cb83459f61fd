// Package sidh is broken, and for study only: since 2022, one core finds the private
// key from the public key in minutes to hours (Castryck and Decru, ePrint 2022/975).
//
// It is the supersingular isogeny Diffie-Hellman of Jao and De Feo, with the
// parameters and encodings of SIKE's third round. The ciphertext is the other
// party's public key, and the shared key is a j-invariant, not hashed. The code is
// constant-time.
package sidh

import (
	"errors"

	"github.com/keyrace/keyrace/internal/crypto/fips"
	"github.com/keyrace/keyrace/internal/crypto/hidden"
	"github.com/keyrace/keyrace/internal/crypto/scheme/sidh"
)

// A Scheme is one of the two parameter sets.
type Scheme struct{ params *sidh.Params }

var (
	// P503 has messages of 378 bytes, and a shared key of 126.
	P503 = Scheme{sidh.P503}
	// P751 has messages of 564 bytes, and a shared key of 188.
	P751 = Scheme{sidh.P751}
)

var errNoScheme = errors.New("sidh: a Scheme must be P503 or P751")

// A PrivateKey comes from GenerateKey. Its zero value is refused.
type PrivateKey struct {
	key hidden.Pointer[sidh.PrivateKey]
}

// GenerateKey makes a key from the operating system's randomness.
func (s Scheme) GenerateKey() (*PrivateKey, error) {
	if err := fips.Check("sidh"); err != nil {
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
	if err := fips.Check("sidh"); err != nil {
		return nil, nil, err
	}
	if s.params == nil {
		return nil, nil, errNoScheme
	}
	return s.params.Encapsulate(nil, public)
}

// Decapsulate returns the shared key. A ciphertext that is damaged or has the
// wrong length is an error.
func (k *PrivateKey) Decapsulate(ciphertext []byte) (shared []byte, err error) {
	if err := fips.Check("sidh"); err != nil {
		return nil, err
	}
	return k.key.Get().Decapsulate(ciphertext)
}
