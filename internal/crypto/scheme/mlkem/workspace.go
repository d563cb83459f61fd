package mlkem

import (
	"unsafe"

	"github.com/keyrace/keyrace/internal/crypto/symmetric/keccak"
)

// A workspace holds the intermediate values of one operation, secret ones included.
//
// It is not zeroed. Go would zero all 27 kB before every operation, which costs about
// 3 % of an exchange, so on amd64 withMemory is assembly that passes on its own stack
// frame as it finds it. That is safe while three rules hold:
//
//   - Every byte is written before a result depends on it. Idle lanes are permuted with
//     whatever they hold, and their output is never read.
//   - A workspace has no pointers, because the collector does not scan it.
//   - No pointer into it outlives the call of withMemory.
//
// Nor is it wiped afterwards: docs/security.md says what stays in memory.
type workspace struct {
	noise       [2*maxK + 1]ringElement
	vector      [maxK]multiplier
	product     nttElement
	sum         ringElement
	reencrypted [maxCiphertextSize]byte // the ciphertext that decapsulation compares with

	// The rest belongs to the sampler.
	lanes                 keccak.Lanes
	noiseSeed, matrixSeed [keccak.SeedSize]byte
	counts                [keccak.Width]int // coefficients of each entry in the lanes
	entries               [maxK * maxK]entryBuffer
	uniform               [keccak.Width][2 * keccak.Rate256]byte
	longState             keccak.State
	longInput             [((32+maxCiphertextSize)/keccak.Rate256 + 1) * keccak.Rate256]byte // padded
}

const cacheLine = 64

// workspaceMemory has room for a workspace that starts on a cache line. Go
// aligns a local array to 8 bytes at most, where vectors would straddle lines.
// The size must equal workspaceSize in asm/mlkem.
type workspaceMemory = [27 << 10]byte

// This does not compile if a workspace outgrows its memory.
const _ = uintptr(len(workspaceMemory{})) - cacheLine - unsafe.Sizeof(workspace{})

// workspaceIn returns the workspace in m. When Go moves a stack, it keeps each
// variable's offset in its cache line; and the kernels work at any alignment.
func workspaceIn(m *workspaceMemory) *workspace {
	toNextLine := -uintptr(unsafe.Pointer(m)) % cacheLine
	return (*workspace)(unsafe.Pointer(&m[toNextLine]))
}
