// Package slhdsa is SLH-DSA, the stateless hash-based signature of FIPS 205. The
// numbers of algorithms and sections in this package are that standard's.
//
// Nearly all of the work is short hashes that do not depend on each other, so every
// step here handles a batch, and a [hasher] spreads the batch over the lanes of a kernel.
//
// The secrets are SK.seed, SK.prf, and the values of chains and FORS leaves that no
// signature has opened. They are only ever copied and hashed. What steers the code is
// the message's digest and the roots of trees, which a verifier computes too.
package slhdsa

// Params is a parameter set (section 11, Table 2).
type Params struct {
	name string
	shape
}

// A shape is a set without its name, and so without pointers, as a workspace should be.
type shape struct {
	shake      bool // and otherwise SHA-2
	n          int  // the size of a hash, in bytes
	layers     int  // d, of XMSS trees
	treeHeight int  // h′, of one XMSS tree
	forsHeight int  // a
	forsTrees  int  // k
}

// The parameter sets. An s set has small signatures, and an f set signs fast.
var (
	SHA2_128s = &Params{"SLH-DSA-SHA2-128s", shape{false, 16, 7, 9, 12, 14}}
	SHA2_128f = &Params{"SLH-DSA-SHA2-128f", shape{false, 16, 22, 3, 6, 33}}
	SHA2_192s = &Params{"SLH-DSA-SHA2-192s", shape{false, 24, 7, 9, 14, 17}}
	SHA2_192f = &Params{"SLH-DSA-SHA2-192f", shape{false, 24, 22, 3, 8, 33}}
	SHA2_256s = &Params{"SLH-DSA-SHA2-256s", shape{false, 32, 8, 8, 14, 22}}
	SHA2_256f = &Params{"SLH-DSA-SHA2-256f", shape{false, 32, 17, 4, 9, 35}}

	SHAKE_128s = &Params{"SLH-DSA-SHAKE-128s", shape{true, 16, 7, 9, 12, 14}}
	SHAKE_128f = &Params{"SLH-DSA-SHAKE-128f", shape{true, 16, 22, 3, 6, 33}}
	SHAKE_192s = &Params{"SLH-DSA-SHAKE-192s", shape{true, 24, 7, 9, 14, 17}}
	SHAKE_192f = &Params{"SLH-DSA-SHAKE-192f", shape{true, 24, 22, 3, 8, 33}}
	SHAKE_256s = &Params{"SLH-DSA-SHAKE-256s", shape{true, 32, 8, 8, 14, 22}}
	SHAKE_256f = &Params{"SLH-DSA-SHAKE-256f", shape{true, 32, 17, 4, 9, 35}}
)

// Sets has them all, in the order of their object identifiers.
var Sets = [...]*Params{
	SHA2_128s, SHA2_128f, SHA2_192s, SHA2_192f, SHA2_256s, SHA2_256f,
	SHAKE_128s, SHAKE_128f, SHAKE_192s, SHAKE_192f, SHAKE_256s, SHAKE_256f,
}

// What all sets share, and their largest values.
const (
	digitBits      = 4                // lg w
	chainSteps     = 1<<digitBits - 1 // from a chain's secret to its end
	checksumDigits = 3                // len₂

	maxN         = 32
	maxChains    = 2*maxN + checksumDigits
	maxHeight    = 14
	maxForsTrees = 35
)

// String returns the set's name, such as "SLH-DSA-SHA2-128s".
func (p *Params) String() string { return p.name }

// N returns the size of each of a key's parts, and of a signature's hedge.
func (p *Params) N() int { return p.n }

// SeedSize returns the size of SK.seed ‖ SK.prf ‖ PK.seed, from which a key follows.
func (p *Params) SeedSize() int { return 3 * p.n }

// PrivateKeySize returns the size of SK.seed ‖ SK.prf ‖ PK.seed ‖ PK.root.
func (p *Params) PrivateKeySize() int { return 4 * p.n }

// PublicKeySize returns the size of PK.seed ‖ PK.root.
func (p *Params) PublicKeySize() int { return 2 * p.n }

// SignatureSize returns the size of a signature (Figure 17).
func (p *Params) SignatureSize() int { return p.n + p.forsSize() + p.layers*p.xmssSize() }

// chains returns len, the number of chains in a WOTS+ key.
func (p *shape) chains() int { return 2*p.n + checksumDigits }

// forsSize and xmssSize return the sizes of one signature of each kind.
func (p *shape) forsSize() int { return p.forsTrees * (1 + p.forsHeight) * p.n }
func (p *shape) xmssSize() int { return (p.chains() + p.treeHeight) * p.n }
