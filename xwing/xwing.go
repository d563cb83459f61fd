// Package xwing is X-Wing, a key encapsulation that joins ML-KEM-768 and X25519
// and stays secure while either of them does. It suits any protocol, because the
// shared key is a hash of both secrets. It runs in constant time, and is unaudited.
//
// It follows draft-connolly-cfrg-xwing-kem-10, and has the shape of crypto/mlkem.
// Keys and ciphertexts are those of the KEM that crypto/hpke calls MLKEM768X25519,
// and package hpkekey adapts a private key to it.
//
// The draft accepts every X25519 point, and so does this package, where
// crypto/hpke refuses those of low order. No honest party sends one, and the
// shared key then rests on ML-KEM alone.
//
// A key never changes, so any number of goroutines may use it at once. A key that
// was never generated or parsed is refused: Bytes returns nil, Decapsulate returns
// an error, and Encapsulate panics.
//
// Under GODEBUG=fips140=only, whatever makes or uses a key returns an error, and
// Encapsulate panics.
package xwing

import (
	"crypto"
	"crypto/rand"

	"github.com/keyrace/keyrace/internal/crypto/fips"
	"github.com/keyrace/keyrace/internal/crypto/scheme/xwing"
)

const (
	// SharedKeySize is the size of a shared key.
	SharedKeySize = 32

	// SeedSize is the size of the seed from which a private key is derived.
	SeedSize = 32

	// EncapsulationKeySize is the size of an encapsulation key.
	EncapsulationKeySize = 1216

	// CiphertextSize is the size of a ciphertext.
	CiphertextSize = 1120
)

// The exported functions are small enough to be inlined, so that their results
// stay on the stack unless the caller lets them escape.

// An EncapsulationKey is a public key.
type EncapsulationKey struct{ key xwing.PublicKey }

// NewEncapsulationKey parses a public key. It returns an error if the size is
// wrong or a coefficient of the ML-KEM key is out of range.
func NewEncapsulationKey(encapsulationKey []byte) (*EncapsulationKey, error) {
	return new(EncapsulationKey).parse(encapsulationKey)
}

//go:noinline
func (ek *EncapsulationKey) parse(encoded []byte) (*EncapsulationKey, error) {
	if err := fips.Check("xwing"); err != nil {
		return nil, err
	}
	if err := ek.key.Parse(encoded); err != nil {
		return nil, err
	}
	return ek, nil
}

// Bytes returns the encoding of the key, or nil for a zero value.
func (ek *EncapsulationKey) Bytes() []byte { return ek.key.Encode(new([EncapsulationKeySize]byte)) }

// Encapsulate returns a new shared key, which must be kept secret, and the
// ciphertext that carries it to the holder of the private key. It draws on
// crypto/rand.
//
// It has no error to return, so it panics if ek is a zero value, and in FIPS
// 140-only mode.
func (ek *EncapsulationKey) Encapsulate() (sharedKey, ciphertext []byte) {
	return ek.encapsulate(new([SharedKeySize]byte), new([CiphertextSize]byte))
}

//go:noinline
func (ek *EncapsulationKey) encapsulate(sharedKey *[SharedKeySize]byte, ciphertext *[CiphertextSize]byte) ([]byte, []byte) {
	if err := fips.Check("xwing"); err != nil {
		panic(err)
	}
	var coins [xwing.CoinsSize]byte
	defer clear(coins[:])
	_, _ = rand.Read(coins[:]) // It ends the program rather than return an error.
	if err := ek.key.Encapsulate(sharedKey, ciphertext, &coins); err != nil {
		panic(err)
	}
	return sharedKey[:], ciphertext[:]
}

// A DecapsulationKey is a private key.
type DecapsulationKey struct {
	// fmt never follows a pointer to a pointer. A hidden.Pointer is the same, but would
	// make the constructors too large to inline.
	key **xwing.PrivateKey
}

var _ crypto.Decapsulator = (*DecapsulationKey)(nil)

// String names the type. However a key is held, fmt does not print its secret.
func (DecapsulationKey) String() string { return "xwing.DecapsulationKey" }

// GoString is String for %#v.
func (dk DecapsulationKey) GoString() string { return dk.String() }

// GenerateKey returns a new private key, drawn from crypto/rand. It returns an
// error only in FIPS 140-only mode.
func GenerateKey() (*DecapsulationKey, error) {
	return (&DecapsulationKey{new(new(xwing.PrivateKey))}).generate()
}

// unset stands for the contents of a zero value, and is only read.
var unset xwing.PrivateKey

func (dk *DecapsulationKey) private() *xwing.PrivateKey {
	if dk.key == nil {
		return &unset
	}
	return *dk.key
}

//go:noinline
func (dk *DecapsulationKey) generate() (*DecapsulationKey, error) {
	seed := dk.private().Seed[:]
	_, _ = rand.Read(seed) // It ends the program rather than return an error.
	return dk.derive(seed)
}

// NewDecapsulationKey derives a private key from a 32-byte seed, which must be
// uniformly random. It returns an error if the size is wrong.
func NewDecapsulationKey(seed []byte) (*DecapsulationKey, error) {
	return (&DecapsulationKey{new(new(xwing.PrivateKey))}).derive(seed)
}

//go:noinline
func (dk *DecapsulationKey) derive(seed []byte) (*DecapsulationKey, error) {
	if err := fips.Check("xwing"); err != nil {
		return nil, err
	}
	if err := dk.private().Derive(seed); err != nil {
		return nil, err
	}
	return dk, nil
}

// Bytes returns the 32-byte seed, which must be kept secret, or nil for a zero value.
func (dk *DecapsulationKey) Bytes() []byte {
	if dk.key == nil {
		return nil
	}
	seed := dk.private().Seed
	return seed[:]
}

// EncapsulationKey returns a copy of the public key.
func (dk *DecapsulationKey) EncapsulationKey() *EncapsulationKey {
	return &EncapsulationKey{dk.private().Public}
}

// Encapsulator is [DecapsulationKey.EncapsulationKey] for [crypto.Decapsulator].
func (dk *DecapsulationKey) Encapsulator() crypto.Encapsulator { return dk.EncapsulationKey() }

// Decapsulate returns the shared key that a ciphertext carries, which must be kept
// secret. It returns an error if the ciphertext's size is wrong or dk is a zero
// value. A false ciphertext of the right size gives no error, but another key.
func (dk *DecapsulationKey) Decapsulate(ciphertext []byte) (sharedKey []byte, err error) {
	return dk.decapsulate(new([SharedKeySize]byte), ciphertext)
}

//go:noinline
func (dk *DecapsulationKey) decapsulate(sharedKey *[SharedKeySize]byte, ciphertext []byte) ([]byte, error) {
	if err := fips.Check("xwing"); err != nil {
		return nil, err
	}
	if err := dk.private().Decapsulate(sharedKey, ciphertext); err != nil {
		return nil, err
	}
	return sharedKey[:], nil
}
