package x25519

import (
	"errors"
	"io"

	"github.com/keyrace/keyrace/internal/crypto/entropy"
	"github.com/keyrace/keyrace/internal/crypto/sizes"
)

// Params is X25519 as a key exchange: the ciphertext is the public key of a
// second, fresh key pair. It refuses points of low order, as crypto/ecdh does.
type Params struct{}

// A PrivateKey is a scalar and its public key.
type PrivateKey struct {
	scalar Scalar
	public Point
}

var errLowOrder = errors.New("x25519: the point has low order")

// ParsePoint checks the size of a point, and that it does not have low order.
func ParsePoint(encoded []byte) (*Point, error) {
	if len(encoded) != Size {
		return nil, sizes.Error("x25519", "point", len(encoded), Size)
	}
	u := (*Point)(encoded)
	if u.LowOrder() {
		return nil, errLowOrder
	}
	return u, nil
}

// GenerateKey reads a scalar.
func (Params) GenerateKey(random io.Reader) (*PrivateKey, error) {
	k := new(PrivateKey)
	if err := entropy.Read(random, k.scalar[:]); err != nil {
		return nil, err
	}
	k.public = k.scalar.Public()
	return k, nil
}

// PublicKey returns a copy of the public key.
func (k *PrivateKey) PublicKey() []byte {
	public := k.public
	return public[:]
}

// Encapsulate reads a scalar, and agrees on a secret with public.
func (Params) Encapsulate(random io.Reader, public []byte) (shared, ciphertext []byte, err error) {
	u, err := ParsePoint(public)
	if err != nil {
		return nil, nil, err
	}
	var scalar Scalar
	defer clear(scalar[:])
	if err := entropy.Read(random, scalar[:]); err != nil {
		return nil, nil, err
	}
	ours, secret := scalar.PublicAndShared(u)
	return secret[:], ours[:], nil
}

// Decapsulate agrees on a secret with the point in the ciphertext.
func (k *PrivateKey) Decapsulate(ciphertext []byte) (shared []byte, err error) {
	u, err := ParsePoint(ciphertext)
	if err != nil {
		return nil, err
	}
	secret := k.scalar.Shared(u)
	return secret[:], nil
}
