// Package sike is supersingular isogeny key encapsulation, which was broken in
// 2022: a public key gives its secret away. It is the third-round scheme, with
// uncompressed keys and the check of ciphertexts that it gained that year.
//
// The key's holder is on SIDH's 3-side. The sender derives a secret of the 2-side
// from a random message, so the holder, who learns the message, can check the
// ciphertext by making it again.
package sike

import (
	"bytes"
	"crypto/subtle"
	"errors"
	"io"
	"slices"

	"github.com/keyrace/keyrace/internal/crypto/entropy"
	"github.com/keyrace/keyrace/internal/crypto/scheme/sidh"
	"github.com/keyrace/keyrace/internal/crypto/sizes"
	"github.com/keyrace/keyrace/internal/crypto/symmetric/keccak"
)

// Params is a parameter set.
type Params struct {
	sidh *sidh.Params
	// size is the length of a message, of the rejection value and of the shared key.
	size int
}

// The parameter sets.
var (
	P503 = &Params{sidh.P503, 24}
	P751 = &Params{sidh.P751, 32}
)

// PublicKeySize returns the length of a public key.
func (p *Params) PublicKeySize() int { return p.sidh.PublicKeySize() }

// PrivateKeySize returns the length of [PrivateKey.Bytes].
func (p *Params) PrivateKeySize() int {
	return p.size + p.sidh.Three.SecretSize() + p.PublicKeySize()
}

// CiphertextSize returns the length of a ciphertext: a public key and a masked message.
func (p *Params) CiphertextSize() int { return p.PublicKeySize() + p.size }

// SharedKeySize returns the length of the shared key.
func (p *Params) SharedKeySize() int { return p.size }

// A PrivateKey may decapsulate any number of ciphertexts, concurrently.
type PrivateKey struct {
	params *Params
	// rejection stands in for the message of a ciphertext that is not valid.
	rejection, secret, public []byte
}

// GenerateKey reads the rejection value, and then a secret of the 3-side.
func (p *Params) GenerateKey(random io.Reader) (*PrivateKey, error) {
	rejection := make([]byte, p.size)
	if err := entropy.Read(random, rejection); err != nil {
		return nil, err
	}
	secret, err := p.sidh.Three.NewSecret(random)
	if err != nil {
		return nil, err
	}
	public := p.sidh.Three.AppendPublic(make([]byte, 0, p.PublicKeySize()), secret)
	return &PrivateKey{params: p, rejection: rejection, secret: secret, public: public}, nil
}

// PublicKey returns the bytes to send, or nil for a key that was never generated.
func (k *PrivateKey) PublicKey() []byte {
	if k == nil {
		return nil
	}
	return bytes.Clone(k.public)
}

// Bytes returns the key as the specification encodes it.
func (k *PrivateKey) Bytes() []byte { return slices.Concat(k.rejection, k.secret, k.public) }

// Encapsulate reads a message. It refuses the public keys that [sidh.Side.Agree] does.
func (p *Params) Encapsulate(random io.Reader, public []byte) (shared, ciphertext []byte, err error) {
	if len(public) != p.PublicKeySize() {
		return nil, nil, sizes.Error("sike", "public key", len(public), p.PublicKeySize())
	}
	message := make([]byte, p.size)
	if err := entropy.Read(random, message); err != nil {
		return nil, nil, err
	}
	secret := p.derive(message, public)
	j, err := p.sidh.Two.Agree(secret, public)
	if err != nil {
		return nil, nil, err
	}
	ciphertext = p.sidh.Two.AppendPublic(make([]byte, 0, p.CiphertextSize()), secret)
	ciphertext = append(ciphertext, p.mask(message, j)...)
	return p.hash(message, ciphertext), ciphertext, nil
}

// Decapsulate returns an error only for a ciphertext of the wrong length. Any
// other that is not valid gives a key that the sender cannot know.
func (k *PrivateKey) Decapsulate(ciphertext []byte) (shared []byte, err error) {
	if k == nil || k.params == nil {
		return nil, errors.New("sike: the private key was never generated")
	}
	p := k.params
	if len(ciphertext) != p.CiphertextSize() {
		return nil, sizes.Error("sike", "ciphertext", len(ciphertext), p.CiphertextSize())
	}
	ephemeral := ciphertext[:p.PublicKeySize()]
	masked := ciphertext[p.PublicKeySize():]
	chosen := bytes.Clone(k.rejection)
	// Anyone can tell whether Agree refuses a key, so this branch shows no secret.
	if j, err := p.sidh.Three.Agree(k.secret, ephemeral); err == nil {
		message := p.mask(masked, j)
		secret := p.derive(message, k.public)
		expected := p.sidh.Two.AppendPublic(make([]byte, 0, len(ephemeral)), secret)
		valid := subtle.ConstantTimeCompare(expected, ephemeral)
		subtle.ConstantTimeCopy(valid, chosen, message)
	}
	return p.hash(chosen, ciphertext), nil
}

// derive returns the sender's secret.
func (p *Params) derive(message, public []byte) []byte {
	secret := make([]byte, p.sidh.Two.SecretSize())
	keccak.SHAKE256.Sum(secret, message, public)
	p.sidh.Two.Clamp(secret)
	return secret
}

// mask hides a message under the shared j-invariant, or recovers it.
func (p *Params) mask(message, j []byte) []byte {
	pad := p.hash(j)
	subtle.XORBytes(pad, pad, message)
	return pad
}

func (p *Params) hash(parts ...[]byte) []byte {
	digest := make([]byte, p.size)
	keccak.SHAKE256.Sum(digest, parts...)
	return digest
}
