// Command mldsa generates the kernels of internal/crypto/scheme/mldsa, each written
// once for AVX2 and AVX-512. The function there whose name ends in Generic says
// what a kernel computes, and which ranges it takes and gives.
package main

import (
	"github.com/keyrace/keyrace/asm/internal/emit"
	"github.com/keyrace/keyrace/asm/internal/vec"
)

//go:generate go run .

const (
	n = 256
	q = 1<<23 - 1<<13 + 1

	polySize = 4 * n // in bytes
)

func main() {
	for _, w := range []vec.Width{vec.Y, vec.Z} {
		m := machine{w}
		m.ntt()
		m.inverseNTT()
		m.dot()
		m.isShort()
		m.power2Round()
		m.decompose()
		m.join()
		m.respond()
		m.makeHint()
		m.pack()
		m.unpack()
		m.signedBits()
	}
	machine{vec.Y}.candidates()
	machine{vec.Y}.shuffle()
	machine{vec.Y}.firstRejected()
	machine{vec.Y}.sampleSecret()
	emit.AMD64("internal/crypto/scheme/mldsa", "kernels")
}
