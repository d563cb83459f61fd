package mldsa

import (
	"github.com/keyrace/keyrace/internal/crypto/scratch"
	"github.com/keyrace/keyrace/internal/crypto/symmetric/keccak"
)

// Each operation borrows its memory, so that a goroutine's stack stays small. A workspace
// holds no pointers, and its polynomials start on cache lines.
var (
	keyWorkspaces    scratch.Pool[keyWorkspace]
	signWorkspaces   scratch.Pool[signWorkspace]
	verifyWorkspaces scratch.Pool[verifyWorkspace]
	secretVectors    scratch.Pool[[2 * maxK]nttElement] // of a signer that is not kept; wiped whole
	lastMatrices     scratch.Pool[lastMatrix]
)

// A keyWorkspace is for making or loading a key. It is wiped whole.
type keyWorkspace struct {
	sponges
	secrets [maxL + maxK]nttElement // s₁ and s₂, which start as ring elements
	t       ringElement
	samples [keccak.Width][n + blockNibbles]byte // of a batch of secret polynomials
}

// secret returns polynomial i of s₁‖s₂, before it is transformed.
func (w *keyWorkspace) secret(i int) *ringElement { return (*ringElement)(&w.secrets[i]) }

// A signWorkspace is wiped whole.
type signWorkspace struct {
	sponges
	attempt
	masks masks
}

// A verifyWorkspace sees no secret key. Only its sponges are wiped, as they have seen the
// message. The rest is public, and is written before it is read.
type verifyWorkspace struct {
	sponges
	response [1 + maxL]nttElement // -2ᵈc, and z
	t1       nttElement
	w, high  ringElement
	a        [maxK * maxL]nttElement // Â, for a key that has not kept it
}

func (w *verifyWorkspace) release() {
	w.sponges = sponges{}
	verifyWorkspaces.PutWiped(w)
}

// A lastMatrix is the Â of the key that was last made, loaded or first used in it. Making
// or loading a key needs Â, and so does the signature that often follows. To allocate it
// would cost nearly as much as to sample it again, so it waits in a pool instead.
// It depends on ρ and the parameter set alone, so nothing here is secret.
type lastMatrix struct {
	a   [maxK * maxL]nttElement
	rho [rhoSize]byte
	k   int // tells the parameter sets apart; 0 while a is not complete
}

func (m *lastMatrix) isOf(pk *PublicKey) bool {
	return m.k == pk.params.k && m.rho == [rhoSize]byte(pk.encoded)
}

// reset forgets the matrix, and returns the room for another.
func (m *lastMatrix) reset(p *Params) []nttElement {
	m.k = 0
	return m.a[:p.k*p.l]
}

// markAs records that the matrix is complete, and whose it is.
func (m *lastMatrix) markAs(pk *PublicKey) {
	m.k = pk.params.k
	m.rho = [rhoSize]byte(pk.encoded)
}
