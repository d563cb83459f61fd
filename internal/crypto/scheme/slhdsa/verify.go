package slhdsa

import (
	"bytes"
	"errors"

	"github.com/keyrace/keyrace/internal/crypto/scratch"
	"github.com/keyrace/keyrace/internal/crypto/sizes"
)

// A verifier is the memory of one verification. It holds nothing secret, unless it is
// part of a signer. No step reads what an earlier use left in it, except to fill idle lanes.
type verifier struct {
	oneKey  [(maxChains + maxLanes - 1) / maxLanes * maxLanes]link // a WOTS+ key's chains, or the chosen FORS leaves
	walking [maxLanes]link                                         // those that are in the lanes
	pairs   [max(nodesAtOnce, maxForsTrees) * pairStride]byte      // a batch for H
	long    [longStride]byte                                       // one record for T
	roots   [maxForsTrees]node
	hasher
}

var verifiers scratch.Pool[verifier]

var errSignature = errors.New("slhdsa: invalid signature")

// Verify is Algorithm 20. All that it handles is public.
func (pk *PublicKey) Verify(m Message, signature []byte) error {
	p := pk.params
	if len(signature) != p.SignatureSize() {
		return sizes.Error("slhdsa", p.name+" signature", len(signature), p.SignatureSize())
	}
	v := verifiers.Get()
	defer verifiers.PutWiped(v)
	v.start(p, pk.seed())

	r, signature := signature[:p.n], signature[p.n:]
	digest := pk.digest(r, m)
	c := p.choose(&digest)
	var root [1]node
	f := p.forsForest(&c, signature)
	v.forsFromSignature(root[:], &f)
	signature = signature[p.forsSize():]

	for layer := range p.layers { // Algorithm 13
		f := p.xmssForest(layer, c.tree, []uint32{c.leaf}, signature)
		v.wotsFromSignature(root[:], &f.address, c.leaf, root[0][:p.n], signature)
		v.climb(root[:], &f)
		signature = signature[p.xmssSize():]
		c.rise(p.treeHeight)
	}
	if !bytes.Equal(root[0][:p.n], pk.root()) {
		return errSignature
	}
	return nil
}
