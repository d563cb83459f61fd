// Package ibe is Boneh and Franklin's identity-based encryption as RFC 5091
// gives it, and the Tate pairing beneath it, on a supersingular curve over a
// 512-bit field.
//
// Time is independent of keys, messages and randomness, but not of identities.
// Wherever a function takes random, nil means the operating system's randomness.
package ibe

import (
	"bytes"
	"crypto/sha1"
	"errors"
	"fmt"
	"io"

	"github.com/keyrace/keyrace/internal/crypto/entropy"
)

const (
	// Overhead is how much longer a ciphertext, U || V || W, is than its message.
	Overhead = PointSize + sha1.Size
	// MaxMessage is the longest message, in bytes.
	MaxMessage = 1 << 20
	// maxTries bounds the search for a master key. About half of the tries succeed.
	maxTries = 256
)

var (
	errMaster  = errors.New("ibe: a master key is 20 bytes, at least 2 and below q")
	errRandom  = errors.New("ibe: the source of randomness gives no usable key")
	errDecrypt = errors.New("ibe: decryption failed")
)

// mulGenerator returns [k]P, by the generator's table if precomputed is set.
func mulGenerator(k *scalar, precomputed bool) jacobian {
	digits := fq.Append(make([]byte, 0, ScalarSize), k)
	if precomputed {
		return group.Base().Mul(digits)
	}
	return group.Mul(&group.Generator, digits)
}

// A MasterKey makes the private keys of all identities.
type MasterKey struct {
	secret []byte
	public PublicKey
}

// Setup returns a new master key. precomputed says whether to use the table of
// the generator's multiples, which the first use builds.
func Setup(random io.Reader, precomputed bool) (*MasterKey, error) {
	var secret [ScalarSize]byte
	for range maxTries {
		if err := entropy.Read(random, secret[:]); err != nil {
			return nil, err
		}
		if key, err := newMasterKey(secret[:], precomputed); err == nil {
			return key, nil
		}
	}
	return nil, errRandom
}

// NewMasterKey parses what [MasterKey.Bytes] returns.
func NewMasterKey(secret []byte) (*MasterKey, error) { return newMasterKey(secret, false) }

func newMasterKey(secret []byte, precomputed bool) (*MasterKey, error) {
	var s scalar
	if !fq.SetBytes(&s, secret) || fq.IsZero(&s)|fq.Equal(&s, &fq.One) != 0 {
		return nil, errMaster
	}
	public := newPoint(mulGenerator(&s, precomputed))
	return &MasterKey{secret: bytes.Clone(secret), public: PublicKey{public}}, nil
}

// Bytes returns the secret scalar.
func (m *MasterKey) Bytes() []byte { return bytes.Clone(m.secret) }

// PublicKey returns the key that encrypts to every identity.
func (m *MasterKey) PublicKey() *PublicKey { return &m.public }

// Extract returns an identity's private key. The point that it multiplies comes
// from the identity, so no table helps.
func (m *MasterKey) Extract(identity []byte) *PrivateKey {
	lifted := hashToCurve(identity)
	point := newPoint(group.MulVarTime(&lifted, cofactor))
	return &PrivateKey{newPoint(group.Mul(&point.affine, m.secret))}
}

// A PublicKey is the master key times the generator.
type PublicKey struct{ Point }

// Precompute returns the key with a table for its pairings. That key also uses
// the generator's table.
func (k *PublicKey) Precompute() *PublicKey { return &PublicKey{*k.Point.Precompute()} }

// Encrypt encrypts a message to an identity.
func (k *PublicKey) Encrypt(random io.Reader, identity, message []byte) ([]byte, error) {
	r := k.recipient(identity)
	return r.Encrypt(random, message)
}

// A Recipient is an identity under a public key.
type Recipient struct {
	// base is the pairing with the identity's point before its cofactor is
	// cleared. A factor h in the exponent makes up for that, at no cost.
	base value
	// powers, if not nil, is the table of base.
	powers      powers
	precomputed bool
}

func (k *PublicKey) recipient(identity []byte) Recipient {
	lifted := hashToCurve(identity)
	return Recipient{base: k.pair(&lifted), precomputed: k.lines != nil}
}

// Recipient does an identity's pairing once for all its messages, and builds a
// table of 68 kB for the powers of it.
func (k *PublicKey) Recipient(identity []byte) *Recipient {
	base := k.recipient(identity).base
	return &Recipient{base: base, powers: newPowers(base), precomputed: true}
}

// Encrypt encrypts a message to the recipient.
func (r *Recipient) Encrypt(random io.Reader, message []byte) ([]byte, error) {
	if len(message) > MaxMessage {
		return nil, fmt.Errorf("ibe: the message has %d bytes, and the limit is %d", len(message), MaxMessage)
	}
	ciphertext := append(make([]byte, Overhead, Overhead+len(message)), message...)
	rho := ciphertext[PointSize:Overhead]
	if err := entropy.Read(random, rho); err != nil {
		return nil, err
	}
	l := hashToScalar(rho, message)
	u := newPoint(mulGenerator(&l, r.precomputed))
	group.Append(ciphertext[:0], &u.affine)
	mask(ciphertext[Overhead:], rho)

	var exponent scalar
	fq.SetReduced(&exponent, cofactor)
	fq.Mul(&exponent, &exponent, &l)
	digits := fq.Append(make([]byte, 0, ScalarSize), &exponent)
	if r.powers != nil {
		maskWithValue(rho, r.powers.pow(digits))
	} else {
		maskWithValue(rho, r.base.pow(digits))
	}
	return ciphertext, nil
}

// A PrivateKey is the master key times an identity's point.
type PrivateKey struct{ Point }

// Precompute returns the key with a table for its pairings. That key also uses
// the generator's table.
func (k *PrivateKey) Precompute() *PrivateKey { return &PrivateKey{*k.Point.Precompute()} }

// Decrypt returns a ciphertext's message. Its error is the same for every cause.
func (k *PrivateKey) Decrypt(ciphertext []byte) ([]byte, error) {
	var u affine
	if len(ciphertext) < Overhead || len(ciphertext) > Overhead+MaxMessage {
		return nil, errDecrypt
	}
	if !group.Decode(&u, ciphertext[:PointSize]) || fp.IsZero(&u[0]) != 0 {
		return nil, errDecrypt
	}
	rho := digest(ciphertext[PointSize:])
	message := bytes.Clone(ciphertext[Overhead:])
	maskWithValue(rho[:], k.pair(&u))
	mask(message, rho[:])
	// If U = [l]P, then U has order q, so no separate check of its order is needed.
	l := hashToScalar(rho[:], message)
	if expected := mulGenerator(&l, k.lines != nil); group.Equal(&expected, &u) == 0 {
		clear(message)
		return nil, errDecrypt
	}
	return message, nil
}
