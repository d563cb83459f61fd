// Package rsa is RSA by RFC 8017, with two primes and the exponent 65537: key
// transport by OAEP and signatures by PKCS #1 v1.5, both with SHA-256. It is for
// racing; programs should use crypto/rsa.
//
// A public key is the modulus, big-endian.
package rsa

import (
	"errors"
	"fmt"
	"io"

	"github.com/keyrace/keyrace/internal/crypto/arith/bigmod"
	"github.com/keyrace/keyrace/internal/crypto/arith/prime"
	"github.com/keyrace/keyrace/internal/crypto/sizes"
)

const publicExponent = 65537

var (
	one = bigmod.Nat{1}

	errNoKey      = errors.New("rsa: the key is empty")
	errInvalidKey = errors.New("rsa: the private key is not a valid pair of primes")
)

// Params is a size of modulus.
type Params struct{ bits int }

// The sizes.
var (
	RSA1024 = &Params{1024}
	RSA2048 = &Params{2048}
	RSA3072 = &Params{3072}
	RSA4096 = &Params{4096}
)

// Bits returns the length of the modulus.
func (p *Params) Bits() int { return p.bits }

// A PublicKey is a modulus, ready for use.
type PublicKey struct{ n *bigmod.Modulus }

// ParsePublicKey reads an odd modulus of exactly the right length.
func (p *Params) ParsePublicKey(public []byte) (*PublicKey, error) {
	if len(public) != p.bits/8 {
		return nil, sizes.Error("rsa", "public key", len(public), p.bits/8)
	}
	n, err := bigmod.NewModulusVarTime(bigmod.FromBytes(public))
	if err != nil {
		return nil, fmt.Errorf("rsa: %w", err)
	}
	if n.Bits() != p.bits {
		return nil, fmt.Errorf("rsa: the modulus has %d bits, not %d", n.Bits(), p.bits)
	}
	return &PublicKey{n}, nil
}

// publicOperation returns x⁶⁵⁵³⁷ mod n.
func (k *PublicKey) publicOperation(x bigmod.Nat) bigmod.Nat {
	return k.n.ExpVarTime(x, bigmod.Nat{publicExponent})
}

// parseInteger reads a ciphertext or a signature, and reports whether it is as long
// as the modulus and below it.
func (k *PublicKey) parseInteger(b []byte) (bigmod.Nat, bool) {
	if len(b) != k.n.Size() {
		return nil, false
	}
	x := bigmod.FromBytes(b)
	return x, x.Less(k.n.Nat())
}

// A PrivateKey is a key pair, in the form that the Chinese remainder theorem needs.
type PrivateKey struct {
	public   *PublicKey
	p, q     *bigmod.Modulus
	dP, dQ   bigmod.Nat // 1/e mod p-1 and mod q-1
	qInverse bigmod.Nat // 1/q mod p
}

// GenerateKey makes a key pair and validates it. A nil source of randomness
// means the operating system's.
func (p *Params) GenerateKey(random io.Reader) (*PrivateKey, error) {
	// Only one pair in 2¹⁵ fails, by having a prime that is 1 mod e.
	const maxTries = 8
	for range maxTries {
		first, err := prime.Secret(random, p.bits/2)
		if err != nil {
			return nil, fmt.Errorf("rsa: %w", err)
		}
		second, err := prime.Secret(random, p.bits/2)
		if err != nil {
			return nil, fmt.Errorf("rsa: %w", err)
		}
		if key, err := p.newPrivateKey(first, second); err == nil {
			return key, nil
		}
	}
	return nil, errors.New("rsa: found no valid key: the source of randomness seems to repeat itself")
}

// newPrivateKey derives a key from its primes. As FIPS 186-5 asks, the modulus
// must be of full length, the primes far apart, and the pair consistent.
func (p *Params) newPrivateKey(first, second *bigmod.Modulus) (*PrivateKey, error) {
	n := bigmod.MulAdd(first.Nat(), second.Nat(), nil)
	public, err := p.ParsePublicKey(n.Bytes(p.bits / 8))
	if err != nil {
		return nil, err
	}
	// |p-q| must be above 2^(bits/2 - 100). One of the two differences is |p-q|, and
	// the other has wrapped around to a greater number, so both must be above it.
	limbs := len(first.Nat()) + 1
	a := first.Nat().Resized(limbs)
	b := second.Nat().Resized(limbs)
	least := make(bigmod.Nat, limbs)
	least.SetBit(p.bits/2 - 100)
	if !least.Less(a.Minus(b)) || !least.Less(b.Minus(a)) {
		return nil, errInvalidKey
	}
	k := &PrivateKey{
		public:   public,
		p:        first,
		q:        second,
		dP:       privateExponent(first),
		dQ:       privateExponent(second),
		qInverse: first.Invert(second.Nat()),
	}
	if _, consistent := k.privateOperation(bigmod.Nat{2}); !consistent {
		return nil, errInvalidKey
	}
	return k, nil
}

// privateExponent returns 1/e mod p-1, if there is one. That is (1 + k(p-1))/e
// for k = -1/(p-1) mod e, which needs no arithmetic modulo an even number.
func privateExponent(p *bigmod.Modulus) bigmod.Nat {
	e, _ := bigmod.NewModulusVarTime(bigmod.Nat{publicExponent}) // It is odd.
	order := p.Nat().Minus(one)
	k := e.Sub(nil, e.Invert(order))
	d := bigmod.MulAdd(order, k, one).DivideExact(publicExponent)
	return d[:len(order)]
}

// privateOperation returns the e'th root of c, which is below n. It checks the root,
// because a root that a hardware fault has corrupted would reveal a prime.
func (k *PrivateKey) privateOperation(c bigmod.Nat) (root bigmod.Nat, ok bool) {
	modP := k.p.Exp(c, k.dP, k.p.Bits())
	modQ := k.q.Exp(c, k.dQ, k.q.Bits())
	h := k.p.Sub(k.p.Mul(modP, k.qInverse), k.p.Mul(modQ, k.qInverse))
	root = bigmod.MulAdd(k.q.Nat(), h, modQ)
	return root, k.public.publicOperation(root).Equal(c)
}

// PublicKey returns the public key's bytes.
func (k *PrivateKey) PublicKey() []byte {
	if k.public == nil {
		return nil
	}
	return k.public.n.Nat().Bytes(k.public.n.Size())
}
