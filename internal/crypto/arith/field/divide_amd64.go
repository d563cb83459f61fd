//go:build !purego

package field

import "github.com/keyrace/keyrace/internal/crypto/cpu"

// divideAVX2 takes numbers of kernelLimbs limbs, where p's last is below kernelTop.
// That suits primes of 239 to 269 bits.
const (
	kernelLimbs = 5
	kernelTop   = 1 << 29
)

func divide(d, e, g, p []int64, negInverse uint64, batches int) (negative int64) {
	if !cpu.AVX2 || len(p) != kernelLimbs || p[kernelLimbs-1] >= kernelTop {
		return divideGeneric(d, e, g, p, negInverse, batches)
	}
	type number = [kernelLimbs]int64
	return divideAVX2((*number)(d), (*number)(e), (*number)(g), (*number)(p), negInverse, batches)
}
