// Package mlkem implements ML-KEM (FIPS 203) for all parameter sets.
//
// kem.go is the standard's sections 6 and 7, and pke.go its section 5. The
// hashes run in sampler.go, on the schedule that plan.go explains. The kernels
// beneath them are in ntt.go, field.go, encode.go and sample.go; every level keeps
// coefficients in the standard's order.
//
// No operation allocates, once the pool in workspace.go is warm. Keys are views of the
// caller's memory, so that each parameter set's keys can be one flat value of just the
// right size.
package mlkem

const (
	n = 256
	q = 3329

	// SharedKeySize is the size of a shared key, and of each seed and hash.
	SharedKeySize = 32
	// SeedSize is the size of d‖z, from which a private key is derived.
	SeedSize = 64

	eta2              = 2
	maxK              = 4
	maxCiphertextSize = 1568
	encodedSize12     = n * 12 / 8
)

// Params is a parameter set (FIPS 203, Table 2). Its plans must suit η₁.
type Params struct {
	k, eta1, du, dv int
	plans           *plans
}

// The parameter sets.
var (
	MLKEM512  = &Params{k: 2, eta1: 3, du: 10, dv: 4, plans: &plans512}
	MLKEM768  = &Params{k: 3, eta1: 2, du: 10, dv: 4, plans: &plans768}
	MLKEM1024 = &Params{k: 4, eta1: 2, du: 11, dv: 5, plans: &plans1024}
)

// encodedSize returns the size of a polynomial at d bits a coefficient.
func encodedSize(d int) int { return n / 8 * d }

func (p *Params) vectorSize() int { return p.k * encodedSize12 }

// PublicKeySize returns the size of an encapsulation key.
func (p *Params) PublicKeySize() int { return p.vectorSize() + 32 }

// ExpandedKeySize returns the size of FIPS 203's decapsulation key.
func (p *Params) ExpandedKeySize() int { return p.vectorSize() + p.PublicKeySize() + 32 + 32 }

// CiphertextSize returns the size of a ciphertext.
func (p *Params) CiphertextSize() int { return p.k*encodedSize(p.du) + encodedSize(p.dv) }
