// Package consttime has the constant-time helpers that crypto/subtle lacks, or
// has only a byte at a time.
package consttime

import (
	"crypto/subtle"
	"encoding/binary"
)

// Equal returns 1 if a and b are equal, and otherwise 0. Its time depends only on
// their lengths. It is subtle.ConstantTimeCompare, a word at a time.
func Equal(a, b []byte) int {
	if len(a) != len(b) {
		return 0
	}
	var difference uint64
	word := binary.LittleEndian
	for ; len(a) >= 32; a, b = a[32:], b[32:] {
		x, y := a[:32], b[:32]
		difference |= word.Uint64(x) ^ word.Uint64(y)
		difference |= word.Uint64(x[8:]) ^ word.Uint64(y[8:])
		difference |= word.Uint64(x[16:]) ^ word.Uint64(y[16:])
		difference |= word.Uint64(x[24:]) ^ word.Uint64(y[24:])
	}
	for i := range a {
		difference |= uint64(a[i] ^ b[i])
	}
	return subtle.ConstantTimeEq(int32(difference|difference>>32), 0)
}
