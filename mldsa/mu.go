package mldsa

import (
	"hash"

	"github.com/keyrace/keyrace/internal/crypto/symmetric/keccak"
)

// NewMuHash returns a hash that makes μ of the message written to it, for pk and the
// context that opts gives. Pass its Sum to [PrivateKey.SignMu] or [PublicKey.VerifyMu].
// A message of any size is thus signed or verified without being held in memory.
func (pk *PublicKey) NewMuHash(opts *Options) (hash.Hash, error) {
	if err := pk.check(notPreHashed); err != nil {
		return nil, err
	}
	start, err := pk.key.StartMu(opts.context())
	if err != nil {
		return nil, err
	}
	return &muHash{start: start, sponge: start}, nil
}

type muHash struct{ start, sponge keccak.Sponge }

func (h *muHash) Write(p []byte) (int, error) {
	h.sponge.Absorb(p)
	return len(p), nil
}

func (h *muHash) Sum(b []byte) []byte {
	var mu [MuSize]byte
	finished := h.sponge // More may be written after Sum.
	finished.Squeeze(mu[:])
	return append(b, mu[:]...)
}

func (h *muHash) Reset() { h.sponge = h.start }

func (*muHash) Size() int { return MuSize }

func (*muHash) BlockSize() int { return keccak.Rate256 }
