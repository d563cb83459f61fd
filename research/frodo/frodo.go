// Package frodo is for study only: it is superseded by FrodoKEM, and secure against
// passive attackers alone, so a key must never serve a second exchange.
//
// It is the plain-LWE key exchange of Bos, Costello, Ducas, Mironov, Naehrig,
// Nikolaenko, Raghunathan and Stebila (CCS 2016), with their recommended
// parameters. About one exchange in 2^39 ends with two different keys. The shared
// key is not hashed. The code is constant-time wherever crypto/aes is.
package frodo

import (
	"github.com/keyrace/keyrace/internal/crypto/fips"
	"github.com/keyrace/keyrace/internal/crypto/hidden"
	"github.com/keyrace/keyrace/internal/crypto/scheme/frodo"
)

// The sizes of the two messages and of the shared key, in bytes.
const (
	PublicKeySize  = frodo.PublicKeySize
	CiphertextSize = frodo.CiphertextSize
	SharedKeySize  = frodo.SharedKeySize
)

// A PrivateKey must serve one exchange only. Its zero value is refused.
type PrivateKey struct {
	key hidden.Pointer[frodo.PrivateKey]
}

// GenerateKey makes a key from the operating system's randomness.
func GenerateKey() (*PrivateKey, error) {
	if err := fips.Check("frodo"); err != nil {
		return nil, err
	}
	key, err := frodo.Params{}.GenerateKey(nil)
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
	if err := fips.Check("frodo"); err != nil {
		return nil, nil, err
	}
	return frodo.Params{}.Encapsulate(nil, public)
}

// Decapsulate returns the shared key. A ciphertext of the wrong length is an
// error; any other wrong ciphertext gives some other key.
func (k *PrivateKey) Decapsulate(ciphertext []byte) (shared []byte, err error) {
	if err := fips.Check("frodo"); err != nil {
		return nil, err
	}
	return k.key.Get().Decapsulate(ciphertext)
}
