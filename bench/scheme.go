package bench

import "strconv"

// A Scheme is an algorithm with one parameter set. Only Name is required.
type Scheme struct {
	Name   string `json:"name"`
	Kind   Kind   `json:"kind"`
	Family string `json:"family"`
	Status Status `json:"status"`
	// StatusReviewed is the day on which the status was last checked against its
	// sources, as in 2026-12-29.
	StatusReviewed string `json:"status_reviewed,omitempty"`

	// Sizes in bytes. A signature's is the largest that it can be.
	PublicBytes     Count `json:"public_bytes"`
	PrivateBytes    Count `json:"private_bytes"`
	CiphertextBytes Count `json:"ciphertext_bytes"`
	SharedBytes     Count `json:"shared_bytes"`
	SignatureBytes  Count `json:"signature_bytes"`

	// Security against the best known attacks, as Source estimates it.
	ClassicalBits Count  `json:"classical_bits"`
	QuantumBits   Count  `json:"quantum_bits"`
	NISTLevel     Count  `json:"nist_level"`
	Source        string `json:"source"`
	// Note is what else a user must know before relying on the scheme.
	Note string `json:"note,omitempty"`

	// RandomOps names the ops whose cost varies widely from call to call, such
	// as a search for primes. Their figure is the mean, not the median.
	RandomOps []string `json:"random_ops,omitempty"`
	// Impls names who provides the scheme, in a listing of schemes.
	Impls []string `json:"impls,omitempty"`
}

// A Count is a size or a security level. Zero stands for one that is unknown or
// does not apply, and is null in JSON.
type Count int

// MarshalJSON writes zero as null.
func (c Count) MarshalJSON() ([]byte, error) {
	if c == 0 {
		return []byte("null"), nil
	}
	return strconv.AppendInt(nil, int64(c), 10), nil
}

// A Kind says what a scheme is for, and so which ops are raced by default.
type Kind string

// The kinds. Diffie-Hellman and RSA key transport count as KEMs.
const (
	KindKEM        Kind = "kem"
	KindEncryption Kind = "encryption"
	KindSignature  Kind = "signature"
	KindArithmetic Kind = "arithmetic"
)

// A Status says whether a scheme is fit for use. It is empty where keyrace does
// not know.
type Status string

// The statuses.
const (
	StatusStandard   Status = "standard"   // post-quantum, and a standard of NIST or the IETF
	StatusCandidate  Status = "candidate"  // post-quantum, and a standard of neither
	StatusClassical  Status = "classical"  // sound today, but falls to a quantum computer
	StatusSuperseded Status = "superseded" // replaced by a later design
	StatusWeak       Status = "weak"       // under 112 bits of classical security, or below the level that it claims
	StatusBroken     Status = "broken"     // a practical attack is known
)
