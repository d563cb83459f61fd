package hpkekey

import (
	"crypto/ecdh"
	"crypto/hpke"
	"fmt"

	"github.com/keyrace/keyrace/internal/crypto/scheme/x25519"
	body "github.com/keyrace/keyrace/internal/crypto/scheme/xwing"
	"github.com/keyrace/keyrace/mlkem"
	"github.com/keyrace/keyrace/xwing"
)

// newXWing takes the key apart, because crypto/hpke joins the two secrets itself.
func newXWing(key *xwing.DecapsulationKey) (hpke.PrivateKey, error) {
	if key == nil || key.Bytes() == nil {
		return nil, errUnset
	}
	seed := key.Bytes()
	latticeSeed, scalar := body.Expand((*[body.SeedSize]byte)(seed))
	defer clear(latticeSeed[:])
	latticeKey, err := mlkem.NewDecapsulationKey768(latticeSeed[:])
	if err != nil {
		return nil, err
	}
	point := scalar.Public()
	public, err := ecdh.X25519().NewPublicKey(point[:])
	if err != nil {
		return nil, fmt.Errorf("hpkekey: %w", err)
	}
	exchange := func(peer *ecdh.PublicKey) ([]byte, error) { return sharedSecret(&scalar, peer) }
	private, err := NewHybrid(latticeKey, &exchanger{public, exchange})
	if err != nil {
		return nil, err
	}
	return withSeed(private, seed), nil
}

// sharedSecret refuses a point of low order, as crypto/ecdh does.
func sharedSecret(scalar *x25519.Scalar, peer *ecdh.PublicKey) ([]byte, error) {
	point, err := x25519.ParsePoint(peer.Bytes())
	if err != nil {
		return nil, fmt.Errorf("hpkekey: %w", err)
	}
	secret := scalar.Shared(point)
	return secret[:], nil
}
