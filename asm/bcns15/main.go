// Command bcns15 generates the kernels of BCNS15: its Gaussian sampler, its ring
// product and its rounding. Its argument names the level, which gets a file of its own.
package main

import (
	"log"
	"os"

	"github.com/keyrace/keyrace/asm/internal/emit"
	"github.com/keyrace/keyrace/asm/internal/vec"
)

//go:generate go run . avx2
//go:generate go run . avx512

const (
	n = 1024
	q = 1<<32 - 1

	destination = "internal/crypto/scheme/bcns15"
)

func main() {
	level := os.Args[len(os.Args)-1]
	w, ok := map[string]vec.Width{"avx2": vec.Y, "avx512": vec.Z}[level]
	if !ok {
		log.Fatal("usage: bcns15 avx2|avx512")
	}
	sample(w, readTable())
	transform(w)
	product(w)
	round(w)
	reconcile(w)
	emit.AMD64(destination, level)
}
