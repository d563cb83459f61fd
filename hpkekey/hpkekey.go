// Package hpkekey lets crypto/hpke open messages with keyrace's private keys, so that a
// recipient decapsulates with keyrace's code. A sender still uses Go's, because
// crypto/hpke accepts no public keys but its own.
//
// The keys of package tlshybrid have no place here. HPKE's hybrids hash their two
// secrets and are other KEMs: use an X-Wing key, or [NewHybrid].
//
// A result is a copy of the key that it was made from, and any number of goroutines may
// use it at once. Package fmt does not print its secret.
package hpkekey

import (
	"bytes"
	"crypto"
	"crypto/ecdh"
	"crypto/hpke"
	stdmlkem "crypto/mlkem"
	"errors"
	"fmt"

	"github.com/keyrace/keyrace/internal/crypto/fips"
	"github.com/keyrace/keyrace/mlkem"
	"github.com/keyrace/keyrace/xwing"
)

var errUnset = errors.New("hpkekey: the key is nil or a zero value: generate or parse it first")

// New returns key as a private key of crypto/hpke. It must be one of:
//
//   - *[mlkem.DecapsulationKey768] or *[mlkem.ExpandedDecapsulationKey768], for [hpke.MLKEM768];
//   - *[mlkem.DecapsulationKey1024] or *[mlkem.ExpandedDecapsulationKey1024], for [hpke.MLKEM1024];
//   - *[xwing.DecapsulationKey], for [hpke.MLKEM768X25519].
//
// The result's Bytes method returns the seed, or an error for an expanded key, which has none.
func New(key crypto.Decapsulator) (hpke.PrivateKey, error) {
	if err := fips.Check("hpkekey"); err != nil {
		return nil, err
	}
	if key, ok := key.(*xwing.DecapsulationKey); ok {
		return newXWing(key)
	}
	lattice, seed, err := adaptMLKEM(key)
	if err != nil {
		return nil, err
	}
	private, err := hpke.NewMLKEMPrivateKey(lattice)
	if err != nil {
		return nil, fmt.Errorf("hpkekey: %w", err)
	}
	if seed == nil {
		return private, nil
	}
	return withSeed(private, seed), nil
}

// NewHybrid is [hpke.NewHybridPrivateKey] for an ML-KEM key that [New] accepts. ML-KEM-768
// goes with X25519 or P-256, and ML-KEM-1024 with P-384. Two keys have no common seed, so
// the result's Bytes method returns an error.
func NewHybrid(key crypto.Decapsulator, curveKey ecdh.KeyExchanger) (hpke.PrivateKey, error) {
	if err := fips.Check("hpkekey"); err != nil {
		return nil, err
	}
	curve, err := adaptCurveKey(curveKey)
	if err != nil {
		return nil, err
	}
	lattice, _, err := adaptMLKEM(key)
	if err != nil {
		return nil, err
	}
	private, err := hpke.NewHybridPrivateKey(lattice, curve)
	if err != nil {
		return nil, fmt.Errorf("hpkekey: %w", err)
	}
	return private, nil
}

// A decapsulator is an ML-KEM key whose public half has Go's type, by which crypto/hpke
// tells the KEM. Here and below, a secret is kept in a closure, where fmt does not look.
type decapsulator struct {
	public      crypto.Encapsulator
	decapsulate func(ciphertext []byte) ([]byte, error)
}

func (d *decapsulator) Encapsulator() crypto.Encapsulator { return d.public }

func (d *decapsulator) Decapsulate(ciphertext []byte) ([]byte, error) {
	return d.decapsulate(ciphertext)
}

// adaptMLKEM also returns the key's seed, if it has one.
func adaptMLKEM(key crypto.Decapsulator) (d *decapsulator, seed []byte, err error) {
	switch key := key.(type) {
	case *mlkem.DecapsulationKey768:
		d, err = adaptCopy(key, stdmlkem.NewEncapsulationKey768)
		if err == nil {
			seed = key.Bytes()
		}
	case *mlkem.DecapsulationKey1024:
		d, err = adaptCopy(key, stdmlkem.NewEncapsulationKey1024)
		if err == nil {
			seed = key.Bytes()
		}
	case *mlkem.ExpandedDecapsulationKey768:
		d, err = adaptCopy(key, stdmlkem.NewEncapsulationKey768)
	case *mlkem.ExpandedDecapsulationKey1024:
		d, err = adaptCopy(key, stdmlkem.NewEncapsulationKey1024)
	default:
		err = fmt.Errorf("hpkekey: want a keyrace key of ML-KEM-768, ML-KEM-1024 or, for New, X-Wing, not %T", key)
	}
	return d, seed, err
}

// adaptCopy copies key, because its Generate and SetBytes would change it under its public half.
func adaptCopy[K any, Private interface {
	*K
	crypto.Decapsulator
}, Public crypto.Encapsulator](key Private, parse func([]byte) (Public, error)) (*decapsulator, error) {
	if key == nil {
		return nil, errUnset
	}
	private := Private(new(K))
	*private = *key
	encoded := private.Encapsulator().Bytes()
	if encoded == nil {
		return nil, errUnset
	}
	//assure:public(encoded) This is the public key.
	public, err := parse(encoded)
	if err != nil {
		return nil, fmt.Errorf("hpkekey: %w", err)
	}
	return &decapsulator{public, private.Decapsulate}, nil
}

// An exchanger is the elliptic-curve half of a hybrid key.
type exchanger struct {
	public   *ecdh.PublicKey
	exchange func(peer *ecdh.PublicKey) ([]byte, error)
}

func (e *exchanger) PublicKey() *ecdh.PublicKey { return e.public }

func (e *exchanger) Curve() ecdh.Curve { return e.public.Curve() }

func (e *exchanger) ECDH(peer *ecdh.PublicKey) ([]byte, error) { return e.exchange(peer) }

// adaptCurveKey wraps key, because fmt prints the secret of an *ecdh.PrivateKey.
func adaptCurveKey(key ecdh.KeyExchanger) (*exchanger, error) {
	if key == nil || key == (*ecdh.PrivateKey)(nil) {
		return nil, errUnset
	}
	public := key.PublicKey()
	if public == nil {
		return nil, errUnset
	}
	return &exchanger{public, key.ECDH}, nil
}

// A seededKey adds the encoding that crypto/hpke cannot know of a key that it did not make.
type seededKey struct {
	hpke.PrivateKey
	seed func() []byte
}

func withSeed(key hpke.PrivateKey, seed []byte) hpke.PrivateKey {
	return &seededKey{key, func() []byte { return bytes.Clone(seed) }}
}

func (k *seededKey) Bytes() ([]byte, error) { return k.seed(), nil }
