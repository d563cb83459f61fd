// Package sidh is supersingular isogeny Diffie-Hellman, which was broken in 2022:
// a public key gives its secret away. It has the parameters and encodings of SIKE's
// third round, with uncompressed keys.
//
// As a key exchange, the key's holder is on the 2-side, and the ciphertext is a
// public key of the 3-side.
package sidh

import (
	"bytes"
	"errors"
	"io"

	"github.com/keyrace/keyrace/internal/crypto/arith/fp2"
)

// Params is a prime 2^e2 * 3^e3 - 1, with its bases.
type Params struct {
	Field      fp2.Field
	Two, Three *Side
}

// The parameter sets.
var (
	P503 = newParams(fp2.P503, 250, 159, 252, p503Basis2, p503Basis3)
	P751 = newParams(fp2.P751, 372, 239, 378, p751Basis2, p751Basis3)
)

// newParams takes an even e2, and the floor of log2(3^e3).
func newParams(f fp2.Field, e2, e3, bits3 int, basis2, basis3 string) *Params {
	return &Params{
		Field: f,
		Two:   &Side{field: f, pairs: f.Pairs, degree: &four, steps: e2 / 2, secretBits: e2, own: basis2, other: basis3},
		Three: &Side{field: f, pairs: f.Pairs, degree: &three, steps: e3, secretBits: bits3, own: basis3, other: basis2},
	}
}

// PublicKeySize returns the length of either side's public key.
func (p *Params) PublicKeySize() int { return 3 * p.Field.Size() }

// SharedKeySize returns the length of the shared j-invariant, which is not hashed.
func (p *Params) SharedKeySize() int { return p.Field.Size() }

// A PrivateKey is a secret of the 2-side.
type PrivateKey struct {
	side           *Side
	secret, public []byte
}

// GenerateKey draws a secret of the 2-side.
func (p *Params) GenerateKey(random io.Reader) (*PrivateKey, error) {
	secret, err := p.Two.NewSecret(random)
	if err != nil {
		return nil, err
	}
	public := p.Two.AppendPublic(make([]byte, 0, p.PublicKeySize()), secret)
	return &PrivateKey{side: p.Two, secret: secret, public: public}, nil
}

// PublicKey returns the bytes to send, or nil for a key that was never generated.
func (k *PrivateKey) PublicKey() []byte {
	if k == nil {
		return nil
	}
	return bytes.Clone(k.public)
}

// Bytes returns the secret.
func (k *PrivateKey) Bytes() []byte { return bytes.Clone(k.secret) }

// Encapsulate draws a secret of the 3-side, and agrees with the public key.
func (p *Params) Encapsulate(random io.Reader, public []byte) (shared, ciphertext []byte, err error) {
	secret, err := p.Three.NewSecret(random)
	if err != nil {
		return nil, nil, err
	}
	shared, err = p.Three.Agree(secret, public)
	if err != nil {
		return nil, nil, err
	}
	return shared, p.Three.AppendPublic(make([]byte, 0, p.PublicKeySize()), secret), nil
}

// Decapsulate agrees with the ciphertext.
func (k *PrivateKey) Decapsulate(ciphertext []byte) (shared []byte, err error) {
	if k == nil || k.side == nil {
		return nil, errors.New("sidh: the private key was never generated")
	}
	return k.side.Agree(k.secret, ciphertext)
}
