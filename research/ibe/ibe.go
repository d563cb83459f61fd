// Package ibe is for study only: its 512-bit field and SHA-1 give at most 80
// bits of security, and none against a quantum computer.
//
// It is Boneh and Franklin's identity-based encryption, by RFC 5091. Anyone with
// the one public key can encrypt to any identity, such as an email address. The
// holder of the master key hands each identity its private key.
//
// Keys and ciphertexts are fixed-width big-endian integers, not the RFC's ASN.1.
// Keys may be used by several goroutines at once. The code is constant-time in
// keys and messages, but not in identities.
package ibe

import (
	"errors"

	"github.com/keyrace/keyrace/internal/crypto/fips"
	"github.com/keyrace/keyrace/internal/crypto/hidden"
	"github.com/keyrace/keyrace/internal/crypto/scheme/ibe"
)

// Sizes in bytes.
const (
	MasterKeySize  = ibe.ScalarSize
	PublicKeySize  = ibe.PointSize
	PrivateKeySize = ibe.PointSize
	// Overhead is how much longer a ciphertext is than its message.
	Overhead = ibe.Overhead
	// MaxMessageSize limits a message, which is meant to be a symmetric key.
	MaxMessageSize = ibe.MaxMessage
)

var errZeroKey = errors.New("ibe: the key is not initialised")

// A MasterKey makes the private keys of all identities.
type MasterKey struct{ key hidden.Pointer[ibe.MasterKey] }

// Setup returns a new master key.
func Setup() (*MasterKey, error) {
	if err := fips.Check("ibe"); err != nil {
		return nil, err
	}
	return wrapMaster(ibe.Setup(nil, false))
}

// NewMasterKey parses what [MasterKey.Bytes] returns.
func NewMasterKey(encoding []byte) (*MasterKey, error) {
	if err := fips.Check("ibe"); err != nil {
		return nil, err
	}
	return wrapMaster(ibe.NewMasterKey(encoding))
}

func wrapMaster(key *ibe.MasterKey, err error) (*MasterKey, error) {
	if err != nil {
		return nil, err
	}
	return &MasterKey{hidden.New(key)}, nil
}

// Bytes returns the key's encoding, or nil for a zero value.
func (m *MasterKey) Bytes() []byte {
	if m.key.Get() == nil {
		return nil
	}
	return m.key.Get().Bytes()
}

// PublicKey returns the key that encrypts to every identity.
func (m *MasterKey) PublicKey() *PublicKey {
	if m.key.Get() == nil {
		return new(PublicKey)
	}
	return &PublicKey{m.key.Get().PublicKey()}
}

// Extract returns the private key of an identity, which is any string of bytes.
func (m *MasterKey) Extract(identity []byte) (*PrivateKey, error) {
	if err := fips.Check("ibe"); err != nil {
		return nil, err
	}
	if m.key.Get() == nil {
		return nil, errZeroKey
	}
	return &PrivateKey{hidden.New(m.key.Get().Extract(identity))}, nil
}

// A PublicKey encrypts to every identity under one master key.
type PublicKey struct{ key *ibe.PublicKey }

// NewPublicKey parses what [PublicKey.Bytes] returns. It refuses a point that is
// off the curve or outside the subgroup.
func NewPublicKey(encoding []byte) (*PublicKey, error) {
	if err := fips.Check("ibe"); err != nil {
		return nil, err
	}
	point, err := ibe.NewPoint(encoding)
	if err != nil {
		return nil, err
	}
	return &PublicKey{&ibe.PublicKey{Point: *point}}, nil
}

// Bytes returns the key's encoding, or nil for a zero value.
func (k *PublicKey) Bytes() []byte {
	if k.key == nil {
		return nil
	}
	return k.key.Bytes()
}

// Precompute returns an equal key that encrypts faster, with a table of 30 kB.
func (k *PublicKey) Precompute() *PublicKey {
	if k.key == nil {
		return k
	}
	return &PublicKey{k.key.Precompute()}
}

// Encrypt encrypts a message to an identity.
func (k *PublicKey) Encrypt(identity, message []byte) ([]byte, error) {
	if err := fips.Check("ibe"); err != nil {
		return nil, err
	}
	if k.key == nil {
		return nil, errZeroKey
	}
	return k.key.Encrypt(nil, identity, message)
}

// A PrivateKey decrypts for one identity.
type PrivateKey struct {
	key hidden.Pointer[ibe.PrivateKey]
}

// NewPrivateKey parses what [PrivateKey.Bytes] returns. It refuses a point that
// is off the curve or outside the subgroup.
func NewPrivateKey(encoding []byte) (*PrivateKey, error) {
	if err := fips.Check("ibe"); err != nil {
		return nil, err
	}
	point, err := ibe.NewPoint(encoding)
	if err != nil {
		return nil, err
	}
	return &PrivateKey{hidden.New(&ibe.PrivateKey{Point: *point})}, nil
}

// Bytes returns the key's encoding, or nil for a zero value.
func (k *PrivateKey) Bytes() []byte {
	if k.key.Get() == nil {
		return nil
	}
	return k.key.Get().Bytes()
}

// Precompute returns an equal key that decrypts faster, with a table of 30 kB.
func (k *PrivateKey) Precompute() *PrivateKey {
	if k.key.Get() == nil {
		return k
	}
	return &PrivateKey{hidden.New(k.key.Get().Precompute())}
}

// Decrypt returns a ciphertext's message. It refuses one that is altered or is
// for another identity, with the same error for every cause.
func (k *PrivateKey) Decrypt(ciphertext []byte) ([]byte, error) {
	if err := fips.Check("ibe"); err != nil {
		return nil, err
	}
	if k.key.Get() == nil {
		return nil, errZeroKey
	}
	return k.key.Get().Decrypt(ciphertext)
}
