package party

import (
	"errors"

	"github.com/keyrace/keyrace/bench"
)

// A Hybrid joins two key exchanges as TLS does: each key, ciphertext and secret is
// the first's, followed by the second's.
type Hybrid struct {
	First, Second func() bench.KEM
	// PublicBytes and CiphertextBytes are the first's.
	PublicBytes, CiphertextBytes int
}

// New returns a party.
func (h Hybrid) New() bench.KEM { return &hybrid{Hybrid: h, first: h.First(), second: h.Second()} }

// A hybrid reuses its buffers, so that joining costs a peer no allocation.
type hybrid struct {
	Hybrid
	first, second                      bench.KEM
	public, ciphertext, sent, received []byte
}

var errShort = errors.New("the hybrid's message is too short")

func join(buffer, first, second []byte) []byte {
	buffer = append(buffer[:0], first...)
	return append(buffer, second...)
}

func (p *hybrid) GenerateKey() ([]byte, error) {
	first, errFirst := p.first.GenerateKey()
	second, errSecond := p.second.GenerateKey()
	p.public = join(p.public, first, second)
	return p.public, errors.Join(errFirst, errSecond)
}

func (p *hybrid) Encapsulate(public []byte) (shared, ciphertext []byte, err error) {
	if len(public) < p.PublicBytes {
		return nil, nil, errShort
	}
	firstShared, firstCiphertext, errFirst := p.first.Encapsulate(public[:p.PublicBytes])
	secondShared, secondCiphertext, errSecond := p.second.Encapsulate(public[p.PublicBytes:])
	p.sent = join(p.sent, firstShared, secondShared)
	p.ciphertext = join(p.ciphertext, firstCiphertext, secondCiphertext)
	return p.sent, p.ciphertext, errors.Join(errFirst, errSecond)
}

func (p *hybrid) Decapsulate(ciphertext []byte) ([]byte, error) {
	if len(ciphertext) < p.CiphertextBytes {
		return nil, errShort
	}
	first, errFirst := p.first.Decapsulate(ciphertext[:p.CiphertextBytes])
	second, errSecond := p.second.Decapsulate(ciphertext[p.CiphertextBytes:])
	p.received = join(p.received, first, second)
	return p.received, errors.Join(errFirst, errSecond)
}
