package mlkem

import (
	"errors"
	"slices"

	"github.com/keyrace/keyrace/internal/crypto/sizes"
	"github.com/keyrace/keyrace/internal/crypto/symmetric/keccak"
)

// A PublicKey is a view of an encapsulation key in the caller's memory. The key
// is kept with Â and H(ek), so that using it repeats no work. Only parsing
// and deriving write to a key.
type PublicKey struct {
	Params *Params
	A      []Encoded // k² entries, by rows
	T      []Encoded // k
	Fields *PublicFields
}

// PublicFields is the part of a key that has one size in all parameter sets.
type PublicFields struct {
	rho, hash [32]byte
	set       bool
}

// A PrivateKey is a view of a decapsulation key in the caller's memory.
type PrivateKey struct {
	PublicKey
	S []Encoded // k
	Z *[32]byte
}

var (
	errUnset   = errors.New("mlkem: the key is a zero value: generate or parse it first")
	errModulus = errors.New("mlkem: invalid key: a coefficient is not below 3329")
	errHash    = errors.New("mlkem: invalid key: the hash does not match the encapsulation key")
)

// NewPublicKey returns a key that is not set, in memory of its own.
func (p *Params) NewPublicKey() PublicKey {
	return PublicKey{p, make([]Encoded, p.k*p.k), make([]Encoded, p.k), new(PublicFields)}
}

// IsSet reports whether the key was derived, or parsed without an error.
func (f *PublicFields) IsSet() bool { return f.set }

// Parse sets ek from its encoding, with the checks of FIPS 203, section 7.2.
// After an error, ek is not set.
func (ek PublicKey) Parse(encoded []byte) error {
	ek.Fields.set = false
	if size := ek.Params.PublicKeySize(); len(encoded) != size {
		return sizes.Error("mlkem", "encapsulation key", len(encoded), size)
	}
	if !parseVector(ek.T, encoded) {
		return errModulus
	}
	ek.Fields.rho = [32]byte(encoded[ek.Params.vectorSize():])

	w := workspaces.Get()
	defer workspaces.PutWiped(w) // Everything here is public.
	ek.expand(w, encoded)
	ek.Fields.set = true
	return nil
}

// expand sets Â from ρ, and H(ek) from the key's encoding.
func (ek PublicKey) expand(w *workspace, encoded []byte) {
	s := &sampler{workspace: w, plan: ek.Params.plans.parse, matrix: ek.A}
	s.write(encoded)
	s.pad(keccak.SHA3_256)
	s.matrixSeed = ek.Fields.rho
	s.awaitMatrix(ek.Params.k-1, pieces-1)
	ek.Fields.hash = s.digest()
}

// Append appends the encoding of ek to b, if ek is set.
func (ek PublicKey) Append(b []byte) []byte {
	if !ek.Fields.set {
		return b
	}
	b = slices.Grow(b, ek.Params.PublicKeySize())
	b = appendVector(b, ek.T)
	return append(b, ek.Fields.rho[:]...)
}

// ParseSeed is Derive for a seed of unchecked size. After an error, dk is not set.
func (dk PrivateKey) ParseSeed(seed []byte) error {
	if len(seed) != SeedSize {
		dk.Fields.set = false
		return sizes.Error("mlkem", "seed", len(seed), SeedSize)
	}
	dk.Derive((*[SeedSize]byte)(seed))
	return nil
}

// ParseExpanded sets dk from ŝ‖ek‖H(ek)‖z, with the checks of FIPS 203, section
// 7.3. It also refuses unreduced coefficients, which key generation never
// writes. After an error, dk is not set.
func (dk PrivateKey) ParseExpanded(encoded []byte) error {
	dk.Fields.set = false
	if size := dk.Params.ExpandedKeySize(); len(encoded) != size {
		return sizes.Error("mlkem", "expanded decapsulation key", len(encoded), size)
	}
	if !parseVector(dk.S, encoded) {
		return errModulus
	}
	public := encoded[dk.Params.vectorSize():][:dk.Params.PublicKeySize()]
	hash := encoded[len(encoded)-64:][:32]
	z := encoded[len(encoded)-32:]
	//assure:public(public) This part of the stored key is the public key.
	//assure:public(hash) This is the hash of the public key.
	if err := dk.Parse(public); err != nil {
		return err
	}
	if dk.Fields.hash != [32]byte(hash) {
		dk.Fields.set = false
		return errHash
	}
	*dk.Z = [32]byte(z)
	return nil
}

// Expanded returns ŝ‖ek‖H(ek)‖z, or nil if dk is not set.
func (dk PrivateKey) Expanded() []byte {
	if !dk.Fields.set {
		return nil
	}
	b := make([]byte, 0, dk.Params.ExpandedKeySize())
	b = appendVector(b, dk.S)
	b = dk.Append(b)
	b = append(b, dk.Fields.hash[:]...)
	return append(b, dk.Z[:]...)
}

func appendVector(b []byte, v []Encoded) []byte {
	for i := range v {
		b = append(b, v[i][:]...)
	}
	return b
}

// parseVector fills v from the start of encoded, and reports whether every
// coefficient is below q.
func parseVector(v []Encoded, encoded []byte) bool {
	for i := range v {
		v[i] = Encoded(encoded[i*encodedSize12:])
		//assure:public The caller learns whether the key is valid.
		if !isReduced(&v[i]) {
			return false
		}
	}
	return true
}
