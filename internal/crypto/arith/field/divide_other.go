//go:build !amd64 || purego

package field

func divide(d, e, g, p []int64, negInverse uint64, batches int) (negative int64) {
	return divideGeneric(d, e, g, p, negInverse, batches)
}
