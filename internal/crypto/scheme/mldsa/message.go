package mldsa

import (
	"errors"

	"github.com/keyrace/keyrace/internal/crypto/sizes"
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

// representative returns μ for a message that has passed its check.
func (s *sampler) representative(m Message, tr *[trSize]byte) (mu [MuSize]byte) {
	if m.isMu {
		return [MuSize]byte(m.bytes)
	}
	s.sum(mu[:], tr[:], []byte{m.domain, byte(len(m.context))}, []byte(m.context), m.bytes)
	return mu
}
