package rsa

import (
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/keyrace/keyrace/internal/crypto/arith/bigmod"
	"github.com/keyrace/keyrace/internal/crypto/entropy"
)

// SharedSize is the length of the secret that is transported, in bytes.
const SharedSize = 32

// ErrDecryption is the one error for every ciphertext that is refused.
var ErrDecryption = errors.New("rsa: decryption failed")

// An encoded message is 0, a seed, and a block: the empty label's hash, zeros,
// 1, and the secret (RFC 8017, 7.1). The secret's length is fixed, so the rest
// of the block is a constant.
func split(encoded []byte) (seed, block []byte) {
	return encoded[1 : 1+sha256.Size], encoded[1+sha256.Size:]
}

var emptyLabel = sha256.Sum256(nil)

// padding returns what precedes the secret in a block of the given length.
func padding(block int) []byte {
	p := make([]byte, block-SharedSize)
	copy(p, emptyLabel[:])
	p[len(p)-1] = 1
	return p
}

// mask XORs dst with the output of MGF1 on seed (RFC 8017, B.2.1).
func mask(dst, seed []byte) {
	// The counter has four bytes, of which these lengths need only the last.
	input := append(slices.Clip(seed), 0, 0, 0, 0)
	for len(dst) > 0 {
		hash := sha256.Sum256(input)
		done := subtle.XORBytes(dst, dst, hash[:])
		dst = dst[done:]
		input[len(input)-1]++
	}
}

// Encapsulate makes a secret, and encrypts it for the holder of a public key.
func (p *Params) Encapsulate(random io.Reader, public []byte) (shared, ciphertext []byte, err error) {
	key, err := p.ParsePublicKey(public)
	if err != nil {
		return nil, nil, err
	}
	return key.Encapsulate(random)
}

// Encapsulate makes a secret, and encrypts it. It reads the secret, then OAEP's seed.
func (k *PublicKey) Encapsulate(random io.Reader) (shared, ciphertext []byte, err error) {
	if k.n == nil {
		return nil, nil, errNoKey
	}
	drawn := make([]byte, SharedSize+sha256.Size)
	if err := entropy.Read(random, drawn); err != nil {
		return nil, nil, fmt.Errorf("rsa: %w", err)
	}
	shared = drawn[:SharedSize:SharedSize]
	encoded := make([]byte, k.n.Size())
	seed, block := split(encoded)
	copy(seed, drawn[SharedSize:])
	copy(block, padding(len(block)))
	copy(block[len(block)-SharedSize:], shared)
	mask(block, seed)
	mask(seed, block)
	c := k.publicOperation(bigmod.FromBytes(encoded))
	return shared, c.Bytes(k.n.Size()), nil
}

// Decapsulate recovers a secret. Whatever is wrong with the padding, it takes
// the same time and returns [ErrDecryption].
func (k *PrivateKey) Decapsulate(ciphertext []byte) (shared []byte, err error) {
	if k.public == nil {
		return nil, errNoKey
	}
	c, ok := k.public.parseInteger(ciphertext)
	if !ok {
		return nil, ErrDecryption
	}
	root, ok := k.privateOperation(c)
	if !ok {
		return nil, ErrDecryption
	}
	encoded := root.Bytes(len(ciphertext))
	seed, block := split(encoded)
	mask(seed, block)
	mask(block, seed)
	want := padding(len(block))
	valid := subtle.ConstantTimeByteEq(encoded[0], 0)
	valid &= subtle.ConstantTimeCompare(block[:len(want)], want)
	if valid == 0 {
		return nil, ErrDecryption
	}
	return block[len(want):], nil
}
