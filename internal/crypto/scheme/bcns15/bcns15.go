// Package bcns15 is Peikert's ring-LWE key exchange with the parameters of Bos,
// Costello, Naehrig and Stebila (IEEE S&P 2015), byte for byte as the
// constant-time build of their rlwekex has it.
package bcns15

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/keyrace/keyrace/internal/crypto/scratch"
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

// Each step has a workspace of its own size, because all of one is wiped.
type (
	encapsulation struct {
		noise        [3]poly
		secret, peer nttPoly
	}
	decapsulation struct {
		u nttPoly
		v poly
	}
)

var (
	generations    scratch.Pool[[2]poly]
	encapsulations scratch.Pool[encapsulation]
	decapsulations scratch.Pool[decapsulation]
)

// GenerateKey makes a key from 49408 bytes of random or, if that is nil, of AES-CTR
// keyed by the operating system.
func (Params) GenerateKey(random io.Reader) (*PrivateKey, error) {
	noise := generations.Get() // s and e
	defer generations.Put(noise)
	var coins aesctr.Source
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
	w := encapsulations.Get()
	defer encapsulations.Put(w)
	var coins aesctr.Source
	var dither [2 * bitsSize]byte
	noise := w.noise[:] // t, e' and e''
	if err := drawNoise(&coins, random, noise); err != nil {
		return nil, nil, fmt.Errorf("bcns15: %w", err)
	}
	if err := coins.Fill(dither[:]); err != nil {
		return nil, nil, fmt.Errorf("bcns15: %w", err)
	}
	secret, b := &w.secret, &w.peer
	transform(secret, &noise[0])
	transform(b, (*poly)(public))
	ciphertext = make([]byte, CiphertextSize)
	product((*poly)(ciphertext), transformedA(), secret, &noise[1])
	v := &noise[2]
	key := new(bitString)
	product(v, b, secret, v)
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
	w := decapsulations.Get()
	defer decapsulations.Put(w)
	transform(&w.u, (*poly)(ciphertext))
	product(&w.v, &w.u, &k.secret, &w.v)
	key := new(bitString)
	reconcile(key, &w.v, (*bitString)(ciphertext[polySize:]))
	return key[:], nil
}
