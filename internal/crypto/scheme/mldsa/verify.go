package mldsa

import (
	"bytes"
	"errors"

	"github.com/keyrace/keyrace/internal/crypto/sizes"
)

var errSignature = errors.New("mldsa: invalid signature")

// Verify is Algorithm 8. All that it handles is public.
func (pk *PublicKey) Verify(m Message, signature []byte) error {
	p := pk.params
	if err := m.check(); err != nil {
		return err
	}
	if len(signature) != p.SignatureSize() {
		return sizes.Error("mldsa", p.name+" signature", len(signature), p.SignatureSize())
	}
	w := verifyWorkspaces.Get()
	defer w.release()

	e := pk.expansion.Load()
	if e == nil {
		usedBefore := pk.used.Swap(true)
		if !usedBefore {
			return pk.verifyOnce(w, m, signature)
		}
		e = pk.expand(&w.sponges)
	}
	// Â is complete, so the sampler starts with all of its jobs done.
	jobs := len(e.a)
	s := sampler{sponges: &w.sponges, params: p, matrix: e.a, queued: jobs, started: jobs, done: jobs}
	return pk.verify(w, &s, m, &e.tr, signature)
}

// verifyOnce verifies without keeping an expansion.
func (pk *PublicKey) verifyOnce(w *verifyWorkspace, m Message, signature []byte) error {
	p := pk.params
	s := sampler{sponges: &w.sponges, params: p}
	s.queueMatrix(w.a[:p.k*p.l], pk.encoded)
	var tr [trSize]byte
	if !m.isMu {
		s.sum(tr[:], pk.encoded)
	}
	return pk.verify(w, &s, m, &tr, signature)
}

func (pk *PublicKey) verify(memory *verifyWorkspace, s *sampler, m Message, tr *[trSize]byte, signature []byte) error {
	p := pk.params
	commitment := signature[:p.commitmentSize]
	hint, ok := p.unpackHint(signature[p.hintAt():])
	if !ok {
		return errSignature
	}

	// Each row of w is (t₁, A)·(-2ᵈc, z).
	response, t1, w, high := memory.response[:1+p.l], &memory.t1, &memory.w, &memory.high
	for i := range p.l {
		unpack(w, signature[p.commitmentSize:], i, p.zCoding())
		if !isShort(w, p.gamma1-p.beta()) {
			return errSignature
		}
		ntt(&response[1+i], w)
	}
	s.challenge(&response[0], commitment, -1<<droppedBits)
	mu := s.representative(m, tr)
	s.write(mu[:])

	var encoded [n * 6 / 8]byte // a row of w₁, at up to 6 bits
	for i := range p.k {
		unpack(w, pk.encoded[rhoSize:], i, plain(t1Bits))
		ntt(t1, w)
		multiplyParts(w, t1, s.awaitRow(i), response)
		decompose(high, w, p.rounding)
		for _, j := range hint[i] {
			high[j] = p.rounding.useHint(high[j], w[j])
		}
		pack(encoded[:], 0, high, plain(p.w1Bits))
		s.write(encoded[:encodedSize(p.w1Bits)])
	}

	recomputed := encoded[:p.commitmentSize]
	s.sum(recomputed)
	if !bytes.Equal(recomputed, commitment) {
		return errSignature
	}
	return nil
}
