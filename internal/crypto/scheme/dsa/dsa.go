// Package dsa is the signature scheme of FIPS 186-4, over SHA-256, in fixed
// groups. It is for racing; FIPS 186-5 has withdrawn DSA.
//
// A public key is gˣ, big-endian and as long as p. A signature is r and s, in DER.
package dsa

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"math/big"
	"sync"

	"github.com/keyrace/keyrace/internal/crypto/arith/bigmod"
	"github.com/keyrace/keyrace/internal/crypto/dersig"
	"github.com/keyrace/keyrace/internal/crypto/sizes"
)

// ErrVerification is the error for a signature that is not valid.
var ErrVerification = errors.New("dsa: the signature is not valid")

// Params is a group: G has the prime order Q modulo the prime P.
type Params struct {
	P, Q, G bigmod.Nat
	group   func() *group
}

type group struct {
	p, q *bigmod.Modulus
	comb *bigmod.FixedBase
}

func newParams(pHex, qHex, gHex string) *Params {
	params := &Params{P: bigmod.MustHex(pHex), Q: bigmod.MustHex(qHex), G: bigmod.MustHex(gHex)}
	params.group = sync.OnceValue(func() *group {
		// The tests show that both are prime.
		p, _ := bigmod.NewModulusVarTime(params.P)
		q, _ := bigmod.NewModulusVarTime(params.Q)
		return &group{p, q, p.NewFixedBase(params.G, q.Bits())}
	})
	return params
}

// scalar returns a number from 1 to q-1. It reduces 64 more bits than q has, so
// that the bias is negligible (FIPS 186-4, B.1.1).
func (g *group) scalar(random io.Reader) (bigmod.Nat, error) {
	wide, err := bigmod.Random(random, g.q.Bits()+64)
	if err != nil {
		return nil, fmt.Errorf("dsa: %w", err)
	}
	x := g.q.Reduce(wide)
	if x.Equal(nil) {
		return nil, errors.New("dsa: the source of randomness gave a multiple of the group's order")
	}
	return x, nil
}

// digest returns as much of the message's hash as q has bytes, mod q.
func (g *group) digest(message []byte) bigmod.Nat {
	hash := sha256.Sum256(message)
	return g.q.Reduce(bigmod.FromBytes(hash[:g.q.Size()]))
}

// A PrivateKey is a key pair.
type PrivateKey struct {
	group  *group
	x      bigmod.Nat
	public []byte
}

// GenerateKey makes a key pair. A nil source of randomness means the operating system's.
func (p *Params) GenerateKey(random io.Reader) (*PrivateKey, error) {
	g := p.group()
	x, err := g.scalar(random)
	if err != nil {
		return nil, err
	}
	y := g.comb.Exp(x)
	return &PrivateKey{group: g, x: x, public: y.Bytes(g.p.Size())}, nil
}

// PublicKey returns the public key's bytes, which the caller must not change.
func (k *PrivateKey) PublicKey() []byte { return k.public }

// Sign signs a message.
func (k *PrivateKey) Sign(random io.Reader, message []byte) ([]byte, error) {
	g := k.group
	if g == nil {
		return nil, errors.New("dsa: the key is empty")
	}
	for {
		nonce, err := g.scalar(random)
		if err != nil {
			return nil, err
		}
		r := g.q.Reduce(g.comb.Exp(nonce))
		// s = (digest + xr)/nonce
		s := g.q.Mul(k.x, r)
		s = g.q.Add(g.digest(message), s)
		s = g.q.Mul(g.q.Invert(nonce), s)
		if !r.Equal(nil) && !s.Equal(nil) {
			return dersig.Encode(r.Bytes(g.q.Size()), s.Bytes(g.q.Size())), nil
		}
	}
}

// Verify returns an error unless signature is valid for message. Like other
// libraries, it checks the key's range and not its order, which is for whoever
// vouches for the key.
func (p *Params) Verify(public, message, signature []byte) error {
	g := p.group()
	if len(public) != g.p.Size() {
		return sizes.Error("dsa", "public key", len(public), g.p.Size())
	}
	y := bigmod.FromBytes(public)
	one := bigmod.Nat{1}
	if !one.Less(y) || !y.Less(p.P.Minus(one)) {
		return errors.New("dsa: the public key is not between 2 and p-2")
	}
	rBytes := make([]byte, g.q.Size())
	sBytes := make([]byte, g.q.Size())
	if !dersig.Decode(rBytes, sBytes, signature) {
		return ErrVerification
	}
	r, s := bigmod.FromBytes(rBytes), bigmod.FromBytes(sBytes)
	if !r.Less(p.Q) || !s.Less(p.Q) {
		return ErrVerification
	}
	sInverse := new(big.Int).ModInverse(s.BigVarTime(), p.Q.BigVarTime())
	w := bigmod.FromBigVarTime(sInverse)
	u1 := g.q.Mul(g.digest(message), w)
	u2 := g.q.Mul(r, w)
	v := g.p.DoubleExpVarTime(p.G, u1, y, u2)
	if !g.q.Reduce(v).Equal(r) {
		return ErrVerification
	}
	return nil
}
