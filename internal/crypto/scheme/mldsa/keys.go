package mldsa

import (
	"bytes"
	"crypto/subtle"
	"errors"
	"sync/atomic"

	"github.com/keyrace/keyrace/internal/crypto/sizes"
)

// A PublicKey may be used by any number of goroutines.
//
// Many keys verify one signature and are dropped, and for those it is quickest to
// make Â in a workspace. So a key expands on its second use.
type PublicKey struct {
	params    *Params
	encoded   []byte
	used      atomic.Bool
	expansion atomic.Pointer[expansion]
}

// An expansion is what a public key's users need not compute twice.
type expansion struct {
	a  []nttElement // Â, by rows
	tr [trSize]byte
}

// A PrivateKey may be used by any number of goroutines.
//
// Many keys are only stored, or sign once, and for those a [signer] is not worth its
// memory. So a key keeps one from its second signature on.
type PrivateKey struct {
	public  *PublicKey
	encoded []byte // ρ‖K‖tr‖s₁‖s₂‖t₀
	used    atomic.Bool
	ready   atomic.Pointer[signer]
}

var (
	errRange        = errors.New("mldsa: invalid private key: a secret coefficient is out of range")
	errInconsistent = errors.New("mldsa: invalid private key: its parts do not belong together")
)

// ParsePublicKey copies a key. Any bytes of the right length are one.
func (p *Params) ParsePublicKey(encoded []byte) (*PublicKey, error) {
	if len(encoded) != p.PublicKeySize() {
		return nil, sizes.Error("mldsa", p.name+" public key", len(encoded), p.PublicKeySize())
	}
	return &PublicKey{params: p, encoded: bytes.Clone(encoded)}, nil
}

// Params returns the key's parameter set.
func (pk *PublicKey) Params() *Params { return pk.params }

// Bytes returns the key's encoding (Algorithm 22).
func (pk *PublicKey) Bytes() []byte { return bytes.Clone(pk.encoded) }

// Equal reports whether two keys are the same.
func (pk *PublicKey) Equal(other *PublicKey) bool { return bytes.Equal(pk.encoded, other.encoded) }

// expand computes and keeps the key's expansion.
func (pk *PublicKey) expand(memory *sponges) *expansion {
	p := pk.params
	e := &expansion{a: make([]nttElement, p.k*p.l)}
	s := sampler{sponges: memory, params: p}
	s.queueMatrix(e.a, pk.encoded)
	s.sum(e.tr[:], pk.encoded)
	s.awaitJobs(len(e.a))
	pk.expansion.Store(e)
	return e
}

// newPrivateKey returns a key whose encodings are all zeros.
func (p *Params) newPrivateKey() *PrivateKey {
	public := &PublicKey{params: p, encoded: make([]byte, p.PublicKeySize())}
	return &PrivateKey{public: public, encoded: make([]byte, p.ExpandedKeySize())}
}

// Generate is Algorithm 6, for a new key.
func (p *Params) Generate(seed *[SeedSize]byte) *PrivateKey {
	sk := p.newPrivateKey()
	sk.generate(seed)
	return sk
}

// generate writes both of the key's encodings.
func (sk *PrivateKey) generate(seed *[SeedSize]byte) {
	p, encoded := sk.public.params, sk.encoded
	w := keyWorkspaces.Get()
	defer keyWorkspaces.Put(w)

	var seeds [rhoSize + 64 + 32]byte // ρ‖ρ′‖K
	s := sampler{sponges: &w.sponges, params: p}
	s.sum(seeds[:], seed[:], []byte{byte(p.k), byte(p.l)})
	//assure:public(seeds[:rhoSize]) The matrix's seed is part of the public key.
	copy(encoded[:kAt], seeds[:])
	copy(encoded[kAt:trAt], seeds[rhoSize+64:])
	w.sampleSecrets(p, encoded[secretsAt:], seeds[rhoSize:rhoSize+64])
	sk.complete(w)
}

// Derive is Algorithm 6, for a stored seed.
func (p *Params) Derive(seed []byte) (*PrivateKey, error) {
	if len(seed) != SeedSize {
		return nil, sizes.Error("mldsa", "seed", len(seed), SeedSize)
	}
	return p.Generate((*[SeedSize]byte)(seed)), nil
}

// ParseExpanded reads a private key (Algorithm 25). It computes the public key,
// which that form leaves out, and refuses a key whose tr or t₀ does not match it.
func (p *Params) ParseExpanded(encoded []byte) (*PrivateKey, error) {
	if len(encoded) != p.ExpandedKeySize() {
		return nil, sizes.Error("mldsa", "expanded "+p.name+" private key", len(encoded), p.ExpandedKeySize())
	}
	w := keyWorkspaces.Get()
	defer keyWorkspaces.Put(w)
	for i := range p.l + p.k {
		unpack(w.secret(i), encoded[secretsAt:], i, p.secretCoding())
		//assure:public The caller learns whether the key is valid.
		if !isShort(w.secret(i), p.eta+1) {
			return nil, errRange
		}
	}
	sk := p.newPrivateKey()
	copy(sk.encoded, encoded)
	sk.complete(w)
	//assure:public The caller learns whether the key is valid.
	if subtle.ConstantTimeCompare(sk.encoded, encoded) != 1 {
		return nil, errInconsistent
	}
	return sk, nil
}

// complete writes tr, t₀ and the public key of a key whose encoding has ρ, K, s₁ and s₂.
// w must hold s₁ and s₂ too.
func (sk *PrivateKey) complete(w *keyWorkspace) {
	p, public, encoded := sk.public.params, sk.public, sk.encoded
	t1 := public.encoded[rhoSize:]
	for i := range p.l {
		ntt(&w.secrets[i], w.secret(i))
	}

	rho := encoded[:rhoSize]
	copy(public.encoded, rho)
	matrix := lastMatrices.Get()
	defer lastMatrices.PutWiped(matrix)
	s := sampler{sponges: &w.sponges, params: p}
	s.queueMatrix(matrix.reset(p), rho)
	s.write(rho)
	for i := range p.k {
		multiply(&w.t, s.awaitRow(i), w.secrets[:p.l])
		low := w.secret(p.l + i) // s₂, and then t₀
		power2Round(&w.t, low)
		pack(encoded[p.t0At():], i, low, t0Coding)
		pack(t1, i, &w.t, plain(t1Bits))
		s.write(plain(t1Bits).element(t1, i))
	}
	matrix.markAs(public)
	s.sum(encoded[trAt:secretsAt])
}

// PublicKey returns the public key, which holds no pointer to a secret.
func (sk *PrivateKey) PublicKey() *PublicKey { return sk.public }

// Expanded returns the key's encoding (Algorithm 24).
func (sk *PrivateKey) Expanded() []byte { return bytes.Clone(sk.encoded) }

// Equal reports in constant time whether two keys are the same.
func (sk *PrivateKey) Equal(other *PrivateKey) bool {
	return subtle.ConstantTimeCompare(sk.encoded, other.encoded) == 1
}
