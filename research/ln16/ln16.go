// Package ln16 is for study only: it is superseded by ML-KEM, and secure against
// passive attackers alone, so a key must never serve a second exchange.
//
// It is Longa and Naehrig's variant of NewHope (CANS 2016), as in Microsoft's
// LatticeCrypto, and does not interoperate with NewHope. The shared key is not
// hashed. The code is constant-time wherever crypto/aes is.
package ln16

import (
	"github.com/keyrace/keyrace/internal/crypto/fips"
	"github.com/keyrace/keyrace/internal/crypto/hidden"
	"github.com/keyrace/keyrace/internal/crypto/scheme/ln16"
)

// The sizes of the two messages and of the shared key, in bytes.
const (
	PublicKeySize  = ln16.PublicKeySize
	CiphertextSize = ln16.CiphertextSize
	SharedKeySize  = ln16.SharedKeySize
)

// A PrivateKey must serve one exchange only. Its zero value is refused.
type PrivateKey struct {
	key hidden.Pointer[ln16.PrivateKey]
}

// GenerateKey makes a key from the operating system's randomness.
func GenerateKey() (*PrivateKey, error) {
	if err := fips.Check("ln16"); err != nil {
		return nil, err
	}
	key, err := ln16.Params{}.GenerateKey(nil)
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
	if err := fips.Check("ln16"); err != nil {
		return nil, nil, err
	}
	return ln16.Params{}.Encapsulate(nil, public)
}

// Decapsulate returns the shared key. A ciphertext of the wrong length is an
// error; any other wrong ciphertext gives some other key.
func (k *PrivateKey) Decapsulate(ciphertext []byte) (shared []byte, err error) {
	if err := fips.Check("ln16"); err != nil {
		return nil, err
	}
	return k.key.Get().Decapsulate(ciphertext)
}
