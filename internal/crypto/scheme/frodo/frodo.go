// Package frodo is the plain-LWE key exchange of Bos and others (CCS 2016), with
// its recommended parameters. It is the ancestor of FrodoKEM, not a set of it.
package frodo

import (
	"bytes"
	"errors"
	"io"

	"github.com/keyrace/keyrace/internal/crypto/arith/lwe"
	"github.com/keyrace/keyrace/internal/crypto/entropy"
	"github.com/keyrace/keyrace/internal/crypto/scratch"
	"github.com/keyrace/keyrace/internal/crypto/sizes"
)

const (
	n     = 752
	qBits = 15

	entries       = n * lwe.Short         // of a narrow matrix
	squareEntries = lwe.Short * lwe.Short // of the 8×8 matrix that gives the key

	// MatrixSize is the length of a packed narrow matrix.
	MatrixSize = entries * qBits / 8
	hintSize   = squareEntries / 8
)

// The sizes of the two messages and of the shared key, in bytes.
const (
	PublicKeySize  = lwe.SeedSize + MatrixSize
	CiphertextSize = MatrixSize + hintSize
	SharedKeySize  = squareEntries * keyBits / 8
)

// Params is the one parameter set.
type Params struct{}

// A PrivateKey must serve one exchange only.
type PrivateKey struct {
	s      []uint16 // Sᵀ
	public []byte
}

// A workspace holds the narrow matrices of one step.
type workspace struct{ s, b, peerB [entries]uint16 }

var workspaces scratch.Pool[workspace]

// GenerateKey makes B = A·S + E.
func (Params) GenerateKey(random io.Reader) (*PrivateKey, error) {
	var coins [lwe.SeedSize + 2*noiseKeySize]byte
	defer clear(coins[:])
	if err := entropy.Read(random, coins[:]); err != nil {
		return nil, err
	}
	seed, keys := coins[:lwe.SeedSize], coins[lwe.SeedSize:]
	k := &PrivateKey{s: make([]uint16, entries), public: make([]byte, PublicKeySize)}
	w := workspaces.Get()
	defer workspaces.Put(w)
	b := w.b[:]
	noise(b, keys)
	lwe.Transpose(k.s, b)
	noise(b, keys[noiseKeySize:])
	lwe.AES.AddMatrixTimes(b, (*[lwe.SeedSize]byte)(seed), k.s)
	copy(k.public, seed)
	lwe.Pack15(k.public[lwe.SeedSize:], b)
	return k, nil
}

// PublicKey returns the seed of A, then B. It is nil for a key that was not generated.
func (k *PrivateKey) PublicKey() []byte {
	if k == nil {
		return nil
	}
	return bytes.Clone(k.public)
}

// Encapsulate sends B′ = S′·A + E′ and a hint about V = S′·B + E″, whose top bits
// are the key.
func (Params) Encapsulate(random io.Reader, public []byte) (shared, ciphertext []byte, err error) {
	if len(public) != PublicKeySize {
		return nil, nil, sizes.Error("frodo", "public key", len(public), PublicKeySize)
	}
	var keys [3 * noiseKeySize]byte
	defer clear(keys[:])
	if err := entropy.Read(random, keys[:]); err != nil {
		return nil, nil, err
	}
	w := workspaces.Get()
	defer workspaces.Put(w)
	s, b := w.s[:], w.b[:]
	noise(s, keys[:])
	noise(b, keys[noiseKeySize:])
	lwe.AES.AddTimesMatrix(b, s, (*[lwe.SeedSize]byte)(public))
	ciphertext = make([]byte, CiphertextSize)
	lwe.Pack15(ciphertext, b)

	var v [squareEntries]uint16
	lwe.Unpack15(w.peerB[:], public[lwe.SeedSize:])
	lwe.Transpose(b, w.peerB[:])
	noise(v[:], keys[2*noiseKeySize:])
	lwe.AddDots(&v, s, b)
	hint(ciphertext[MatrixSize:], &v)
	return round(&v), ciphertext, nil
}

// Decapsulate finds the key from B′·S, which is close to V. Any ciphertext of the
// right length gives some key.
func (k *PrivateKey) Decapsulate(ciphertext []byte) (shared []byte, err error) {
	if k == nil || k.s == nil {
		return nil, errors.New("frodo: the private key was not generated")
	}
	if len(ciphertext) != CiphertextSize {
		return nil, sizes.Error("frodo", "ciphertext", len(ciphertext), CiphertextSize)
	}
	var w [squareEntries]uint16
	buffer := lwe.Buffers.Get()
	defer lwe.Buffers.Put(buffer)
	b := buffer.Matrix(n)
	lwe.Unpack15(b, ciphertext)
	lwe.AddDots(&w, b, k.s)
	reconcile(&w, ciphertext[MatrixSize:])
	return round(&w), nil
}
