// Command mlkemneon generates the arm64 kernels of internal/crypto/scheme/mlkem. The
// function there whose name ends in Generic says what a kernel computes, and which
// ranges it takes and gives. They need nothing beyond Armv8.0.
package main

import (
	"github.com/keyrace/keyrace/asm/internal/fips203"
	"github.com/keyrace/keyrace/asm/internal/neon"
)

//go:generate go run .

const (
	n = 256
	q = fips203.Q

	polySize    = 2 * n // in bytes
	encodedSize = n * 12 / 8
	lanes       = 8 // coefficients in a vector
)

var file neon.File

func main() {
	addAndSubtract()
	normalize()
	ntt()
	inverseNTT()
	prepare()
	dot()
	publicPiece()
	encode()
	largestValue()
	compress()
	decompress()
	centeredBinomial()
	sampleBlock()
	file.Write("internal/crypto/scheme/mlkem", "kernels")
}
