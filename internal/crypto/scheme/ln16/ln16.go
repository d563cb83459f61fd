// Package ln16 is Longa and Naehrig's variant of NewHope (CANS 2016), byte for
// byte as Microsoft's LatticeCrypto has it.
package ln16

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	ring "github.com/keyrace/keyrace/internal/crypto/arith/ring12289"
	"github.com/keyrace/keyrace/internal/crypto/scratch"
	"github.com/keyrace/keyrace/internal/crypto/sizes"
	"github.com/keyrace/keyrace/internal/crypto/symmetric/aesctr"
)

// The sizes, in bytes. A public key is b̂ and the seed of â; a ciphertext is û
// and the hint.
const (
	PublicKeySize  = ring.PackedSize + seedSize
	CiphertextSize = ring.PackedSize + ring.HintSize
	SharedKeySize  = ring.KeySize

	seedSize = 32
)

// Params is the one parameter set.
type Params struct{}

// A PrivateKey is the secret ŝ and the public key. It must serve one exchange only.
type PrivateKey struct {
	secret    ring.Poly
	public    [PublicKeySize]byte
	generated bool
}

// GenerateKey makes a key from 6176 bytes of random or, if that is nil, of AES-CTR
// keyed by the operating system.
func (Params) GenerateKey(random io.Reader) (*PrivateKey, error) {
	var coins coins
	coins.init(random)
	k := &PrivateKey{generated: true}
	seed := (*[seedSize]byte)(k.public[ring.PackedSize:])
	coins.fill(seed[:])
	generateShare((*[ring.PackedSize]byte)(k.public[:]), &k.secret, seed, &coins)
	if coins.err != nil {
		return nil, fmt.Errorf("ln16: %w", coins.err)
	}
	return k, nil
}

// PublicKey returns a copy of the public key, or nil for a zero-valued key.
func (k *PrivateKey) PublicKey() []byte {
	if k == nil || !k.generated {
		return nil
	}
	return bytes.Clone(k.public[:])
}

// An encapsulation's polynomials would make its stack too large.
var workspaces scratch.Pool[struct{ secret, v, e ring.Poly }]

// Encapsulate makes a shared key and its ciphertext from 9248 bytes of random or,
// if that is nil, of AES-CTR keyed by the operating system. Any public key of the
// right length is valid: its entries are taken mod q.
func (Params) Encapsulate(random io.Reader, public []byte) (shared, ciphertext []byte, err error) {
	if len(public) != PublicKeySize {
		return nil, nil, sizes.Error("ln16", "public key", len(public), PublicKeySize)
	}
	w := workspaces.Get()
	defer workspaces.Put(w)
	secret, v, e := &w.secret, &w.v, &w.e
	var coins coins
	var dither [ring.KeySize]byte
	coins.init(random)
	ciphertext = make([]byte, CiphertextSize)
	seed := (*[seedSize]byte)(public[ring.PackedSize:])
	generateShare((*[ring.PackedSize]byte)(ciphertext), secret, seed, &coins)
	coins.noise(e)
	coins.fill(dither[:])
	if coins.err != nil {
		return nil, nil, fmt.Errorf("ln16: %w", coins.err)
	}

	ring.Unpack(v, (*[ring.PackedSize]byte)(public))
	ring.LN16.Product(v, v, secret, e)
	hint := (*[ring.HintSize]byte)(ciphertext[ring.PackedSize:])
	key := new([SharedKeySize]byte)
	ring.LN16.Hint(hint, v, &dither)
	ring.LN16.Reconcile(key, v, hint)
	return key[:], ciphertext, nil
}

// Decapsulate returns the shared key, which is not hashed. A wrong ciphertext of
// the right length gives some other key, and no error.
func (k *PrivateKey) Decapsulate(ciphertext []byte) (shared []byte, err error) {
	if k == nil || !k.generated {
		return nil, errors.New("ln16: the private key was not made by GenerateKey")
	}
	if len(ciphertext) != CiphertextSize {
		return nil, sizes.Error("ln16", "ciphertext", len(ciphertext), CiphertextSize)
	}
	var v ring.Poly
	ring.Unpack(&v, (*[ring.PackedSize]byte)(ciphertext))
	ring.LN16.Product(&v, &v, &k.secret, &ring.Zero)
	key := new([SharedKeySize]byte)
	ring.LN16.Reconcile(key, &v, (*[ring.HintSize]byte)(ciphertext[ring.PackedSize:]))
	return key[:], nil
}

// generateShare draws a party's secret ŝ, and packs what it sends: 27·â∘ŝ + 81·ê.
func generateShare(packed *[ring.PackedSize]byte, secret *ring.Poly, seed *[seedSize]byte, coins *coins) {
	var a, e ring.Poly
	ring.Sampler{Low14: true}.SHAKE(&a, seed)
	coins.noise(secret)
	ring.LN16.Forward(secret)
	coins.noise(&e)
	ring.LN16.Forward(&e)
	ring.LN16.MulAdd(&a, &a, secret, &e)
	ring.Pack(packed, &a)
}

// coins is a step's randomness. After an error it reads no more, and what it
// gives must be thrown away.
type coins struct {
	source aesctr.Source
	buffer [3 * ring.N]byte
	err    error
}

func (c *coins) init(random io.Reader) { c.err = c.source.Init(random) }

func (c *coins) fill(dst []byte) {
	if c.err == nil {
		c.err = c.source.Fill(dst)
	}
}

func (c *coins) noise(p *ring.Poly) {
	c.fill(c.buffer[:])
	ring.Binomial12(p, &c.buffer)
}
