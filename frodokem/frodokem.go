// Package frodokem is FrodoKEM, a post-quantum key encapsulation on lattices
// without algebraic structure. That makes it the cautious choice, at about 13 times
// the bytes of ML-KEM. It runs in constant time, and is unaudited.
//
// These are the six sets with a salt, as proposed to ISO in 2023 and described in
// draft-longa-cfrg-frodokem: one key may take any number of ciphertexts. They do
// not interoperate with eFrodoKEM, nor with the FrodoKEM of NIST's third round.
// The AES sets are the faster ones on a processor with AES instructions. AES sees
// only public data.
//
// A key never changes, so any number of goroutines may use it at once. A key that
// was never generated or parsed is refused: Bytes returns nil, Decapsulate returns
// an error, and Encapsulate panics.
//
// Under GODEBUG=fips140=only, whatever makes or uses a key returns an error, and
// Encapsulate panics.
package frodokem

import (
	"crypto"

	"github.com/keyrace/keyrace/internal/crypto/fips"
	"github.com/keyrace/keyrace/internal/crypto/hidden"
	"github.com/keyrace/keyrace/internal/crypto/scheme/frodokem"
)

// An EncapsulationKey is a public key.
type EncapsulationKey struct{ key frodokem.PublicKey }

// NewEncapsulationKey parses a public key. It returns an error if the size is
// wrong; all bytes of the right size are a key.
func NewEncapsulationKey(params Parameters, encapsulationKey []byte) (*EncapsulationKey, error) {
	if err := fips.Check("frodokem"); err != nil {
		return nil, err
	}
	key, err := params.p.ParsePublicKey(encapsulationKey)
	if err != nil {
		return nil, err
	}
	return &EncapsulationKey{key}, nil
}

// Parameters returns the key's parameter set.
func (ek *EncapsulationKey) Parameters() Parameters { return Parameters{ek.key.Params} }

// Bytes returns the encoding of the key, or nil for a zero value.
func (ek *EncapsulationKey) Bytes() []byte { return ek.key.Bytes() }

// Encapsulate returns a new shared key, which must be kept secret, and the
// ciphertext that carries it to the holder of the private key. It draws on
// crypto/rand.
//
// It has no error to return, so it panics if ek is a zero value, and in FIPS
// 140-only mode.
func (ek *EncapsulationKey) Encapsulate() (sharedKey, ciphertext []byte) {
	if err := fips.Check("frodokem"); err != nil {
		panic(err)
	}
	sharedKey, ciphertext, err := ek.key.Encapsulate(nil)
	if err != nil {
		panic(err)
	}
	return sharedKey, ciphertext
}

// A DecapsulationKey is a private key.
type DecapsulationKey struct {
	key hidden.Pointer[frodokem.PrivateKey]
}

var _ crypto.Decapsulator = (*DecapsulationKey)(nil)

// String names the type. However a key is held, fmt does not print its secret.
func (DecapsulationKey) String() string { return "frodokem.DecapsulationKey" }

// GoString is String for %#v.
func (dk DecapsulationKey) GoString() string { return dk.String() }

// GenerateKey returns a new private key, drawn from crypto/rand. It returns an
// error if params is a zero value.
func GenerateKey(params Parameters) (*DecapsulationKey, error) {
	if err := fips.Check("frodokem"); err != nil {
		return nil, err
	}
	return wrap(params.p.GenerateKey(nil))
}

// NewDecapsulationKey parses a private key, in the form that the proposal defines
// and other libraries store. It returns an error if the size is wrong, a secret
// entry is out of range, or the key's hash of its public key is wrong.
func NewDecapsulationKey(params Parameters, decapsulationKey []byte) (*DecapsulationKey, error) {
	if err := fips.Check("frodokem"); err != nil {
		return nil, err
	}
	return wrap(params.p.ParsePrivateKey(decapsulationKey))
}

func wrap(key *frodokem.PrivateKey, err error) (*DecapsulationKey, error) {
	if err != nil {
		return nil, err
	}
	return &DecapsulationKey{hidden.New(key)}, nil
}

// private returns the key's contents, which for a zero value are a zero value too.
func (dk *DecapsulationKey) private() *frodokem.PrivateKey {
	if key := dk.key.Get(); key != nil {
		return key
	}
	return new(frodokem.PrivateKey)
}

// Bytes returns the encoding of the key, which must be kept secret, or nil for a
// zero value.
func (dk *DecapsulationKey) Bytes() []byte { return dk.private().Bytes() }

// EncapsulationKey returns the public key.
func (dk *DecapsulationKey) EncapsulationKey() *EncapsulationKey {
	return &EncapsulationKey{dk.private().Public}
}

// Encapsulator is [DecapsulationKey.EncapsulationKey] for [crypto.Decapsulator].
func (dk *DecapsulationKey) Encapsulator() crypto.Encapsulator { return dk.EncapsulationKey() }

// Decapsulate returns the shared key that a ciphertext carries, which must be kept
// secret. It returns an error if the ciphertext's size is wrong or dk is a zero
// value. A false ciphertext of the right size gives no error, but a key that its
// sender cannot know.
func (dk *DecapsulationKey) Decapsulate(ciphertext []byte) (sharedKey []byte, err error) {
	if err := fips.Check("frodokem"); err != nil {
		return nil, err
	}
	return dk.private().Decapsulate(ciphertext)
}
