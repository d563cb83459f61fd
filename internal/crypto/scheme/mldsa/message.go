package mldsa

import (
	"errors"

	"github.com/keyrace/keyrace/internal/crypto/sizes"
	"github.com/keyrace/keyrace/internal/crypto/symmetric/keccak"
)

// A Message is what is signed: a text in a context, or its representative μ.
type Message struct {
	context string
	bytes   []byte
	domain  byte // 0 for pure ML-DSA, and 1 for HashML-DSA
	isMu    bool
}

// Text returns the message that pure ML-DSA signs (Algorithm 2).
func Text(text []byte, context string) Message { return Message{context: context, bytes: text} }

// PreHashed returns the message that HashML-DSA signs (Algorithm 4). encoded is the
// hash's object identifier, and then the digest.
func PreHashed(encoded []byte, context string) Message {
	return Message{context: context, bytes: encoded, domain: 1}
}

// Mu returns the message whose representative was computed elsewhere.
func Mu(mu []byte) Message { return Message{bytes: mu, isMu: true} }

var errContext = errors.New("mldsa: the context is longer than 255 bytes")

func (m Message) check() error {
	if m.isMu && len(m.bytes) != MuSize {
		return sizes.Error("mldsa", "message representative μ", len(m.bytes), MuSize)
	}
	if len(m.context) > 255 {
		return errContext
	}
	return nil
}

// header returns what comes between tr and the context in the input of μ.
func (m Message) header() [2]byte { return [2]byte{m.domain, byte(len(m.context))} }

// representative returns μ for a message that has passed its check.
func (s *sampler) representative(m Message, tr *[trSize]byte) (mu [MuSize]byte) {
	if m.isMu {
		return [MuSize]byte(m.bytes)
	}
	header := m.header()
	s.sum(mu[:], tr[:], header[:], []byte(m.context), m.bytes)
	return mu
}

// StartMu returns a sponge that gives μ once it has absorbed a text, as for [Text].
func (pk *PublicKey) StartMu(context string) (keccak.Sponge, error) {
	m := Text(nil, context)
	if err := m.check(); err != nil {
		return keccak.Sponge{}, err
	}
	var tr [trSize]byte
	keccak.SHAKE256.Sum(tr[:], pk.encoded)
	header := m.header()
	sponge := keccak.New(keccak.SHAKE256)
	sponge.Absorb(tr[:])
	sponge.Absorb(header[:])
	sponge.Absorb([]byte(context))
	return sponge, nil
}
