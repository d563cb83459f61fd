package frodokem

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"

	"github.com/keyrace/keyrace/internal/crypto/arith/lwe"
	"github.com/keyrace/keyrace/internal/crypto/entropy"
	"github.com/keyrace/keyrace/internal/crypto/sizes"
)

// A PublicKey is an encoded key with its hash. It never changes.
type PublicKey struct {
	// Params is nil in a zero value.
	Params  *Params
	encoded []byte
	hash    [maxSecretSize]byte
}

// A PrivateKey never changes.
type PrivateKey struct {
	Public PublicKey
	s      []uint16 // Sᵀ
	// rejection is the draft's s, which stands in for the key of an invalid ciphertext.
	rejection [maxSecretSize]byte
}

var (
	errNoParams = errors.New("frodokem: the parameters are a zero value")
	errUnset    = errors.New("frodokem: the key is a zero value: generate or parse it first")
	errHash     = errors.New("frodokem: invalid key: the hash does not match the encapsulation key")
	errRange    = errors.New("frodokem: invalid key: a secret entry is out of range")
)

func (p *Params) sizeError(what string, got, want int) error {
	return sizes.Error("frodokem", p.Name+" "+what, got, want)
}

// publicKey keeps encoded.
func (p *Params) publicKey(encoded []byte) PublicKey {
	k := PublicKey{Params: p, encoded: encoded}
	p.hash.Sum(k.hash[:p.secretSize], encoded)
	return k
}

// GenerateKey reads s‖seedSE‖z at once.
func (p *Params) GenerateKey(random io.Reader) (*PrivateKey, error) {
	if p == nil {
		return nil, errNoParams
	}
	size := p.secretSize
	coins := make([]byte, 3*maxSecretSize+lwe.SeedSize)[:3*size+lwe.SeedSize]
	defer clear(coins)
	if err := entropy.Read(random, coins); err != nil {
		return nil, err
	}
	k := &PrivateKey{s: make([]uint16, p.entries())}
	public := make([]byte, p.PublicKeySize())
	copy(k.rejection[:], coins[:size])
	p.hash.Sum(public[:lwe.SeedSize], coins[3*size:])
	//assure:public(public[:lwe.SeedSize]) The matrix's seed is part of the public key.
	p.generate(public, k.s, coins[size:3*size])
	k.Public = p.publicKey(public)
	return k, nil
}

// ParsePublicKey accepts any bytes of the right size, since q is a power of two.
func (p *Params) ParsePublicKey(encoded []byte) (PublicKey, error) {
	if p == nil {
		return PublicKey{}, errNoParams
	}
	if len(encoded) != p.PublicKeySize() {
		return PublicKey{}, p.sizeError("encapsulation key", len(encoded), p.PublicKeySize())
	}
	return p.publicKey(bytes.Clone(encoded)), nil
}

// ParsePrivateKey undoes [PrivateKey.Bytes]. It checks the hash, and that every
// entry of S is one that key generation can draw.
func (p *Params) ParsePrivateKey(encoded []byte) (*PrivateKey, error) {
	if p == nil {
		return nil, errNoParams
	}
	if len(encoded) != p.PrivateKeySize() {
		return nil, p.sizeError("decapsulation key", len(encoded), p.PrivateKeySize())
	}
	parts := bytes.NewBuffer(encoded)
	k := &PrivateKey{s: make([]uint16, p.entries())}
	copy(k.rejection[:], parts.Next(p.secretSize))
	k.Public = p.publicKey(bytes.Clone(parts.Next(p.PublicKeySize())))
	lwe.LittleEndian(k.s, parts.Next(2*len(k.s)))
	if !bytes.Equal(parts.Bytes(), k.Public.hash[:p.secretSize]) {
		return nil, errHash
	}
	// outside becomes negative if any entry is outside [-limit, limit].
	limit, outside := int32(len(p.bounds)), int32(0)
	for _, entry := range k.s {
		outside |= (limit - int32(int16(entry))) | (limit + int32(int16(entry)))
	}
	//assure:public The caller learns whether the key is valid.
	if outside < 0 {
		return nil, errRange
	}
	return k, nil
}

// Bytes returns seedA‖b, or nil for a zero value.
func (k *PublicKey) Bytes() []byte { return bytes.Clone(k.encoded) }

// PublicKey returns seedA‖b, or nil for a zero value.
func (k *PrivateKey) PublicKey() []byte { return k.Public.Bytes() }

// Bytes returns s‖seedA‖b‖Sᵀ‖pkh, or nil for a zero value. An entry of Sᵀ is a
// signed 16-bit little-endian number.
func (k *PrivateKey) Bytes() []byte {
	p := k.Public.Params
	if p == nil {
		return nil
	}
	b := append(make([]byte, 0, p.PrivateKeySize()), k.rejection[:p.secretSize]...)
	b = append(b, k.Public.encoded...)
	for _, entry := range k.s {
		b = binary.LittleEndian.AppendUint16(b, entry)
	}
	return append(b, k.Public.hash[:p.secretSize]...)
}
