package textbook

import (
	"errors"
	"io"

	"github.com/keyrace/keyrace/internal/crypto/arith/field"
	"github.com/keyrace/keyrace/internal/crypto/arith/field/p256"
	"github.com/keyrace/keyrace/internal/crypto/arith/field/p384"
	"github.com/keyrace/keyrace/internal/crypto/scheme/ec"
)

// uncompressed is the first byte of a point.
const uncompressed = 4

var errPoint = errors.New("textbook: not an uncompressed point on the curve")

// A Curve is plain ECDH, in projective coordinates and with no tables. Its bytes
// are those of package ec.
type Curve[E field.Element] struct {
	f         weierstrass[E]
	tuned     *ec.Params
	generator affine[E]
	b         E
}

// P256 returns NIST's curve P-256.
func P256() *Curve[p256.Element] { return newCurve(p256.Field, ec.P256) }

// P384 returns NIST's curve P-384.
func P384() *Curve[p384.Element] { return newCurve(p384.Field, ec.P384) }

func newCurve[E field.Element](f *field.Field[E], tuned *ec.Params) *Curve[E] {
	c := &Curve[E]{f: weierstrass[E]{f}, tuned: tuned}
	c.generator, _ = c.decode(tuned.Generator())
	c.b = c.coefficientB(c.generator)
	return c
}

// Chains returns new chains from the curve's generator.
func (c *Curve[E]) Chains() Chains { return c.f.chains(c.generator) }

// coefficientB returns the b of the curve on which p lies: y^2 - x^3 + 3x.
func (c *Curve[E]) coefficientB(p affine[E]) (b E) {
	c.f.Square(&b, &p.x)
	c.f.Mul(&b, &b, &p.x)
	c.f.Square(&p.y, &p.y)
	c.f.triple(&p.x)
	c.f.Sub(&b, &p.y, &b)
	c.f.Add(&b, &b, &p.x)
	return b
}

// decode reads an uncompressed point. It does not check that it is on the curve.
func (c *Curve[E]) decode(point []byte) (p affine[E], ok bool) {
	size := c.f.Size()
	if len(point) != 1+2*size || point[0] != uncompressed {
		return p, false
	}
	okX := c.f.SetBytes(&p.x, point[1:1+size])
	okY := c.f.SetBytes(&p.y, point[1+size:])
	return p, okX && okY
}

// A PrivateKey is a scalar, with its point.
type PrivateKey[E field.Element] struct {
	curve          *Curve[E]
	scalar, public []byte
}

// GenerateKey returns a new key. A nil random is the operating system's.
func (c *Curve[E]) GenerateKey(random io.Reader) (*PrivateKey[E], error) {
	scalar, err := c.tuned.NewScalar(random)
	if err != nil {
		return nil, err
	}
	p := c.f.mul(scalar, c.generator)
	public := c.f.Append([]byte{uncompressed}, &p.x)
	public = c.f.Append(public, &p.y)
	return &PrivateKey[E]{curve: c, scalar: scalar, public: public}, nil
}

// PublicKey returns the key's point.
func (k *PrivateKey[E]) PublicKey() []byte { return k.public }

// Encapsulate runs the responder's half. The ciphertext is a new public key.
func (c *Curve[E]) Encapsulate(random io.Reader, public []byte) (shared, ciphertext []byte, err error) {
	key, err := c.GenerateKey(random)
	if err != nil {
		return nil, nil, err
	}
	shared, err = key.Decapsulate(public)
	return shared, key.public, err
}

// Decapsulate returns the x-coordinate that the key shares with another's point.
func (k *PrivateKey[E]) Decapsulate(ciphertext []byte) (shared []byte, err error) {
	c := k.curve
	p, ok := c.decode(ciphertext)
	if !ok {
		return nil, errPoint
	}
	if b := c.coefficientB(p); c.f.Equal(&b, &c.b) == 0 {
		return nil, errPoint
	}
	p = c.f.mul(k.scalar, p)
	return c.f.Append(nil, &p.x), nil
}
