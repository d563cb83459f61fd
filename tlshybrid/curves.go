package tlshybrid

import (
	"crypto/ecdh"
	"crypto/rand"

	"github.com/keyrace/keyrace/internal/crypto/scheme/x25519"
)

// These are Diffie-Hellman as a KEM, with the checks of RFC 8446, sections 4.2.8.2
// and 7.4.2. Slices have the group's sizes, and no method keeps one.
type (
	curve interface {
		generate() (scalar, point, error)
		parse(encoded []byte) (point, error)
	}
	// A point is valid: it agrees on a secret with any scalar.
	point interface {
		bytes() []byte
		encapsulate(secret, ciphertext []byte) error
	}
	scalar interface {
		decapsulate(secret, ciphertext []byte) error
	}
)

type (
	curve25519  struct{}
	point25519  struct{ x25519.Point }
	scalar25519 struct{ x25519.Scalar }
)

func (curve25519) generate() (scalar, point, error) {
	k := new(scalar25519)
	readRandom(k.Scalar[:])
	return k, &point25519{k.Public()}, nil
}

func (curve25519) parse(encoded []byte) (point, error) {
	u, err := x25519.ParsePoint(encoded)
	if err != nil {
		return nil, err
	}
	return &point25519{*u}, nil
}

func (p *point25519) bytes() []byte { return p.Point[:] }

func (p *point25519) encapsulate(secret, ciphertext []byte) error {
	var k x25519.Scalar
	defer clear(k[:])
	readRandom(k[:])
	public, shared := k.PublicAndShared(&p.Point)
	copy(ciphertext, public[:])
	copy(secret, shared[:])
	return nil
}

func (k *scalar25519) decapsulate(secret, ciphertext []byte) error {
	u, err := x25519.ParsePoint(ciphertext)
	if err != nil {
		return err
	}
	shared := k.Shared(u)
	copy(secret, shared[:])
	return nil
}

type (
	nistCurve  struct{ ecdh.Curve }
	nistPoint  struct{ *ecdh.PublicKey }
	nistScalar struct{ *ecdh.PrivateKey }
)

func (c nistCurve) generate() (scalar, point, error) {
	k, err := c.GenerateKey(rand.Reader)
	if err != nil {
		return nil, nil, err
	}
	return nistScalar{k}, nistPoint{k.PublicKey()}, nil
}

func (c nistCurve) parse(encoded []byte) (point, error) {
	p, err := c.NewPublicKey(encoded)
	return nistPoint{p}, err
}

func (p nistPoint) bytes() []byte { return p.Bytes() }

func (p nistPoint) encapsulate(secret, ciphertext []byte) error {
	k, err := p.Curve().GenerateKey(rand.Reader)
	if err != nil {
		return err
	}
	copy(ciphertext, k.PublicKey().Bytes())
	return nistScalar{k}.agree(secret, p.PublicKey)
}

func (k nistScalar) decapsulate(secret, ciphertext []byte) error {
	p, err := k.Curve().NewPublicKey(ciphertext)
	if err != nil {
		return err
	}
	return k.agree(secret, p)
}

func (k nistScalar) agree(secret []byte, p *ecdh.PublicKey) error {
	x, err := k.ECDH(p)
	defer clear(x)
	copy(secret, x)
	return err
}
