// Package bcns15 is Peikert's ring-LWE key exchange with the parameters of Bos,
// Costello, Naehrig and Stebila (IEEE S&P 2015), byte for byte as the
// constant-time build of their rlwekex has it.
package bcns15

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/keyrace/keyrace/internal/crypto/sizes"
	"github.com/keyrace/keyrace/internal/crypto/symmetric/aesctr"
)

// The sizes, in bytes. A public key is b; a ciphertext is u and the hint.
const (
	PublicKeySize  = polySize
	CiphertextSize = polySize + bitsSize
	SharedKeySize  = bitsSize
)

// Params is the one parameter set.
type Params struct{}

// A PrivateKey is the secret s and the public key. It must serve one exchange only.
type PrivateKey struct {
	secret    nttPoly
	public    poly
	generated bool
}

// GenerateKey makes a key from 49408 bytes of random or, if that is nil, of AES-CTR
// keyed by the operating system.
func (Params) GenerateKey(random io.Reader) (*PrivateKey, error) {
	var (
		coins aesctr.Source
		noise [2]poly // s and e
	)
	if err := drawNoise(&coins, random, noise[:]); err != nil {
		return nil, fmt.Errorf("bcns15: %w", err)
	}
	k := &PrivateKey{generated: true}
	transform(&k.secret, &noise[0])
	product(&k.public, transformedA(), &k.secret, &noise[1])
	return k, nil
}

// PublicKey returns a copy of the public key, or nil for a zero-valued key.
func (k *PrivateKey) PublicKey() []byte {
	if k == nil || !k.generated {
		return nil
	}
	return bytes.Clone(k.public[:])
}

// Encapsulate makes a shared key and its ciphertext from 74368 bytes of random or,
// if that is nil, of AES-CTR keyed by the operating system. Any public key of the
// right length is valid: 2^32 − 1 stands for zero.
func (Params) Encapsulate(random io.Reader, public []byte) (shared, ciphertext []byte, err error) {
	if len(public) != PublicKeySize {
		return nil, nil, sizes.Error("bcns15", "public key", len(public), PublicKeySize)
	}
	var (
		coins  aesctr.Source
		noise  [3]poly // t, e' and e''
		dither [2 * bitsSize]byte
	)
	if err := drawNoise(&coins, random, noise[:]); err != nil {
		return nil, nil, fmt.Errorf("bcns15: %w", err)
	}
	if err := coins.Fill(dither[:]); err != nil {
		return nil, nil, fmt.Errorf("bcns15: %w", err)
	}
	var secret, b nttPoly
	transform(&secret, &noise[0])
	transform(&b, (*poly)(public))
	ciphertext = make([]byte, CiphertextSize)
	product((*poly)(ciphertext), transformedA(), &secret, &noise[1])
	v := &noise[2]
	key := new(bitString)
	product(v, &b, &secret, v)
	round(key, (*bitString)(ciphertext[polySize:]), v, &dither)
	return key[:], ciphertext, nil
}

// Decapsulate returns the shared key, which is not hashed. A wrong ciphertext of
// the right length gives some other key, and no error.
func (k *PrivateKey) Decapsulate(ciphertext []byte) (shared []byte, err error) {
	if k == nil || !k.generated {
		return nil, errors.New("bcns15: the private key was not made by GenerateKey")
	}
	if len(ciphertext) != CiphertextSize {
		return nil, sizes.Error("bcns15", "ciphertext", len(ciphertext), CiphertextSize)
	}
	var u nttPoly
	var w poly
	transform(&u, (*poly)(ciphertext))
	product(&w, &u, &k.secret, &w)
	key := new(bitString)
	reconcile(key, &w, (*bitString)(ciphertext[polySize:]))
	return key[:], nil
}
