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
)

// A keyWorkspace is for making or loading a key. It is wiped whole.
type keyWorkspace struct {
	sponges
	s1      [maxL]nttElement
	t, low  ringElement
	samples [keccak.Width][n + blockNibbles]byte // of a batch of secret polynomials
}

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
