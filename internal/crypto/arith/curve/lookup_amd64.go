//go:build !purego

package curve

import (
	"unsafe"

	"github.com/keyrace/keyrace/internal/crypto/arith/field"
	"github.com/keyrace/keyrace/internal/crypto/cpu"
)

// Lookup sets dst to table[index-1], or to zeros if index is 0, and keeps index secret.
func Lookup[E field.Element](dst *[2]E, table [][2]E, index uint64) {
	if !cpu.AVX2 {
		lookupGeneric(dst, table, index)
		return
	}
	// Each pass takes two vectors of every entry. In the last they may overlap.
	const vector = 32
	size := int(unsafe.Sizeof(*dst))
	for at := 0; at < size; at += 2 * vector {
		to := unsafe.Add(unsafe.Pointer(dst), at)
		from := unsafe.Add(unsafe.Pointer(&table[0]), at)
		second := min(vector, size-at-vector)
		lookupAVX2((*byte)(to), (*byte)(from), uint64(len(table)), uint64(size), uint64(second), index)
	}
}
