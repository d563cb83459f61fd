// Package ntru is NTRUEncrypt with SVES padding, byte for byte as libntru 0.5
// has it.
//
// It is not constant-time. As in the original, the sparse product reads memory
// at secret positions, positions and mask digits are sampled by rejection, and
// key generation's inversion branches on the key.
package ntru

import (
	"crypto/sha1"
	"crypto/sha256"
	"math/bits"
	"slices"
)

const (
	qBits = 11
	q     = 1 << qBits

	// The largest values of any set, which size the arrays.
	maxWeight     = 157 // of a secret polynomial: the sum of its weights
	maxWeightG    = 499
	maxSaltSize   = 32
	maxMessage    = 247
	maxPoolHashes = 32
)

// Params is one parameter set. Polynomials live in Z_q[x]/(x^N − 1).
type Params struct {
	// Name is libntru's, in lower case.
	Name string
	// Bits is the classical security that libntru claims.
	Bits int

	n int
	// weights has the number of 1s, and of −1s, in each part of a secret
	// polynomial: one part, or in product form three, for a1·a2 + a3.
	weights    []int
	weightG    int
	minCount   int // how often 0, 1 and 2 must each occur in a masked message
	saltSize   int
	drawBits   int // the width of one draw from the blinding pool
	poolHashes int // the size of that pool
	oid        uint32
	hashSize   int // tells SHA-1 from SHA-256

	likelyHashes int // how much of the pool one blinding usually takes
	aes          bool
	width        Width
}

// Sets lists every parameter set.
var Sets = []*Params{
	// name, bits, N, dg, dm0, salt, c, calls_r, oid, hash, df
	newSet("ees401ep1", 112, 401, 133, 113, 14, 11, 32, 0x000204, sha1.Size, 113),
	newSet("ees449ep1", 128, 449, 149, 134, 16, 9, 31, 0x000303, sha1.Size, 134),
	newSet("ees677ep1", 192, 677, 225, 157, 24, 11, 27, 0x000503, sha256.Size, 157),
	newSet("ees1087ep2", 256, 1087, 362, 120, 32, 13, 25, 0x000603, sha256.Size, 120),
	newSet("ees541ep1", 112, 541, 180, 49, 14, 12, 15, 0x000205, sha1.Size, 49),
	newSet("ees613ep1", 128, 613, 204, 55, 16, 11, 16, 0x000304, sha1.Size, 55),
	newSet("ees887ep1", 192, 887, 295, 81, 24, 10, 13, 0x000504, sha256.Size, 81),
	newSet("ees1171ep1", 256, 1171, 390, 106, 32, 12, 20, 0x000604, sha256.Size, 106),
	newSet("ees659ep1", 112, 659, 219, 38, 14, 11, 11, 0x000206, sha1.Size, 38),
	newSet("ees761ep1", 128, 761, 253, 42, 16, 12, 13, 0x000305, sha1.Size, 42),
	newSet("ees1087ep1", 192, 1087, 362, 63, 24, 13, 13, 0x000505, sha256.Size, 63),
	newSet("ees1499ep1", 256, 1499, 499, 79, 32, 13, 17, 0x000605, sha256.Size, 79),
	newSet("ees401ep2", 112, 401, 133, 101, 14, 11, 10, 0x000210, sha1.Size, 8, 8, 6),
	newSet("ees439ep1", 128, 439, 146, 112, 16, 9, 15, 0x000310, sha1.Size, 9, 8, 5),
	newSet("ees443ep1", 128, 443, 148, 115, 16, 9, 8, 0x000311, sha256.Size, 9, 8, 5),
	newSet("ees593ep1", 192, 593, 197, 158, 24, 11, 12, 0x000510, sha256.Size, 10, 10, 8),
	newSet("ees587ep1", 192, 587, 196, 157, 24, 11, 13, 0x000511, sha256.Size, 10, 10, 8),
	newSet("ees743ep1", 256, 743, 247, 204, 32, 13, 12, 0x000610, sha256.Size, 11, 11, 15),
}

func newSet(name string, bits, n, dg, dm0, salt, c, calls int, oid uint32, hashSize int, df ...int) *Params {
	p := &Params{
		Name: name, Bits: bits, n: n, weights: df, weightG: dg, minCount: dm0,
		saltSize: salt, drawBits: c, poolHashes: calls, oid: oid, hashSize: hashSize,
	}
	p.likelyHashes = p.estimateHashes()
	return p
}

// Set returns the parameter set of that name, or nil.
func Set(name string) *Params {
	if i := slices.IndexFunc(Sets, func(p *Params) bool { return p.Name == name }); i >= 0 {
		return Sets[i]
	}
	return nil
}

// WithAES returns Gueron and Schlieker's variant of p, in which AES-256 stands
// for the hashes in counter mode. Its keys are p's, but its ciphertexts are not.
//
// They key the blinding with the seed's first 32 bytes, which leaves out the salt
// and most of a long message. Here the key is SHA-256 of the whole seed.
func (p *Params) WithAES() *Params {
	variant := *p
	variant.aes = true
	return &variant
}

// WithWidth returns p with its polynomial arithmetic held to vectors of at most
// that width. The results are the same.
func (p *Params) WithWidth(width Width) *Params {
	variant := *p
	variant.width = width
	return &variant
}

// ProductForm reports whether secret polynomials have the form a1·a2 + a3.
func (p *Params) ProductForm() bool { return len(p.weights) > 1 }

// MaxMessageSize returns the length of the longest message: two coefficients
// carry three bits, and the salt and a length byte come first.
func (p *Params) MaxMessageSize() int { return 3*(p.n/2)/8 - 1 - p.saltSize }

// CiphertextSize returns the length of a ciphertext.
func (p *Params) CiphertextSize() int { return packedSize(p.n, qBits) }

// PublicKeySize returns the length of an encoded public key.
func (p *Params) PublicKeySize() int { return headerSize + packedSize(p.n, qBits) }

// PrivateKeySize returns the length of an encoded private key.
func (p *Params) PrivateKeySize() int {
	size := headerSize + 1
	for _, weight := range p.weights {
		size += headerSize + packedSize(2*weight, p.positionBits())
	}
	return size
}

func (p *Params) positionBits() int { return bits.Len(uint(p.n)) }

func (p *Params) ring() ring { return ring{p.n, p.width.usable()} }
