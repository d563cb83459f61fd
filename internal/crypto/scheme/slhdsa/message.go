package slhdsa

import (
	"crypto"
	"crypto/hmac"
	"crypto/sha256"
	"crypto/sha512"
	"errors"
	"fmt"
	"hash"

	"github.com/keyrace/keyrace/internal/crypto/prehash"
	"github.com/keyrace/keyrace/internal/crypto/symmetric/keccak"
)

// A Message is M′, what is signed: a header, which names the form and the context, and a body.
type Message struct{ header, body []byte }

var errContext = errors.New("slhdsa: the context is longer than 255 bytes")

func inContext(form byte, context string, body []byte) (Message, error) {
	if len(context) > 255 {
		return Message{}, errContext
	}
	return Message{append([]byte{form, byte(len(context))}, context...), body}, nil
}

// Text returns the message that pure SLH-DSA signs (Algorithm 22).
func Text(text []byte, context string) (Message, error) { return inContext(0, context, text) }

// Digest returns the message that HashSLH-DSA signs (Algorithm 23).
func Digest(function crypto.Hash, digest []byte, context string) (Message, error) {
	body, err := prehash.Encode(function, digest)
	if err != nil {
		return Message{}, fmt.Errorf("slhdsa: %w", err)
	}
	return inContext(1, context, body)
}

// Internal returns a message that is signed as it is (Algorithm 19), for NIST's vectors.
func Internal(formatted []byte) Message { return Message{body: formatted} }

// PreHash returns the hash that the set's object identifier for HashSLH-DSA names (RFC 9909).
func (p *Params) PreHash() crypto.Hash {
	switch {
	case p.shake && p.n == 16:
		return prehash.SHAKE128
	case p.shake:
		return prehash.SHAKE256
	case p.usesSHA512():
		return crypto.SHA512
	}
	return crypto.SHA256
}

func (p *shape) messageHash() func() hash.Hash {
	if p.usesSHA512() {
		return sha512.New
	}
	return sha256.New
}

func sumParts(dst []byte, h hash.Hash, parts ...[]byte) []byte {
	h.Reset()
	for _, part := range parts {
		h.Write(part)
	}
	return h.Sum(dst)
}

// randomize sets r to PRF_msg of a message, given SK.prf.
func (p *shape) randomize(r, key, hedge []byte, m Message) {
	if p.shake {
		keccak.SHAKE256.Sum(r, key, hedge, m.header, m.body)
		return
	}
	copy(r, sumParts(nil, hmac.New(p.messageHash(), key), hedge, m.header, m.body))
}

// digestSize is at least m, the size of the output of H_msg, in every set.
const digestSize = 64

// digest returns H_msg of a message. Its first m bytes do not depend on how many follow.
func (pk *PublicKey) digest(r []byte, m Message) (digest [digestSize]byte) {
	p := pk.params
	if p.shake {
		keccak.SHAKE256.Sum(digest[:], r, pk.encoded(), m.header, m.body)
		return digest
	}
	h := p.messageHash()()
	// One buffer holds the input of MGF1, its counter, and its output.
	input := make([]byte, 0, 2*maxN+sha512.Size+4+digestSize)
	input = append(append(input, r...), pk.seed()...)
	input = sumParts(input, h, r, pk.encoded(), m.header, m.body)
	input = append(input, 0, 0, 0, 0)
	output := input[len(input):]
	for len(output) < digestSize {
		output = sumParts(output, h, input)
		input[len(input)-1]++
	}
	return [digestSize]byte(output)
}
