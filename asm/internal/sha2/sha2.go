// Package sha2 emits the rounds of SHA-256 and SHA-512 (FIPS 180-4, 6.2.2 and 6.4.2),
// with one hash in each lane of a vector.
package sha2

import (
	"fmt"
	"math/big"

	. "github.com/mmcloughlin/avo/operand"

	"github.com/keyrace/keyrace/asm/internal/vec"
)

// A Hash is SHA-256 or SHA-512.
type Hash struct {
	WordSize int // in bytes
	rounds   int
	// The amounts of Σ₀ and Σ₁, and of σ₀ and σ₁, whose last is a shift and no rotation.
	upper, lower [2][3]int
}

// The two hashes (FIPS 180-4, 4.1.2 and 4.1.3).
var (
	SHA256 = Hash{4, 64, [2][3]int{{2, 13, 22}, {6, 11, 25}}, [2][3]int{{7, 18, 3}, {17, 19, 10}}}
	SHA512 = Hash{8, 80, [2][3]int{{28, 34, 39}, {14, 18, 41}}, [2][3]int{{1, 8, 7}, {19, 61, 6}}}
)

// Bits returns the number in the hash's name.
func (h Hash) Bits() int { return 64 * h.WordSize }

// Constants returns the table K: the first bits after the point of the cube roots of
// the first primes (FIPS 180-4, 4.2.2 and 4.2.3).
func (h Hash) Constants() Mem {
	var table []uint32
	for p := int64(2); len(table) < h.rounds*h.WordSize/4; p++ {
		if !big.NewInt(p).ProbablyPrime(0) {
			continue
		}
		k := cubeRootFraction(p)
		if h.WordSize == 8 {
			table = append(table, uint32(k))
		}
		table = append(table, uint32(k>>32))
	}
	return vec.Table(fmt.Sprint("roundConstants", h.Bits()), table)
}

// cubeRootFraction returns 64 bits after the point of the cube root of p, which is below 512.
func cubeRootFraction(p int64) uint64 {
	scaled := new(big.Int).Lsh(big.NewInt(p), 3*64)
	root := new(big.Int)
	for bit := 64 + 2; bit >= 0; bit-- {
		root.SetBit(root, bit, 1)
		if new(big.Int).Exp(root, big.NewInt(3), nil).Cmp(scaled) > 0 {
			root.SetBit(root, bit, 0)
		}
	}
	return root.Mod(root, new(big.Int).Lsh(big.NewInt(1), 64)).Uint64()
}
