//go:build !purego

package x25519

import "github.com/keyrace/keyrace/internal/crypto/cpu"

func (r *row) lookup(dst *addend, index uint64) {
	if cpu.AVX2 {
		lookupAVX2(&dst[0][0], &r[0][0][0], index)
	} else {
		r.lookupGeneric(dst, index)
	}
}
