// Package slhdsa is SLH-DSA, the post-quantum signature of FIPS 205, with vector
// kernels. Start from [GenerateKey] and [NewPublicKey]. It is shaped like package mldsa.
//
// SLH-DSA was called SPHINCS+. Its security rests on a hash function alone, and its keys
// are tiny, but its signatures have 8 to 50 kB and take milliseconds to make. It suits
// firmware, software releases and roots of trust. It keeps no state: a key may be copied,
// and may sign up to 2⁶⁴ messages.
//
// This code is unaudited, and is no part of Go's FIPS 140 module: under
// GODEBUG=fips140=only, whatever makes or uses a key returns an error.
//
// # Timing and faults
//
// No branch or memory address depends on a secret. A fault in the hardware while signing
// can give a signature that verifies and yet lets others forge. Where an attacker can
// cause faults, sign twice with [PrivateKey.SignDeterministic], and compare.
//
// # Zero values, goroutines and memory
//
// A key that no function of this package made is refused: Bytes returns nil, Equal
// returns false, and whatever can return an error does. So are zero [Parameters].
//
// Any number of goroutines may use one key at once, and each call runs on one thread.
// A key holds only its bytes. While a call runs, it borrows about 100 kB to generate,
// load or sign, and 17 kB to verify.
package slhdsa

import (
	"crypto"
	"errors"

	"github.com/keyrace/keyrace/internal/crypto/scheme/slhdsa"
)

var (
	errNoParameters = errors.New("slhdsa: the parameters are a zero value: use a function such as SHA2_128s")
	errNoKey        = errors.New("slhdsa: the key is a zero value: generate or parse it first")
)

// Parameters is one of FIPS 205's parameter sets. Values can be compared with ==.
//
// The sets with 128, 192 and 256 in their names are of NIST's security categories 1, 3
// and 5. An s set has smaller signatures and verifies faster; an f set signs 9 to 25
// times as fast. The SHA-2 sets are the faster ones on CPUs with SHA-256 instructions.
type Parameters struct {
	set  *slhdsa.Params
	only crypto.Hash // the one pre-hash that the set's keys are for, or 0 for any use
}

// SHA2_128s returns SLH-DSA-SHA2-128s, whose signatures have 7856 bytes.
func SHA2_128s() Parameters { return Parameters{set: slhdsa.SHA2_128s} }

// SHA2_128f returns SLH-DSA-SHA2-128f, whose signatures have 17088 bytes.
func SHA2_128f() Parameters { return Parameters{set: slhdsa.SHA2_128f} }

// SHA2_192s returns SLH-DSA-SHA2-192s, whose signatures have 16224 bytes.
func SHA2_192s() Parameters { return Parameters{set: slhdsa.SHA2_192s} }

// SHA2_192f returns SLH-DSA-SHA2-192f, whose signatures have 35664 bytes.
func SHA2_192f() Parameters { return Parameters{set: slhdsa.SHA2_192f} }

// SHA2_256s returns SLH-DSA-SHA2-256s, whose signatures have 29792 bytes.
func SHA2_256s() Parameters { return Parameters{set: slhdsa.SHA2_256s} }

// SHA2_256f returns SLH-DSA-SHA2-256f, whose signatures have 49856 bytes.
func SHA2_256f() Parameters { return Parameters{set: slhdsa.SHA2_256f} }

// SHAKE_128s returns SLH-DSA-SHAKE-128s, whose signatures have 7856 bytes.
func SHAKE_128s() Parameters { return Parameters{set: slhdsa.SHAKE_128s} }

// SHAKE_128f returns SLH-DSA-SHAKE-128f, whose signatures have 17088 bytes.
func SHAKE_128f() Parameters { return Parameters{set: slhdsa.SHAKE_128f} }

// SHAKE_192s returns SLH-DSA-SHAKE-192s, whose signatures have 16224 bytes.
func SHAKE_192s() Parameters { return Parameters{set: slhdsa.SHAKE_192s} }

// SHAKE_192f returns SLH-DSA-SHAKE-192f, whose signatures have 35664 bytes.
func SHAKE_192f() Parameters { return Parameters{set: slhdsa.SHAKE_192f} }

// SHAKE_256s returns SLH-DSA-SHAKE-256s, whose signatures have 29792 bytes.
func SHAKE_256s() Parameters { return Parameters{set: slhdsa.SHAKE_256s} }

// SHAKE_256f returns SLH-DSA-SHAKE-256f, whose signatures have 49856 bytes.
func SHAKE_256f() Parameters { return Parameters{set: slhdsa.SHAKE_256f} }

// AllParameters returns the twelve sets, in the order of their object identifiers.
func AllParameters() []Parameters {
	var all []Parameters
	for _, set := range slhdsa.Sets {
		all = append(all, Parameters{set: set})
	}
	return all
}

func (params Parameters) size(of func(*slhdsa.Params) int) int {
	if params.set == nil {
		return 0
	}
	return of(params.set)
}

// PrivateKeySize returns the size of the set's private keys, or 0 for a zero value.
func (params Parameters) PrivateKeySize() int { return params.size((*slhdsa.Params).PrivateKeySize) }

// PublicKeySize returns the size of the set's public keys, or 0 for a zero value.
func (params Parameters) PublicKeySize() int { return params.size((*slhdsa.Params).PublicKeySize) }

// SignatureSize returns the size of the set's signatures, or 0 for a zero value.
func (params Parameters) SignatureSize() int { return params.size((*slhdsa.Params).SignatureSize) }

// String returns the set's name, such as "SLH-DSA-SHA2-128s" or
// "HashSLH-DSA-SHA2-128s-with-SHA256", or "" for a zero value.
func (params Parameters) String() string {
	if params.set == nil {
		return ""
	}
	if params.only != 0 {
		return "Hash" + params.set.String() + "-with-" + preHashNames[params.only]
	}
	return params.set.String()
}
