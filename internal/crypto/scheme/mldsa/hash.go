package mldsa

import (
	"errors"

	"github.com/keyrace/keyrace/internal/crypto/sizes"
	"github.com/keyrace/keyrace/internal/crypto/symmetric/keccak"
)

// write appends p to the input of H, which is SHAKE256.
func (s *sampler) write(p []byte) {
	for len(p) > 0 {
		if s.used == 0 && len(p) >= len(s.block) {
			s.absorb(p[:len(s.block)])
			p = p[len(s.block):]
			continue
		}
		copied := copy(s.block[s.used:], p)
		s.used += copied
		p = p[copied:]
		if s.used == len(s.block) {
			s.absorb(s.block[:])
			s.used = 0
		}
	}
}

// finish returns H's sponge with its first block ready, and starts H afresh.
func (s *sampler) finish() keccak.State {
	s.absorb(keccak.SHAKE256.Pad(s.block[:s.used]))
	sponge := s.hash
	s.hash = keccak.State{}
	s.used = 0
	return sponge
}

// sum fills out, at most a block, with H of what was written and the given parts.
func (s *sampler) sum(out []byte, parts ...[]byte) {
	for _, part := range parts {
		s.write(part)
	}
	sponge := s.finish()
	sponge.Squeeze(out)
}

// absorb takes one block into H, in a lane if there are jobs to run beside it.
func (s *sampler) absorb(block []byte) {
	s.hash.AbsorbBlock((*[keccak.Rate256]byte)(block))
	switch {
	case s.busy == 0 && s.started == s.queued: // There are no jobs.
		s.hash.Permute()
	case s.busy != keccak.All:
		free := keccak.All &^ s.busy
		s.permuteHashIn(free.First())
	default: // Every lane has a job, so the first job waits for one step.
		var saved keccak.State
		s.lanes.Store(0, &saved)
		s.permuteHashIn(0)
		s.lanes.Load(0, &saved)
	}
}

func (s *sampler) permuteHashIn(lane int) {
	s.lanes.Load(lane, &s.hash)
	s.step(1 << lane)
	s.lanes.Store(lane, &s.hash)
}

// challenge sets c to the transform of size·SampleInBall(c̃).
func (s *sampler) challenge(c *nttElement, commitment []byte, size int32) {
	s.write(commitment)
	sponge := s.finish()
	sampleInBall((*ringElement)(c), &sponge, s.params.tau, size)
	ntt(c, (*ringElement)(c))
}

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
