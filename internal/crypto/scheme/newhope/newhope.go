// Package newhope is the ring-LWE key exchange of Alkim, Ducas, Pöppelmann and
// Schwabe (USENIX Security 2016), with Gueron and Schlieker's faster ways of
// making its public polynomial â.
package newhope

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	ring "github.com/keyrace/keyrace/internal/crypto/arith/ring12289"
	"github.com/keyrace/keyrace/internal/crypto/entropy"
	"github.com/keyrace/keyrace/internal/crypto/scratch"
	"github.com/keyrace/keyrace/internal/crypto/sizes"
	"github.com/keyrace/keyrace/internal/crypto/symmetric/aesctr"
	"github.com/keyrace/keyrace/internal/crypto/symmetric/keccak"
)

// The sizes, in bytes. A public key is b̂ and the seed of â; a ciphertext is û
// and the hint.
const (
	PublicKeySize  = ring.PackedSize + seedSize
	CiphertextSize = ring.PackedSize + ring.HintSize
	SharedKeySize  = 32

	seedSize = 32
)

// Params is one variant. The variants differ only in how they make â, so no two
// of them interoperate.
type Params struct {
	// hashSeed keeps the system's randomness off the wire, by sending its hash.
	hashSeed bool
	stream   stream
	sampler  ring.Sampler
}

var (
	// NewHope is the authors' final version.
	NewHope = &Params{hashSeed: true, stream: fromSHAKE}
	// AES is Gueron and Schlieker's fastest.
	AES = &Params{stream: fromAES, sampler: ring.Sampler{Lanes: true}}
)

// A PrivateKey is the secret ŝ and the public key. It must serve one exchange only.
type PrivateKey struct {
	secret    ring.Poly
	public    [PublicKeySize]byte
	generated bool
}

// GenerateKey makes a key from 64 bytes of random, or of the operating system's
// randomness if that is nil.
func (p *Params) GenerateKey(random io.Reader) (*PrivateKey, error) {
	var coins [2 * seedSize]byte
	if err := entropy.Read(random, coins[:]); err != nil {
		return nil, fmt.Errorf("newhope: %w", err)
	}
	seed := [seedSize]byte(coins[:])
	if p.hashSeed {
		seed = keccak.Sum256(seed[:])
	}
	var noise noise
	noise.key.Init256((*[seedSize]byte)(coins[seedSize:]))
	k := &PrivateKey{generated: true}
	p.generateShare((*[ring.PackedSize]byte)(k.public[:]), &k.secret, &seed, &noise)
	copy(k.public[ring.PackedSize:], seed[:])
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

// Encapsulate makes a shared key and its ciphertext from 32 bytes of random, or of
// the operating system's randomness if that is nil. Any public key of the right
// length is valid: its entries are taken mod q.
func (p *Params) Encapsulate(random io.Reader, public []byte) (shared, ciphertext []byte, err error) {
	if len(public) != PublicKeySize {
		return nil, nil, sizes.Error("newhope", "public key", len(public), PublicKeySize)
	}
	var coins [seedSize]byte
	if err := entropy.Read(random, coins[:]); err != nil {
		return nil, nil, fmt.Errorf("newhope: %w", err)
	}
	var noise noise
	noise.key.Init256(&coins)
	ciphertext = make([]byte, CiphertextSize)
	w := workspaces.Get()
	defer workspaces.Put(w)
	secret, v, e := &w.secret, &w.v, &w.e
	seed := (*[seedSize]byte)(public[ring.PackedSize:])
	p.generateShare((*[ring.PackedSize]byte)(ciphertext), secret, seed, &noise)

	ring.Unpack(v, (*[ring.PackedSize]byte)(public))
	noise.draw(e, secondErrorNonce)
	ring.NewHope.Product(v, v, secret, e)
	hint := (*[ring.HintSize]byte)(ciphertext[ring.PackedSize:])
	dither := noise.dither()
	ring.NewHope.Hint(hint, v, &dither)
	return sharedKey(v, hint), ciphertext, nil
}

// Decapsulate returns the shared key. A wrong ciphertext of the right length
// gives some other key, and no error.
func (k *PrivateKey) Decapsulate(ciphertext []byte) (shared []byte, err error) {
	if k == nil || !k.generated {
		return nil, errors.New("newhope: the private key was not made by GenerateKey")
	}
	if len(ciphertext) != CiphertextSize {
		return nil, sizes.Error("newhope", "ciphertext", len(ciphertext), CiphertextSize)
	}
	var v ring.Poly
	ring.Unpack(&v, (*[ring.PackedSize]byte)(ciphertext))
	ring.NewHope.Product(&v, &v, &k.secret, &ring.Zero)
	return sharedKey(&v, (*[ring.HintSize]byte)(ciphertext[ring.PackedSize:])), nil
}

// generateShare draws a party's secret ŝ, and packs what it sends: â∘ŝ + ê.
func (p *Params) generateShare(packed *[ring.PackedSize]byte, secret *ring.Poly, seed *[seedSize]byte, noise *noise) {
	var a, e ring.Poly
	p.uniform(&a, seed)
	noise.draw(secret, secretNonce)
	ring.NewHope.Forward(secret)
	noise.draw(&e, errorNonce)
	ring.NewHope.Forward(&e)
	ring.NewHope.MulAdd(&a, &a, secret, &e)
	ring.Pack(packed, &a)
}

func sharedKey(v *ring.Poly, hint *[ring.HintSize]byte) []byte {
	var bits [ring.KeySize]byte
	ring.NewHope.Reconcile(&bits, v, hint)
	shared := keccak.Sum256(bits[:])
	return shared[:]
}

// noise is a party's private randomness: AES-256-CTR, with an iv for each use.
type noise struct {
	key    aesctr.Key
	buffer [4 * ring.N]byte
}

// The nonces that separate the uses of one noise key.
const (
	secretNonce = iota
	errorNonce
	secondErrorNonce
	ditherNonce
)

func (n *noise) draw(p *ring.Poly, nonce byte) {
	n.key.Stream(n.buffer[:], &[aesctr.BlockSize]byte{0: nonce})
	ring.Binomial16(p, &n.buffer)
}

func (n *noise) dither() (bits [ring.KeySize]byte) {
	n.key.Stream(bits[:], &[aesctr.BlockSize]byte{7: ditherNonce})
	return bits
}
