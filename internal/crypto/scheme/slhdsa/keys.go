package slhdsa

import (
	"bytes"
	"crypto/subtle"
	"errors"
	"slices"

	"github.com/keyrace/keyrace/internal/crypto/sizes"
)

// A PublicKey is PK.seed and PK.root.
type PublicKey struct {
	params *Params
	bytes  [2 * maxN]byte
}

// ParsePublicKey reads a public key. Any bytes of the right size are one.
func (p *Params) ParsePublicKey(encoded []byte) (*PublicKey, error) {
	if len(encoded) != p.PublicKeySize() {
		return nil, sizes.Error("slhdsa", p.name+" public key", len(encoded), p.PublicKeySize())
	}
	pk := &PublicKey{params: p}
	copy(pk.bytes[:], encoded)
	return pk, nil
}

func (pk *PublicKey) encoded() []byte { return pk.bytes[:2*pk.params.n] }
func (pk *PublicKey) seed() []byte    { return pk.bytes[:pk.params.n] }
func (pk *PublicKey) root() []byte    { return pk.encoded()[pk.params.n:] }

// Params returns the key's parameter set.
func (pk *PublicKey) Params() *Params { return pk.params }

// Bytes returns the key's encoding.
func (pk *PublicKey) Bytes() []byte { return bytes.Clone(pk.encoded()) }

// Equal reports whether two keys have the same set and the same encoding.
func (pk *PublicKey) Equal(other *PublicKey) bool { return *pk == *other }

// A PrivateKey is the four parts of the standard's key. Nothing else is kept between signatures.
type PrivateKey struct {
	seed, prf node
	public    PublicKey
}

// Derive returns the key that follows from SK.seed ‖ SK.prf ‖ PK.seed (Algorithm 18).
func (p *Params) Derive(seeds []byte) (*PrivateKey, error) {
	if len(seeds) != p.SeedSize() {
		return nil, sizes.Error("slhdsa", p.name+" seed", len(seeds), p.SeedSize())
	}
	sk := &PrivateKey{public: PublicKey{params: p}}
	copy(sk.seed[:p.n], seeds)
	copy(sk.prf[:p.n], seeds[p.n:])
	//assure:public PK.seed is in the public key.
	publicSeed := seeds[2*p.n:]
	copy(sk.public.seed(), publicSeed)
	copy(sk.public.root(), sk.computeRoot())
	return sk, nil
}

var errRoot = errors.New("slhdsa: the private key is damaged, or of another parameter set: its root does not follow from its seeds")

// ParsePrivateKey reads a private key. It computes the root again, which takes as long as
// generating a key, because a key with a wrong one makes signatures that nobody accepts.
func (p *Params) ParsePrivateKey(encoded []byte) (*PrivateKey, error) {
	if len(encoded) != p.PrivateKeySize() {
		return nil, sizes.Error("slhdsa", p.name+" private key", len(encoded), p.PrivateKeySize())
	}
	sk, err := p.Derive(encoded[:p.SeedSize()])
	if err != nil {
		return nil, err
	}
	//assure:public The root is in the public key.
	root := encoded[p.SeedSize():]
	if !bytes.Equal(root, sk.public.root()) {
		return nil, errRoot
	}
	return sk, nil
}

// PublicKey returns a copy of the public key, through which no secret can be reached.
func (sk *PrivateKey) PublicKey() *PublicKey { return new(sk.public) }

// Params returns the key's parameter set.
func (sk *PrivateKey) Params() *Params { return sk.public.params }

// Bytes returns the key's encoding.
func (sk *PrivateKey) Bytes() []byte {
	n := sk.public.params.n
	return slices.Concat(sk.seed[:n], sk.prf[:n], sk.public.encoded())
}

// Equal reports whether two keys are the same, in constant time.
func (sk *PrivateKey) Equal(other *PrivateKey) bool {
	sameSecrets := subtle.ConstantTimeCompare(sk.seed[:], other.seed[:]) & subtle.ConstantTimeCompare(sk.prf[:], other.prf[:])
	return sk.public.Equal(&other.public) && sameSecrets == 1
}
