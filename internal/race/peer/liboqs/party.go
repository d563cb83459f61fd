package liboqs

import (
	"errors"
	"fmt"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/dynlib"
)

// errSize stops C from reading past the end of an input.
var errSize = errors.New("a key or ciphertext has the wrong size")

func check(function string, status int) error {
	if status != 0 {
		return fmt.Errorf("%s returned %d", function, status)
	}
	return nil
}

// lazyBuffer returns a buffer, making it on first use: some keys have megabytes.
func lazyBuffer(buffer *[]byte, size bench.Count) []byte {
	if *buffer == nil {
		*buffer = make([]byte, size)
	}
	return *buffer
}

// A holder is the part of a party that keeps its key.
type holder struct {
	*algorithm
	public, private []byte
}

func (h *holder) generate(name string, keypair dynlib.Func) ([]byte, error) {
	status := keypair.Int(h.object, lazyBuffer(&h.public, h.PublicBytes), lazyBuffer(&h.private, h.PrivateBytes))
	return h.public, check(name, status)
}

// A kem keeps its private key as bytes, so "decaps" and "decaps-stored" are the same work.
type kem struct {
	holder
	ciphertext, sent, received []byte
}

func (p *kem) GenerateKey() ([]byte, error) { return p.generate("OQS_KEM_keypair", p.OQS_KEM_keypair) }

func (p *kem) Encapsulate(public []byte) (shared, ciphertext []byte, err error) {
	if len(public) != int(p.PublicBytes) {
		return nil, nil, errSize
	}
	status := p.OQS_KEM_encaps.Int(p.object, lazyBuffer(&p.ciphertext, p.CiphertextBytes), lazyBuffer(&p.sent, p.SharedBytes), public)
	return p.sent, p.ciphertext, check("OQS_KEM_encaps", status)
}

func (p *kem) Decapsulate(ciphertext []byte) ([]byte, error) {
	return p.DecapsulateStored(p.private, ciphertext)
}

func (p *kem) StorePrivateKey() ([]byte, error) { return p.private, nil }

func (p *kem) DecapsulateStored(private, ciphertext []byte) ([]byte, error) {
	if len(private) != int(p.PrivateBytes) || len(ciphertext) != int(p.CiphertextBytes) {
		return nil, errSize
	}
	status := p.OQS_KEM_decaps.Int(p.object, lazyBuffer(&p.received, p.SharedBytes), ciphertext, private)
	return p.received, check("OQS_KEM_decaps", status)
}

type signer struct {
	holder
	signature []byte
	length    int
}

func (p *signer) GenerateKey() ([]byte, error) {
	return p.generate("OQS_SIG_keypair", p.OQS_SIG_keypair)
}

func (p *signer) Sign(message []byte) ([]byte, error) {
	if p.private == nil {
		return nil, errSize
	}
	p.length = int(p.SignatureBytes)
	status := p.OQS_SIG_sign.Int(p.object, lazyBuffer(&p.signature, p.SignatureBytes), dynlib.Ref(&p.length), message, len(message), p.private)
	if err := check("OQS_SIG_sign", status); err != nil {
		return nil, err
	}
	return p.signature[:p.length], nil
}

func (p *signer) Verify(public, message, signature []byte) error {
	if len(public) != int(p.PublicBytes) {
		return errSize
	}
	return check("OQS_SIG_verify", p.OQS_SIG_verify.Int(p.object, message, len(message), signature, len(signature), public))
}
