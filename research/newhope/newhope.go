// Package newhope is for study only: it is superseded by ML-KEM, and secure against
// passive attackers alone, so a key must never serve a second exchange.
//
// It is the ring-LWE key exchange of Alkim, Ducas, Pöppelmann and Schwabe (USENIX
// Security 2016), not the later NIST submission of the same name. The code is
// constant-time wherever crypto/aes is.
package newhope

import (
	"errors"

	"github.com/keyrace/keyrace/internal/crypto/fips"
	"github.com/keyrace/keyrace/internal/crypto/hidden"
	"github.com/keyrace/keyrace/internal/crypto/scheme/newhope"
)

// The sizes of the two messages and of the shared key, in bytes.
const (
	PublicKeySize  = newhope.PublicKeySize
	CiphertextSize = newhope.CiphertextSize
	SharedKeySize  = newhope.SharedKeySize
)

// A Scheme is one of the two variants, which do not interoperate.
type Scheme struct{ params *newhope.Params }

var (
	// Original is the authors' final version, which expands its public seed with SHAKE128.
	Original = Scheme{newhope.NewHope}
	// AES is Gueron and Schlieker's faster version, which expands it with AES-256.
	AES = Scheme{newhope.AES}
)

var errNoScheme = errors.New("newhope: a Scheme must be Original or AES")

// A PrivateKey must serve one exchange only. Its zero value is refused.
type PrivateKey struct {
	key hidden.Pointer[newhope.PrivateKey]
}

// GenerateKey makes a key from the operating system's randomness.
func (s Scheme) GenerateKey() (*PrivateKey, error) {
	if err := fips.Check("newhope"); err != nil {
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

// Encapsulate returns a new shared key, and the ciphertext to send back. Any
// PublicKeySize bytes are a valid public key; another length is an error.
func (s Scheme) Encapsulate(public []byte) (shared, ciphertext []byte, err error) {
	if err := fips.Check("newhope"); err != nil {
		return nil, nil, err
	}
	if s.params == nil {
		return nil, nil, errNoScheme
	}
	return s.params.Encapsulate(nil, public)
}

// Decapsulate returns the shared key. A ciphertext of the wrong length is an
// error; any other wrong ciphertext gives some other key.
func (k *PrivateKey) Decapsulate(ciphertext []byte) (shared []byte, err error) {
	if err := fips.Check("newhope"); err != nil {
		return nil, err
	}
	return k.key.Get().Decapsulate(ciphertext)
}
