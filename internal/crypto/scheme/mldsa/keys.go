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
// make Â a few rows at a time, on the stack. So a key expands on its second use.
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
// A key that is loaded will probably sign, so its [signer] is computed at once. A new key
// is often only stored, so its signer is computed for its first signature.
type PrivateKey struct {
	public  *PublicKey
	encoded []byte // ρ‖K‖tr‖s₁‖s₂‖t₀
	ready   atomic.Pointer[signer]
}

// A signer is what every signature by one key needs.
type signer struct {
	*expansion
	pairs []nttElement // s₂ + 2⁹s₁, where s₁ is 0 past its end
	t0    []nttElement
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

func (pk *PublicKey) expand() *expansion {
	p := pk.params
	e := &expansion{a: make([]nttElement, p.k*p.l)}
	s := sampler{params: p, matrix: e.a}
	s.queueMatrix(pk.encoded)
	s.sum(e.tr[:], pk.encoded)
	s.awaitJobs(len(e.a))
	pk.expansion.Store(e)
	return e
}

// Generate is Algorithm 6, for a new key. It makes Â a few rows at a time, on the stack.
func (p *Params) Generate(seed *[SeedSize]byte) *PrivateKey {
	var rows [3 * maxL]nttElement
	return p.derive(seed[:], rows[:3*p.l])
}

// Derive is Algorithm 6, for a stored seed.
func (p *Params) Derive(seed []byte) (*PrivateKey, error) {
	if len(seed) != SeedSize {
		return nil, sizes.Error("mldsa", "seed", len(seed), SeedSize)
	}
	a := make([]nttElement, p.k*p.l)
	sk := p.derive(seed, a)
	sk.precompute(a)
	return sk, nil
}

func (p *Params) derive(seed []byte, rows []nttElement) *PrivateKey {
	encoded := make([]byte, p.ExpandedKeySize())
	s := sampler{params: p, streams: new(streams), streamKind: samplingSecret, matrix: rows}

	var seeds [rhoSize + 64 + 32]byte // ρ‖ρ′‖K
	s.sum(seeds[:], seed, []byte{byte(p.k), byte(p.l)})
	//assure:public(seeds[:rhoSize]) The matrix's seed is part of the public key.
	copy(encoded[:kAt], seeds[:])
	copy(s.streamInput[:64], seeds[rhoSize:])
	copy(encoded[kAt:trAt], seeds[rhoSize+64:])
	s.queueStreams(p.l + p.k)
	s.queueMatrix(encoded)

	var f ringElement
	for i := range p.l + p.k {
		unpack(&f, s.stream(i), 0, plain(8))
		pack(encoded[secretsAt:], i, &f, plain(p.etaBits))
	}
	return p.complete(&s, encoded)
}

// ParseExpanded reads a private key (Algorithm 25). It computes the public key,
// which that form leaves out, and refuses a key whose tr or t₀ does not match it.
func (p *Params) ParseExpanded(encoded []byte) (*PrivateKey, error) {
	if len(encoded) != p.ExpandedKeySize() {
		return nil, sizes.Error("mldsa", "expanded "+p.name+" private key", len(encoded), p.ExpandedKeySize())
	}
	var f ringElement
	for i := range p.l + p.k {
		unpack(&f, encoded[secretsAt:], i, p.secretCoding())
		//assure:public The caller learns whether the key is valid.
		if !isShort(&f, p.eta+1) {
			return nil, errRange
		}
	}
	a := make([]nttElement, p.k*p.l)
	s := sampler{params: p, matrix: a}
	s.queueMatrix(encoded)
	sk := p.complete(&s, bytes.Clone(encoded))
	//assure:public The caller learns whether the key is valid.
	if subtle.ConstantTimeCompare(sk.encoded, encoded) != 1 {
		return nil, errInconsistent
	}
	sk.precompute(a)
	return sk, nil
}

// complete makes a key of an encoding that has ρ, K, s₁ and s₂, and writes its tr and
// t₀. The caller must have queued Â in s.
func (p *Params) complete(s *sampler, encoded []byte) *PrivateKey {
	public := make([]byte, p.PublicKeySize())
	secrets, t1 := encoded[secretsAt:], public[rhoSize:]

	var s1 [maxL]nttElement
	var t, low ringElement
	for i := range p.l {
		unpack(&t, secrets, i, p.secretCoding())
		ntt(&s1[i], &t)
	}
	copy(public, encoded[:rhoSize])
	s.write(public[:rhoSize])

	for i := range p.k {
		unpack(&low, secrets, p.l+i, p.secretCoding())
		multiply(&t, s.row(i), s1[:p.l])
		power2Round(&t, &low)
		pack(encoded[p.t0At():], i, &low, t0Coding)
		pack(t1, i, &t, plain(t1Bits))
		s.write(plain(t1Bits).element(t1, i))
	}
	s.sum(encoded[trAt:secretsAt])
	return &PrivateKey{public: &PublicKey{params: p, encoded: public}, encoded: encoded}
}

// precompute makes sk ready to sign, given Â.
func (sk *PrivateKey) precompute(a []nttElement) {
	sk.public.expansion.Store(&expansion{a, [trSize]byte(sk.encoded[trAt:])})
	sk.signer()
}

// signer returns the key made ready to sign. Goroutines that race to make it get equal ones.
func (sk *PrivateKey) signer() *signer {
	if ready := sk.ready.Load(); ready != nil {
		return ready
	}
	p, secrets := sk.public.params, sk.encoded[secretsAt:]
	vectors := make([]nttElement, 2*p.k)
	ready := &signer{expansion: sk.public.expansion.Load(), pairs: vectors[:p.k], t0: vectors[p.k:]}
	if ready.expansion == nil {
		ready.expansion = sk.public.expand()
	}
	var f ringElement
	for i := range p.k {
		pair := (*ringElement)(&ready.pairs[i])
		if i < p.l {
			unpack(pair, secrets, i, p.secretCoding())
		}
		unpack(&f, secrets, p.l+i, p.secretCoding())
		join(pair, &f)
		ntt(&ready.pairs[i], pair)
		unpack(&f, sk.encoded[p.t0At():], i, t0Coding)
		ntt(&ready.t0[i], &f)
	}
	sk.ready.Store(ready)
	return ready
}

// PublicKey returns the public key, which holds no pointer to a secret.
func (sk *PrivateKey) PublicKey() *PublicKey { return sk.public }

// Expanded returns the key's encoding (Algorithm 24).
func (sk *PrivateKey) Expanded() []byte { return bytes.Clone(sk.encoded) }

// Equal reports in constant time whether two keys are the same.
func (sk *PrivateKey) Equal(other *PrivateKey) bool {
	return subtle.ConstantTimeCompare(sk.encoded, other.encoded) == 1
}
