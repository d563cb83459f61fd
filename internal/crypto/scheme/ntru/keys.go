package ntru

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/keyrace/keyrace/internal/crypto/sizes"
)

// headerSize is the length of two big-endian 16-bit numbers: N and q before a
// key, or the two weights before a sparse polynomial.
const headerSize = 4

func appendHeader(dst []byte, a, b int) []byte {
	return binary.BigEndian.AppendUint32(dst, uint32(a<<16|b))
}

func hasHeader(src []byte, a, b int) bool {
	return binary.BigEndian.Uint32(src) == uint32(a<<16|b)
}

// flags returns the byte that tells a private key's form.
func (p *Params) flags() byte {
	const plain, product = 3, 7
	if p.ProductForm() {
		return product
	}
	return plain
}

// A PublicKey is h = 3·g / f, ready for products.
type PublicKey struct {
	h      doubled
	start  [maxSaltSize]byte // of h's encoding, for the blinding seed
	params *Params
}

// A PrivateKey is t, where f = 1 + 3t, and the public key, which decryption needs too.
type PrivateKey struct {
	public  PublicKey
	t       secret
	encoded []byte // the public key
}

// GenerateKey returns a new key pair.
func (p *Params) GenerateKey(random io.Reader) (*PrivateKey, error) {
	k := &PrivateKey{}
	w := generations.Get()
	defer generations.Put(w)
	inverse, h, twice := &w.inverse, &w.h, &w.twice
	if err := p.drawInvertible(&k.t, inverse, random); err != nil {
		return nil, err
	}
	g := make(sparse, 2*maxWeightG)[:2*p.weightG]
	if err := p.draw(g, random); err != nil {
		return nil, err
	}

	r := p.ring()
	var encoded packed
	for i := range p.n {
		inverse[i] *= 3
	}
	r.double(twice, inverse)
	r.addSparse(h, twice, g)
	r.pack(&encoded, h)
	k.encoded = appendHeader(make([]byte, 0, p.PublicKeySize()), p.n, q)
	k.encoded = append(k.encoded, encoded[:p.CiphertextSize()]...)
	k.public.set(p, h, encoded[:])
	return k, nil
}

// drawInvertible draws t until f = 1 + 3t is invertible, and sets inverse to 1/f.
func (p *Params) drawInvertible(t *secret, inverse *poly, random io.Reader) error {
	for range maxTries {
		for i := range p.weights {
			if err := p.draw(p.part(t, i), random); err != nil {
				return err
			}
		}
		invertible := p.invert(inverse, t)
		if invertible {
			return nil
		}
	}
	return errNotRandom
}

func (k *PublicKey) set(p *Params, h *poly, encoded []byte) {
	k.params = p
	p.ring().double(&k.h, h)
	copy(k.start[:], encoded)
}

// ParsePublicKey decodes a public key. The encoding does not name its set, so a
// key of another set with the same N passes.
func (p *Params) ParsePublicKey(public []byte) (*PublicKey, error) {
	k := &PublicKey{}
	if err := k.parse(p, public); err != nil {
		return nil, err
	}
	return k, nil
}

func (k *PublicKey) parse(p *Params, public []byte) error {
	if err := p.checkKey("public", public, p.PublicKeySize()); err != nil {
		return err
	}
	if hasSpareBits(public, p.n, qBits) {
		return errors.New("ntru: the public key has spare bits set")
	}
	var encoded packed
	var h poly
	copy(encoded[:], public[headerSize:])
	p.ring().addUnpacked(&h, &encoded)
	k.set(p, &h, encoded[:])
	return nil
}

func (p *Params) checkKey(kind string, key []byte, size int) error {
	if len(key) != size {
		return sizes.Error("ntru", p.Name+" "+kind+" key", len(key), size)
	}
	if !hasHeader(key, p.n, q) {
		return fmt.Errorf("ntru: the %s key does not begin with N = %d and q = %d", kind, p.n, q)
	}
	return nil
}

// ParsePrivateKey decodes a key pair, and checks that its halves belong together.
func (p *Params) ParsePrivateKey(private, public []byte) (*PrivateKey, error) {
	k := &PrivateKey{}
	if err := p.parseSecret(&k.t, private); err != nil {
		return nil, err
	}
	if err := k.public.parse(p, public); err != nil {
		return nil, err
	}
	if !k.isPair() {
		return nil, errors.New("ntru: the public key is not that of the private key")
	}
	k.encoded = bytes.Clone(public)
	return k, nil
}

func (p *Params) parseSecret(t *secret, private []byte) error {
	if err := p.checkKey("private", private, p.PrivateKeySize()); err != nil {
		return err
	}
	if flags := private[headerSize]; flags != p.flags() {
		return fmt.Errorf("ntru: a private key of %s has the flags %d, not %d", p.Name, p.flags(), flags)
	}
	rest := private[headerSize+1:]
	for i, weight := range p.weights {
		if !hasHeader(rest, weight, weight) {
			return fmt.Errorf("ntru: the private key does not have the weights of %s", p.Name)
		}
		body := rest[headerSize:][:packedSize(2*weight, p.positionBits())]
		rest = rest[headerSize+len(body):]
		if hasSpareBits(body, 2*weight, p.positionBits()) {
			return errors.New("ntru: the private key has spare bits set")
		}
		addUnpackedBits(p.part(t, i), body, p.positionBits())
		var taken positionSet
		for _, position := range p.part(t, i) {
			if int(position) >= p.n || taken[position] != 0 {
				return errors.New("ntru: the private key has a position twice, or one beyond N")
			}
			taken[position] = 1
		}
	}
	return nil
}

// isPair reports whether f·h is 3·g for some g of the set's weight.
func (k *PrivateKey) isPair() bool {
	p := k.public.params
	var th poly
	p.addProduct(&th, &k.public.h, &k.t)
	// equal returns 1 if a = b mod q, and else 0, without a branch.
	equal := func(a, b uint16) int { return int((uint32((a-b)%q) - 1) >> 31) }
	zeros, plus, minus := 0, 0, 0
	for i := range p.n {
		value := k.public.h[i] + 3*th[i]
		zeros += equal(value, 0)
		plus += equal(value, 3)
		minus += equal(value, q-3)
	}
	return plus == p.weightG && minus == p.weightG && zeros+plus+minus == p.n
}

// PublicKey returns the encoded public key.
func (k *PrivateKey) PublicKey() []byte { return bytes.Clone(k.encoded) }

// Public returns the public key, ready to encrypt.
func (k *PrivateKey) Public() *PublicKey { return &k.public }

// Bytes returns the encoded private key, which holds t alone.
func (k *PrivateKey) Bytes() []byte {
	p := k.public.params
	private := appendHeader(make([]byte, 0, p.PrivateKeySize()), p.n, q)
	private = append(private, p.flags())
	for i, weight := range p.weights {
		private = appendHeader(private, weight, weight)
		start := len(private)
		private = private[:start+packedSize(2*weight, p.positionBits())]
		packBits(private[start:], p.part(&k.t, i), p.positionBits())
	}
	return private
}
