package mlkem

import (
	"github.com/keyrace/keyrace/internal/crypto/scratch"
	"github.com/keyrace/keyrace/internal/crypto/symmetric/keccak"
)

// A workspace holds the intermediate values of one operation, which borrows it from a pool.
//
// Only its secrets are wiped between operations, because the rest would triple the cost.
// That is safe while two rules hold, and workspace_test.go checks both:
//
//   - Every byte is written before a result depends on it. Idle lanes are permuted with
//     whatever they hold, and their output is never read.
//   - Outside secrets, only decapsulation writes what depends on a secret, and wipes it.
//
// The order of the fields keeps those that vectors read aligned.
type workspace struct {
	secrets

	entries     [maxK * maxK]entryBuffer
	reencrypted [maxCiphertextSize]byte // the ciphertext that decapsulation compares with
	matrixSeed  [keccak.SeedSize]byte
	counts      [keccak.Width]int                                                  // coefficients of each entry in the lanes
	longInput   [((32+maxCiphertextSize)/keccak.Rate256 + 1) * keccak.Rate256]byte // padded
}

// secrets is the part of a workspace that every operation on a secret wipes.
type secrets struct {
	vector    [maxK]multiplier
	product   nttElement
	sum, term ringElement

	// The rest belongs to the sampler.
	uniform   [2*maxK + 1][maxNoiseSize]byte // PRF(σ, N), for each N
	lanes     keccak.Lanes
	noiseSeed [keccak.SeedSize]byte
	longState keccak.State
	_         [56]byte // up to a cache line
}

var workspaces scratch.Pool[workspace]

// release wipes w and returns it to the pool. Callers defer it, so that it runs after a panic too.
func (w *workspace) release() {
	w.secrets = secrets{}
	workspaces.PutWiped(w)
}

// releaseAfterDecapsulation also wipes z, and the re-encryption, which for a false
// ciphertext is a secret.
func (w *workspace) releaseAfterDecapsulation() {
	clear(w.longInput[:32])
	clear(w.reencrypted[:])
	w.release()
}
