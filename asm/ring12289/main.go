// Command ring12289 generates the kernels of NewHope's ring, on 16-bit lanes.
package main

import (
	. "github.com/mmcloughlin/avo/operand"

	"github.com/keyrace/keyrace/asm/internal/emit"
	"github.com/keyrace/keyrace/asm/internal/vec"
)

//go:generate go run .

const (
	n = 1024
	q = 12289
)

func main() {
	for _, w := range []vec.Width{vec.Y, vec.Z} {
		for _, d := range domains {
			forward(w, d)
			product(w, d)
		}
		mulAdd(w)
		pack(w)
		unpack(w)
		sample(w, false)
		sample(w, true)
		binomial16(w)
		binomial12(w)
		hint(w)
		reconcile(w)
	}
	emit.AMD64("internal/crypto/arith/ring12289", "ring")
}

// words returns a memory operand with value, mod 2^16, in every 16-bit lane.
func words(w vec.Width, value int) Mem { return vec.Splat(w, uint16(value)) }
