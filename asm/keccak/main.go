// Command keccak generates the amd64 kernels of internal/crypto/symmetric/keccak. Each permutation
// equals permuteGeneric there, on one state or on four interleaved ones.
package main

import (
	"flag"

	"github.com/keyrace/keyrace/asm/internal/emit"
	"github.com/keyrace/keyrace/asm/internal/keccakf"
)

//go:generate go run .

const (
	rounds = keccakf.Rounds

	oneState   = "func(state *[25]uint64, constants *[24]uint64)"
	fourStates = "func(state *[25][4]uint64, constants *[24]uint64)"
)

func main() {
	flag.Parse()
	if *forSLHDSA {
		generateSLHDSA()
		return
	}
	permuteBMI()
	permuteLanesAVX2()
	permuteAVX512()
	permuteLanesAVX512()
	launchAVX2()
	absorbAVX2()
	startBatchAVX2()
	squeezeBlocksAVX2()
	emit.AMD64("internal/crypto/symmetric/keccak", "permute")
}
