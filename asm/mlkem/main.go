// Command mlkem generates the kernels of internal/crypto/scheme/mlkem, each written
// once for AVX2 and AVX-512. The function there whose name ends in Generic says
// what a kernel computes, and which ranges it takes and gives.
package main

import (
	"github.com/keyrace/keyrace/asm/internal/emit"
	"github.com/keyrace/keyrace/asm/internal/fips203"
	"github.com/keyrace/keyrace/asm/internal/vec"
)

//go:generate go run .

const (
	n = 256
	q = fips203.Q

	pieceSize = fips203.PieceSize

	// In bytes.
	polySize  = 2 * n
	entrySize = 2 * fips203.EntrySize
)

func main() {
	for _, w := range []vec.Width{vec.Y, vec.Z} {
		m := &machine{Width: w}
		m.addAndSubtract()
		m.normalize()
		m.ntt()
		m.inverseNTT()
		m.prepare()
		m.dot()
		m.publicPieces()
		m.encode()
		m.isReduced()
		m.compress()
		m.decompress()
		m.centeredBinomial()
		m.sampleBlocks()
	}
	emit.AMD64("internal/crypto/scheme/mlkem", "kernels")
}
