//go:build !amd64 || purego

package curve

import "github.com/keyrace/keyrace/internal/crypto/arith/field"

// Lookup sets dst to table[index-1], or to zeros if index is 0, and keeps index secret.
func Lookup[E field.Element](dst *[2]E, table [][2]E, index uint64) { lookupGeneric(dst, table, index) }
