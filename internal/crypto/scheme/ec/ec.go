package ec

import (
	"bytes"
	"errors"
	"io"
)

var (
	errPoint     = errors.New("ec: not an uncompressed point on the curve")
	errSignature = errors.New("ec: invalid signature")
	errRandom    = errors.New("ec: the source of randomness gives no usable scalar")
)

// Params is a curve. Wherever a method takes random, nil means the operating
// system's randomness.
type Params struct{ group arithmetic }

// arithmetic is a *group, whatever its fields.
type arithmetic interface {
	newScalar(random io.Reader) ([]byte, error)
	generator() []byte
	public(k []byte) []byte
	mul(k, point []byte) ([]byte, error)
	hash(message []byte) digest
	sign(random io.Reader, private []byte, hash digest) ([]byte, error)
	verify(public []byte, hash digest, signature []byte) error
}

// A PrivateKey is a scalar in [1, n), where n is the curve's order.
type PrivateKey struct {
	group          arithmetic
	scalar, public []byte
}

// Generator returns the curve's generator.
func (p *Params) Generator() []byte { return p.group.generator() }

// NewScalar returns a uniform scalar in [1, n), big-endian and as long as n.
func (p *Params) NewScalar(random io.Reader) ([]byte, error) {
	return p.group.newScalar(random)
}

// GenerateKey returns a new key.
func (p *Params) GenerateKey(random io.Reader) (*PrivateKey, error) {
	scalar, err := p.group.newScalar(random)
	if err != nil {
		return nil, err
	}
	return &PrivateKey{p.group, scalar, p.group.public(scalar)}, nil
}

// PublicKey returns the key's point.
func (k *PrivateKey) PublicKey() []byte { return bytes.Clone(k.public) }

// Mul returns a point times the key's scalar.
func (k *PrivateKey) Mul(point []byte) ([]byte, error) { return k.group.mul(k.scalar, point) }

// Encapsulate runs the responder's half of ECDH. The ciphertext is a new public
// key, and the shared secret is an x-coordinate.
func (p *Params) Encapsulate(random io.Reader, public []byte) (shared, ciphertext []byte, err error) {
	key, err := p.GenerateKey(random)
	if err != nil {
		return nil, nil, err
	}
	defer clear(key.scalar)
	shared, err = key.Decapsulate(public)
	if err != nil {
		return nil, nil, err
	}
	return shared, key.public, nil
}

// Decapsulate returns the secret that the key shares with another's point.
func (k *PrivateKey) Decapsulate(ciphertext []byte) (shared []byte, err error) {
	product, err := k.Mul(ciphertext)
	if err != nil {
		return nil, err
	}
	// The x-coordinate is the first half of what follows the tag byte.
	end := 1 + len(product)/2
	return product[1:end:end], nil
}

// Sign returns an ECDSA signature of the message, in ASN.1 DER. The hash is
// SHA-384 on P-384, and SHA-256 on the smaller curves.
func (k *PrivateKey) Sign(random io.Reader, message []byte) ([]byte, error) {
	return k.group.sign(random, k.scalar, k.group.hash(message))
}

// Verify returns nil if the signature is the public key's on the message.
func (p *Params) Verify(public, message, signature []byte) error {
	return p.group.verify(public, p.group.hash(message), signature)
}
