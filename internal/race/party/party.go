// Package party turns a library's functions into the parties that bench races.
// K is always the library's type of private key.
package party

import (
	"crypto"

	"github.com/keyrace/keyrace/bench"
)

// A holder is the part of a party that keeps its key.
type holder[K any] struct {
	generate func() (K, []byte, error)
	key      K
}

func (h *holder[K]) GenerateKey() (public []byte, err error) {
	h.key, public, err = h.generate()
	return public, err
}

// A KEM is a key exchange as functions.
type KEM[K any] struct {
	GenerateKey func() (key K, public []byte, err error)
	Encapsulate func(public []byte) (shared, ciphertext []byte, err error)
	Decapsulate func(key K, ciphertext []byte) (shared []byte, err error)
}

// New returns a party.
func (f KEM[K]) New() bench.KEM { return f.party() }

func (f KEM[K]) party() *kem[K] { return &kem[K]{holder[K]{generate: f.GenerateKey}, f} }

type kem[K any] struct {
	holder[K]
	f KEM[K]
}

func (p *kem[K]) Encapsulate(public []byte) (shared, ciphertext []byte, err error) {
	return p.f.Encapsulate(public)
}

func (p *kem[K]) Decapsulate(ciphertext []byte) ([]byte, error) {
	return p.f.Decapsulate(p.key, ciphertext)
}

// A ParsedKEM also has the op "encaps-parsed".
type ParsedKEM[K any] struct {
	KEM[K]
	ParsePublicKey func(public []byte) (crypto.Encapsulator, error)
}

// New returns a party.
func (f ParsedKEM[K]) New() bench.KEM { return f.party() }

func (f ParsedKEM[K]) party() *parsedKEM[K] {
	return &parsedKEM[K]{kem: f.KEM.party(), parse: f.ParsePublicKey}
}

type parsedKEM[K any] struct {
	*kem[K]
	parse  func(public []byte) (crypto.Encapsulator, error)
	parsed crypto.Encapsulator
}

func (p *parsedKEM[K]) ParsePublicKey(public []byte) (err error) {
	p.parsed, err = p.parse(public)
	return err
}

func (p *parsedKEM[K]) EncapsulateParsed() (shared, ciphertext []byte, err error) {
	shared, ciphertext = p.parsed.Encapsulate()
	return shared, ciphertext, nil
}

// A FullKEM also has the ops "encaps-parsed" and "decaps-stored".
type FullKEM[K any] struct {
	KEM[K]
	ParsePublicKey    func(public []byte) (crypto.Encapsulator, error)
	StorePrivateKey   func(key K) ([]byte, error)
	DecapsulateStored func(private, ciphertext []byte) (shared []byte, err error)
}

// New returns a party.
func (f FullKEM[K]) New() bench.KEM {
	return &fullKEM[K]{ParsedKEM[K]{f.KEM, f.ParsePublicKey}.party(), f}
}

type fullKEM[K any] struct {
	*parsedKEM[K]
	full FullKEM[K]
}

func (p *fullKEM[K]) StorePrivateKey() ([]byte, error) { return p.full.StorePrivateKey(p.key) }

func (p *fullKEM[K]) DecapsulateStored(private, ciphertext []byte) ([]byte, error) {
	return p.full.DecapsulateStored(private, ciphertext)
}

// An Encrypter is public-key encryption as functions.
type Encrypter[K any] struct {
	GenerateKey func() (key K, public []byte, err error)
	Encrypt     func(public, message []byte) (ciphertext []byte, err error)
	Decrypt     func(key K, ciphertext []byte) (message []byte, err error)
}

// New returns a party.
func (f Encrypter[K]) New() bench.Encrypter {
	return &encrypter[K]{holder[K]{generate: f.GenerateKey}, f}
}

type encrypter[K any] struct {
	holder[K]
	f Encrypter[K]
}

func (p *encrypter[K]) Encrypt(public, message []byte) ([]byte, error) {
	return p.f.Encrypt(public, message)
}

func (p *encrypter[K]) Decrypt(ciphertext []byte) ([]byte, error) {
	return p.f.Decrypt(p.key, ciphertext)
}

// A Signer is a signature scheme as functions.
type Signer[K any] struct {
	GenerateKey func() (key K, public []byte, err error)
	Sign        func(key K, message []byte) (signature []byte, err error)
	Verify      func(public, message, signature []byte) error
}

// New returns a party.
func (f Signer[K]) New() bench.Signer { return &signer[K]{holder[K]{generate: f.GenerateKey}, f} }

type signer[K any] struct {
	holder[K]
	f Signer[K]
}

func (p *signer[K]) Sign(message []byte) ([]byte, error) { return p.f.Sign(p.key, message) }

func (p *signer[K]) Verify(public, message, signature []byte) error {
	return p.f.Verify(public, message, signature)
}
