// Package mldsa implements ML-DSA (FIPS 204) for all parameter sets.
// Names and the numbers of algorithms are the standard's.
//
// No branch or address depends on a secret. Timing does show which candidates
// rejection sampling drops, which says nothing of those that it keeps, and how
// many attempts a signature takes and in which row each one fails.
package mldsa

const (
	n = 256
	q = 1<<23 - 1<<13 + 1

	droppedBits = 13 // d: the low bits of t, which the public key leaves out
	t1Bits      = 23 - droppedBits

	maxK, maxL = 8, 7
	maxTau     = 64 // a bound, which no set reaches

	rhoSize = 32
	trSize  = 64
)

// Sizes that all parameter sets share, in bytes.
const (
	SeedSize   = 32 // ξ
	MuSize     = 64 // μ
	RandomSize = 32 // rnd
)

// Params is a parameter set (Table 1).
type Params struct {
	name           string
	k, l           int // the matrix has k rows and l columns
	tau, omega     int // the most nonzero coefficients in a challenge, and in the hint
	commitmentSize int // λ/4: the bytes of c̃

	eta, gamma1 int32
	rounding    rounding

	etaBits, zBits, w1Bits int // of one encoded coefficient
}

// The parameter sets.
var (
	MLDSA44 = &Params{
		name: "ML-DSA-44", k: 4, l: 4, tau: 39, omega: 80, commitmentSize: 32,
		eta: 2, gamma1: 1 << 17, rounding: newRounding((q - 1) / 88), etaBits: 3, zBits: 18, w1Bits: 6,
	}
	MLDSA65 = &Params{
		name: "ML-DSA-65", k: 6, l: 5, tau: 49, omega: 55, commitmentSize: 48,
		eta: 4, gamma1: 1 << 19, rounding: newRounding((q - 1) / 32), etaBits: 4, zBits: 20, w1Bits: 4,
	}
	MLDSA87 = &Params{
		name: "ML-DSA-87", k: 8, l: 7, tau: 60, omega: 75, commitmentSize: 64,
		eta: 2, gamma1: 1 << 19, rounding: newRounding((q - 1) / 32), etaBits: 3, zBits: 20, w1Bits: 4,
	}
)

// beta bounds the product of a challenge and a secret polynomial.
func (p *Params) beta() int32 { return int32(p.tau) * p.eta }

// String returns the standard's name for the set.
func (p *Params) String() string { return p.name }

// PublicKeySize returns the size of ρ‖t₁.
func (p *Params) PublicKeySize() int { return rhoSize + p.k*encodedSize(t1Bits) }

// ExpandedKeySize returns the size of ρ‖K‖tr‖s₁‖s₂‖t₀.
func (p *Params) ExpandedKeySize() int { return p.t0At() + p.k*encodedSize(droppedBits) }

// SignatureSize returns the size of c̃‖z‖h.
func (p *Params) SignatureSize() int { return p.hintAt() + p.omega + p.k }

// Where the parts of an expanded key start.
const (
	kAt       = rhoSize
	trAt      = kAt + 32
	secretsAt = trAt + trSize
)

func (p *Params) t0At() int { return secretsAt + (p.l+p.k)*encodedSize(p.etaBits) }

// hintAt returns where h starts in a signature.
func (p *Params) hintAt() int { return p.commitmentSize + p.l*encodedSize(p.zBits) }
