package mlkem

import (
	"unsafe"

	"github.com/keyrace/keyrace/internal/crypto/symmetric/keccak"
)

// A workspace holds what an operation needs along the way. It starts out as
// whatever was on the stack, and may hold no pointer.
type workspace struct {
	noise   [2*maxK + 1]ringElement
	vector  [maxK]multiplier
	product nttElement
	sum     ringElement
	again   [maxCiphertextSize]byte // the ciphertext that decapsulation makes anew

	// The sampler's.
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
// asm/mlkem has the same size.
type workspaceMemory = [27 << 10]byte

const _ = uintptr(len(workspaceMemory{})) - cacheLine - unsafe.Sizeof(workspace{}) // It must fit.

// workspaceIn returns the workspace in m. When Go moves a stack, it keeps each
// variable's offset in its cache line; and the kernels work at any alignment.
func workspaceIn(m *workspaceMemory) *workspace {
	return (*workspace)(unsafe.Pointer(&m[-uintptr(unsafe.Pointer(m))%cacheLine]))
}
