// Package bcns15 is for study only: it is superseded by ML-KEM, later estimates give
// it 86 bits of security, and that against passive attackers alone, so a key must
// never serve a second exchange.
//
// It is Peikert's ring-LWE key exchange with the parameters of Bos, Costello,
// Naehrig and Stebila (IEEE S&P 2015). The shared key is not hashed. The code is
// constant-time wherever crypto/aes is.
package bcns15

import (
	"github.com/keyrace/keyrace/internal/crypto/fips"
	"github.com/keyrace/keyrace/internal/crypto/hidden"
	"github.com/keyrace/keyrace/internal/crypto/scheme/bcns15"
)

// The sizes of the two messages and of the shared key, in bytes.
const (
	PublicKeySize  = bcns15.PublicKeySize
	CiphertextSize = bcns15.CiphertextSize
	SharedKeySize  = bcns15.SharedKeySize
)

// A PrivateKey must serve one exchange only. Its zero value is refused.
type PrivateKey struct {
	key hidden.Pointer[bcns15.PrivateKey]
}

// GenerateKey makes a key from the operating system's randomness.
func GenerateKey() (*PrivateKey, error) {
	if err := fips.Check("bcns15"); err != nil {
		return nil, err
	}
	key, err := bcns15.Params{}.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	return &PrivateKey{hidden.New(key)}, nil
}

// PublicKey returns the bytes to send to the other party.
func (k *PrivateKey) PublicKey() []byte { return k.key.Get().PublicKey() }

// Encapsulate returns a new shared key, and the ciphertext to send back. Any
// PublicKeySize bytes are a valid public key; another length is an error.
func Encapsulate(public []byte) (shared, ciphertext []byte, err error) {
	if err := fips.Check("bcns15"); err != nil {
		return nil, nil, err
	}
	return bcns15.Params{}.Encapsulate(nil, public)
}

// Decapsulate returns the shared key. A ciphertext of the wrong length is an
// error; any other wrong ciphertext gives some other key.
func (k *PrivateKey) Decapsulate(ciphertext []byte) (shared []byte, err error) {
	if err := fips.Check("bcns15"); err != nil {
		return nil, err
	}
	return k.key.Get().Decapsulate(ciphertext)
}
