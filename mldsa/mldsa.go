// Package mldsa is ML-DSA, the post-quantum signature of FIPS 204, with vector
// kernels. Start from [GenerateKey] and [NewPublicKey].
//
// It has the API of Go 1.27's crypto/mldsa, so a program switches by changing the
// import path, and keys and signatures pass between the two as bytes. The types do not,
// but with Go 1.27 a private key's GoSigner method adapts it to crypto/tls and
// crypto/x509. This code is unaudited, and is no part of Go's FIPS 140 module: under
// GODEBUG=fips140=only, whatever makes or uses a key returns an error.
//
// Beyond crypto/mldsa there are messages of any size ([PublicKey.NewMuHash]), the
// pre-hash form ([PrivateKey.SignPreHashed]), and private keys in FIPS 204's expanded
// form ([ExpandedPrivateKey]).
//
// # Timing
//
// No branch or memory address depends on a secret. Signing makes attempts until one
// gives a signature that reveals nothing of the key, four or five on average, so
// its time varies from one call to the next.
//
// # Zero values, goroutines and memory
//
// A key that no function of this package made is refused: Bytes returns nil, Equal
// returns false, and whatever can return an error does. So are zero [Parameters].
//
// Any number of goroutines may use one key at once. A key holds only its bytes until it
// signs or verifies a second time. From then on it is faster, and holds more: 24 to 72 kB
// for a private key, and 16 to 56 kB for a public one. Operations borrow their memory
// from a pool, so they leave a goroutine with at most 8 kB of stack.
package mldsa

import (
	"crypto"
	"errors"

	"github.com/keyrace/keyrace/internal/crypto/scheme/mldsa"
)

// Sizes, in bytes.
const (
	// PrivateKeySize is the size of the seed from which a private key is derived.
	PrivateKeySize = 32

	MLDSA44PublicKeySize = 1312
	MLDSA65PublicKeySize = 1952
	MLDSA87PublicKeySize = 2592

	MLDSA44SignatureSize = 2420
	MLDSA65SignatureSize = 3309
	MLDSA87SignatureSize = 4627

	// MuSize is the size of a message representative μ.
	MuSize = 64
)

var (
	errNoParameters = errors.New("mldsa: the parameters are a zero value: use MLDSA44, MLDSA65 or MLDSA87")
	errNoKey        = errors.New("mldsa: the key is a zero value: generate or parse it first")
)

// Parameters is one of FIPS 204's parameter sets. Values can be compared with ==.
type Parameters struct {
	set  *mldsa.Params
	only crypto.Hash // the one pre-hash that keys may be used with, or 0
}

// MLDSA44 returns ML-DSA-44, of NIST's security category 2.
func MLDSA44() Parameters { return Parameters{set: mldsa.MLDSA44} }

// MLDSA65 returns ML-DSA-65, of NIST's security category 3.
func MLDSA65() Parameters { return Parameters{set: mldsa.MLDSA65} }

// MLDSA87 returns ML-DSA-87, of NIST's security category 5.
func MLDSA87() Parameters { return Parameters{set: mldsa.MLDSA87} }

// PublicKeySize returns the size of the set's public keys, or 0 for a zero value.
func (params Parameters) PublicKeySize() int {
	if params.set == nil {
		return 0
	}
	return params.set.PublicKeySize()
}

// SignatureSize returns the size of the set's signatures, or 0 for a zero value.
func (params Parameters) SignatureSize() int {
	if params.set == nil {
		return 0
	}
	return params.set.SignatureSize()
}

// String returns the set's name, such as "ML-DSA-44", or "" for a zero value.
func (params Parameters) String() string {
	if params.set == nil {
		return ""
	}
	if params.only != 0 {
		return "Hash" + params.set.String() + "-with-SHA512"
	}
	return params.set.String()
}
