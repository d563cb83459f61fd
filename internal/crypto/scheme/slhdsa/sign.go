package slhdsa

import (
	"bytes"
	"errors"

	"github.com/keyrace/keyrace/internal/crypto/scratch"
	"github.com/keyrace/keyrace/internal/crypto/sizes"
)

// The sizes of batches. They fill the lanes of every kernel, and keep a signer near the
// size of the first-level cache.
const (
	nodesAtOnce = 2 * maxLanes
	keysAtOnce  = 8
)

// A signer is the memory of one signature, or of one key's generation.
type signer struct {
	links  [(keysAtOnce*maxChains + maxLanes - 1) / maxLanes * maxLanes]link
	rows   [maxHeight][2 * nodesAtOnce]node // at each height, the children of the batch above
	ends   [keysAtOnce * longStride]byte    // a batch for T
	secret node                             // SK.seed
	verifier
}

var signers scratch.Pool[signer]

// newSigner returns a signer, which the caller must put back in the pool.
func (sk *PrivateKey) newSigner() *signer {
	s := signers.Get()
	s.start(sk.public.params, sk.public.seed())
	s.secret = sk.seed
	return s
}

// computeRoot returns PK.root (Algorithm 18).
func (sk *PrivateKey) computeRoot() []byte {
	s := sk.newSigner()
	defer signers.Put(s)
	root := make([]node, 1)
	f := s.xmssForest(s.layers-1, 0, nil, nil)
	s.grow(root, &f, f.height, 0)
	//assure:public The root is in the public key.
	return root[0][:s.n]
}

var errFault = errors.New("slhdsa: signing did not arrive at the public key: the key or the machine's memory is damaged")

// Sign is Algorithm 19. hedge has n random bytes, or is nil for the deterministic variant.
func (sk *PrivateKey) Sign(m Message, hedge []byte) ([]byte, error) {
	pk := &sk.public
	p := pk.params
	if hedge == nil {
		hedge = pk.seed()
	}
	if len(hedge) != p.n {
		return nil, sizes.Error("slhdsa", "hedge", len(hedge), p.n)
	}
	s := sk.newSigner()
	defer signers.Put(s)

	signature := make([]byte, p.SignatureSize())
	r, rest := signature[:p.n], signature[p.n:]
	p.randomize(r, sk.prf[:p.n], hedge, m)
	digest := pk.digest(r, m)
	//assure:public(digest[:]) It is the hash of R, the public key and the message.
	c := p.choose(&digest)

	var root [1]node
	f := p.forsForest(&c, rest)
	s.grow(s.roots[:p.forsTrees], &f, f.height, 0)
	s.forsKey(root[:], &f)
	rest = rest[p.forsSize():]

	for layer := range p.layers { // Algorithm 12
		f := p.xmssForest(layer, c.tree, []uint32{c.leaf}, rest)
		//assure:public A verifier computes each root from the signature.
		signed := root[0][:p.n]
		s.wotsSign(rest, &f.address, c.leaf, signed)
		s.grow(root[:], &f, f.height, 0)
		rest = rest[p.xmssSize():]
		c.rise(p.treeHeight)
	}
	//assure:public It is the root in the public key.
	top := root[0][:p.n]
	if !bytes.Equal(top, pk.root()) {
		return nil, errFault
	}
	return signature, nil
}
