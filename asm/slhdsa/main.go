// Command slhdsa generates the SHA-2 kernels of internal/crypto/scheme/slhdsa. Its SHAKE
// kernels come from ../keccak, which has the rounds.
//
// F hashes one block after the block of PK.seed: 22 bytes of address, n of value, and the
// padding. Words 0 to 4 of that block are the same all along a chain, so the rounds that
// take them run once for a chain and not once for a step.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"

	"github.com/keyrace/keyrace/asm/internal/emit"
	"github.com/keyrace/keyrace/asm/internal/fips205"
	"github.com/keyrace/keyrace/asm/internal/sha2"
	"github.com/keyrace/keyrace/asm/internal/vec"
)

//go:generate go run .

func main() {
	walkStreams()
	sumStreams("sumOneSHA", 1)
	sumStreams("sumFourSHA", streamCount)
	for _, width := range []vec.Width{vec.Y, vec.Z} {
		walkLanes(sha2.Lanes{Hash: sha2.SHA256, Width: width})
		sumLanes(sha2.Lanes{Hash: sha2.SHA256, Width: width})
		sumLanes(sha2.Lanes{Hash: sha2.SHA512, Width: width})
	}
	emit.AMD64(fips205.Folder, "sha2")
}

const (
	addressSize = 22
	blockAt     = fips205.ValueAt - addressSize // in a link
	// nextStep is added to word 5, whose upper half is the end of the address.
	nextStep = 1 << 16
)

// messageBits returns the length that ends the padding of F.
func messageBits(n int) uint32 { return uint32(8 * (64 + addressSize + n)) }

// tableForN returns the row of a table that belongs to the kernel's n, so that one
// kernel serves all three sizes.
func tableForN(name string, row func(n int) []uint32) Mem {
	var table []uint32
	for n := 16; n <= 32; n += 8 {
		table = append(table, row(n)...)
	}
	rowSize := 4 * len(row(16))
	at, base := Load(Param("n"), GP64()), GP64()
	SHRQ(U8(3), at)
	SUBQ(U8(2), at)
	IMUL3Q(U32(rowSize), at, at)
	LEAQ(vec.Table(name, table), base)
	ADDQ(at, base)
	return Mem{Base: base}
}
