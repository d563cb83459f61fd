// Package ntru is for study only: NTRUEncrypt is superseded, and this code is not
// constant-time. Its sparse product reads memory at secret positions, as the
// original's does, and its sampling and key generation branch on secrets. Use
// ML-KEM to protect anything.
//
// This is the padded scheme (SVES) in the dialect of libntru 0.5, with the same
// keys and ciphertexts, byte for byte. It has not been tried against other code
// for IEEE 1363.1. Unlike libntru, it validates keys, accepts only the
// ciphertexts that encryption can give, and has one error for all that are not.
package ntru

import (
	"errors"

	"github.com/keyrace/keyrace/internal/crypto/fips"
	"github.com/keyrace/keyrace/internal/crypto/hidden"
	"github.com/keyrace/keyrace/internal/crypto/scheme/ntru"
)

// A Scheme is one parameter set.
type Scheme struct{ params *ntru.Params }

// The sets with plain keys, and the classical security that libntru claims.
var (
	EES401EP1  = Scheme{ntru.Set("ees401ep1")}  // 112 bits
	EES449EP1  = Scheme{ntru.Set("ees449ep1")}  // 128 bits
	EES677EP1  = Scheme{ntru.Set("ees677ep1")}  // 192 bits
	EES1087EP2 = Scheme{ntru.Set("ees1087ep2")} // 256 bits
	EES541EP1  = Scheme{ntru.Set("ees541ep1")}  // 112 bits
	EES613EP1  = Scheme{ntru.Set("ees613ep1")}  // 128 bits
	EES887EP1  = Scheme{ntru.Set("ees887ep1")}  // 192 bits
	EES1171EP1 = Scheme{ntru.Set("ees1171ep1")} // 256 bits
	EES659EP1  = Scheme{ntru.Set("ees659ep1")}  // 112 bits
	EES761EP1  = Scheme{ntru.Set("ees761ep1")}  // 128 bits
	EES1087EP1 = Scheme{ntru.Set("ees1087ep1")} // 192 bits
	EES1499EP1 = Scheme{ntru.Set("ees1499ep1")} // 256 bits
)

// The sets in product form, which are faster.
var (
	EES401EP2 = Scheme{ntru.Set("ees401ep2")} // 112 bits
	EES439EP1 = Scheme{ntru.Set("ees439ep1")} // 128 bits
	EES443EP1 = Scheme{ntru.Set("ees443ep1")} // 128 bits
	EES593EP1 = Scheme{ntru.Set("ees593ep1")} // 192 bits
	EES587EP1 = Scheme{ntru.Set("ees587ep1")} // 192 bits
	EES743EP1 = Scheme{ntru.Set("ees743ep1")} // 256 bits
)

var (
	errScheme = errors.New("ntru: the zero Scheme is not a parameter set")
	errKey    = errors.New("ntru: the key was neither generated nor parsed")
)

// WithAES returns Gueron and Schlieker's variant, in which AES-256 stands for the
// hashes in counter mode. Its keys are those of s, but its ciphertexts are not.
// Nor are they the authors': they key AES with the first 32 bytes of the blinding
// seed, which is unsound, and this package with SHA-256 of the whole seed.
func (s Scheme) WithAES() Scheme {
	if s.params == nil {
		return s
	}
	return Scheme{s.params.WithAES()}
}

// MaxMessageSize returns the length of the longest message, from 60 to 247 bytes.
func (s Scheme) MaxMessageSize() int {
	if s.params == nil {
		return 0
	}
	return s.params.MaxMessageSize()
}

// GenerateKey makes a key from the operating system's randomness.
func (s Scheme) GenerateKey() (*PrivateKey, error) {
	if err := fips.Check("ntru"); err != nil {
		return nil, err
	}
	if s.params == nil {
		return nil, errScheme
	}
	return wrap(s.params.GenerateKey(nil))
}

// NewPrivateKey parses what [PrivateKey.Bytes] and [PrivateKey.PublicKey]
// return, and checks that the two belong together.
func (s Scheme) NewPrivateKey(private, public []byte) (*PrivateKey, error) {
	if err := fips.Check("ntru"); err != nil {
		return nil, err
	}
	if s.params == nil {
		return nil, errScheme
	}
	return wrap(s.params.ParsePrivateKey(private, public))
}

// Encrypt encrypts a message of at most [Scheme.MaxMessageSize] bytes.
func (s Scheme) Encrypt(public, message []byte) ([]byte, error) {
	if err := fips.Check("ntru"); err != nil {
		return nil, err
	}
	if s.params == nil {
		return nil, errScheme
	}
	return s.params.Encrypt(nil, public, message)
}

// Encapsulate returns a random secret of 32 bytes, and its encryption.
func (s Scheme) Encapsulate(public []byte) (shared, ciphertext []byte, err error) {
	if err := fips.Check("ntru"); err != nil {
		return nil, nil, err
	}
	if s.params == nil {
		return nil, nil, errScheme
	}
	return s.params.Encapsulate(nil, public)
}

// A PrivateKey is a key pair. Its zero value is refused.
type PrivateKey struct {
	key hidden.Pointer[ntru.PrivateKey]
}

func wrap(key *ntru.PrivateKey, err error) (*PrivateKey, error) {
	if err != nil {
		return nil, err
	}
	return &PrivateKey{hidden.New(key)}, nil
}

func (k *PrivateKey) isZero() bool { return k == nil || k.key.Get() == nil }

// PublicKey returns the encoded public key, or nil for the zero PrivateKey.
func (k *PrivateKey) PublicKey() []byte {
	if k.isZero() {
		return nil
	}
	return k.key.Get().PublicKey()
}

// Bytes returns the encoded private key, or nil for the zero PrivateKey. Keep the
// public key beside it: decryption needs both.
func (k *PrivateKey) Bytes() []byte {
	if k.isZero() {
		return nil
	}
	return k.key.Get().Bytes()
}

// Decrypt returns the message that [Scheme.Encrypt] was given.
func (k *PrivateKey) Decrypt(ciphertext []byte) ([]byte, error) {
	if err := fips.Check("ntru"); err != nil {
		return nil, err
	}
	if k.isZero() {
		return nil, errKey
	}
	return k.key.Get().Decrypt(ciphertext)
}

// Decapsulate returns the secret that [Scheme.Encapsulate] returned.
func (k *PrivateKey) Decapsulate(ciphertext []byte) (shared []byte, err error) {
	if err := fips.Check("ntru"); err != nil {
		return nil, err
	}
	if k.isZero() {
		return nil, errKey
	}
	return k.key.Get().Decapsulate(ciphertext)
}
