// Package dh is Diffie-Hellman modulo a safe prime, with the generator 2 and
// short exponents. It is for racing.
//
// Every number is big-endian and as long as the prime. The ciphertext is 2ʸ and
// the shared secret 2ˣʸ. The public key is 2ˣ, after the prime if that is fresh.
package dh

import (
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/keyrace/keyrace/internal/crypto/arith/bigmod"
	"github.com/keyrace/keyrace/internal/crypto/arith/prime"
	"github.com/keyrace/keyrace/internal/crypto/sizes"
)

// Params is a fixed group, or a size of fresh ones.
type Params struct {
	// Bits is the length of the prime, and ExponentBits that of a secret exponent.
	Bits, ExponentBits int
	// Prime is nil if each key has a group of its own.
	Prime bigmod.Nat
	group func() *group
}

// A group is the powers of 2 modulo a safe prime.
type group struct {
	p            *bigmod.Modulus
	exponentBits int
	comb         *bigmod.FixedBase // nil in a group that is used once
}

var generator = bigmod.Nat{2}

func fixed(exponentBits int, hex string) *Params {
	n := bigmod.MustHex(hex)
	params := &Params{Bits: n.BitLenVarTime(), ExponentBits: exponentBits, Prime: n}
	params.group = sync.OnceValue(func() *group {
		p, _ := bigmod.NewModulusVarTime(n) // The tests show that it is prime.
		return &group{p: p, exponentBits: exponentBits, comb: p.NewFixedBase(generator, exponentBits)}
	})
	return params
}

// share returns a new secret exponent x, and the bytes of 2ˣ.
func (g *group) share(random io.Reader) (x bigmod.Nat, public []byte, err error) {
	x, err = bigmod.Random(random, g.exponentBits)
	if err != nil {
		return nil, nil, fmt.Errorf("dh: %w", err)
	}
	if x.Equal(nil) {
		return nil, nil, errors.New("dh: the source of randomness gave only zeros")
	}
	if g.comb != nil {
		return x, g.comb.Exp(x).Bytes(g.p.Size()), nil
	}
	return x, g.p.Exp(generator, x, g.exponentBits).Bytes(g.p.Size()), nil
}

// agree raises the other side's share to x. Modulo a safe prime, only 1 and p-1
// have a small order.
func (g *group) agree(x bigmod.Nat, share []byte) ([]byte, error) {
	if len(share) != g.p.Size() {
		return nil, sizes.Error("dh", "other side's value", len(share), g.p.Size())
	}
	y := bigmod.FromBytes(share)
	one := bigmod.Nat{1}
	if !one.Less(y) || !y.Less(g.p.Nat().Minus(one)) {
		return nil, errors.New("dh: the other side's value is not between 2 and p-2")
	}
	return g.p.Exp(y, x, g.exponentBits).Bytes(g.p.Size()), nil
}

// A PrivateKey is one side's exponent, with its group.
type PrivateKey struct {
	group  *group
	x      bigmod.Nat
	public []byte
}

// GenerateKey makes a key pair, and first a group unless that is fixed. A nil
// source of randomness means the operating system's.
func (p *Params) GenerateKey(random io.Reader) (*PrivateKey, error) {
	k := new(PrivateKey)
	if p.group != nil {
		k.group = p.group()
	} else {
		safe, err := prime.SafeVarTime(random, p.Bits)
		if err != nil {
			return nil, fmt.Errorf("dh: %w", err)
		}
		k.group = &group{p: safe, exponentBits: p.ExponentBits}
		k.public = safe.Nat().Bytes(safe.Size())
	}
	x, share, err := k.group.share(random)
	if err != nil {
		return nil, err
	}
	k.x = x
	k.public = append(k.public, share...)
	return k, nil
}

// PublicKey returns the public key's bytes, which the caller must not change.
func (k *PrivateKey) PublicKey() []byte { return k.public }

// parse splits a public key into its group and its share. A fresh prime is
// trusted to be safe: whoever chose it learns the secret anyway, and our
// exponent is used once.
func (p *Params) parse(public []byte) (*group, []byte, error) {
	if p.group != nil {
		return p.group(), public, nil
	}
	size := p.Bits / 8
	if len(public) != 2*size {
		return nil, nil, sizes.Error("dh", "public key", len(public), 2*size)
	}
	modulus, err := bigmod.NewModulusVarTime(bigmod.FromBytes(public[:size]))
	if err != nil {
		return nil, nil, fmt.Errorf("dh: %w", err)
	}
	if modulus.Bits() != p.Bits {
		return nil, nil, fmt.Errorf("dh: the prime has %d bits, not %d", modulus.Bits(), p.Bits)
	}
	return &group{p: modulus, exponentBits: p.ExponentBits}, public[size:], nil
}

// Encapsulate draws an exponent y, and returns the secret 2ˣʸ and the ciphertext 2ʸ.
func (p *Params) Encapsulate(random io.Reader, public []byte) (shared, ciphertext []byte, err error) {
	g, share, err := p.parse(public)
	if err != nil {
		return nil, nil, err
	}
	y, ciphertext, err := g.share(random)
	if err != nil {
		return nil, nil, err
	}
	shared, err = g.agree(y, share)
	if err != nil {
		return nil, nil, err
	}
	return shared, ciphertext, nil
}

// Decapsulate returns the secret 2ˣʸ, given the ciphertext 2ʸ.
func (k *PrivateKey) Decapsulate(ciphertext []byte) (shared []byte, err error) {
	if k.group == nil {
		return nil, errors.New("dh: the key is empty")
	}
	return k.group.agree(k.x, ciphertext)
}
