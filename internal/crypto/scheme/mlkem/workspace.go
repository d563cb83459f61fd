package mlkem

import (
	"github.com/keyrace/keyrace/internal/crypto/scratch"
	"github.com/keyrace/keyrace/internal/crypto/symmetric/keccak"
)

// A workspace holds the intermediate values of one operation, which borrows it from a pool.
//
// Only its secrets are wiped between operations, because the public half would double
// the cost. That is safe while two rules hold, and workspace_test.go checks both:
//
//   - Every byte is written before a result depends on it. Idle lanes are permuted with
//     whatever they hold, and their output is never read.
//   - Outside secrets, nothing but z, at the start of longInput, depends on a secret.
type workspace struct {
	secrets

	entries    [maxK * maxK]entryBuffer
	matrixSeed [keccak.SeedSize]byte
	counts     [keccak.Width]int                                                  // coefficients of each entry in the lanes
	longInput  [((32+maxCiphertextSize)/keccak.Rate256 + 1) * keccak.Rate256]byte // padded
}

// secrets is the part of a workspace that is wiped. Fields that vectors read come first,
// so that they are aligned.
type secrets struct {
	noise       [2*maxK + 1]ringElement
	vector      [maxK]multiplier
	product     nttElement
	sum         ringElement
	reencrypted [maxCiphertextSize]byte // the ciphertext that decapsulation compares with

	// The rest belongs to the sampler.
	lanes     keccak.Lanes
	noiseSeed [keccak.SeedSize]byte
	uniform   [keccak.Width][2 * keccak.Rate256]byte
	longState keccak.State
	_         [24]byte // up to a cache line
}

var workspaces scratch.Pool[workspace]

// release wipes w and returns it to the pool. Callers defer it, so that it runs after a panic too.
func (w *workspace) release() {
	w.wipe()
	workspaces.PutWiped(w)
}

func (w *workspace) wipe() {
	w.secrets = secrets{}
	clear(w.longInput[:32])
}
