// Package multisha computes SHA-256(prefix ‖ counter) for a run of counters.
//
// The hashes share the prefix's whole blocks and are otherwise independent, so
// they run side by side: two at once with the SHA instructions, or eight in the
// lanes of AVX2. The time depends on the lengths alone.
package multisha

import (
	"crypto/sha256"
	"encoding"
)

// Size is the length of one hash.
const Size = sha256.Size

// A Counter is a way to write the counter. It wraps at its width.
type Counter struct {
	size int // in bytes
	flip int // byte i of the encoding is byte i^flip of the number
}

// The counter formats: little- or big-endian, and the width in bits.
var (
	LE16 = Counter{size: 2}
	BE16 = Counter{size: 2, flip: 1}
	LE32 = Counter{size: 4}
)

// Append appends the encoding of n to dst.
func (c Counter) Append(dst []byte, n uint32) []byte {
	for i := range c.size {
		dst = append(dst, byte(n>>(8*(i^c.flip))))
	}
	return dst
}

// Sum256 fills dst, whose length must be a multiple of [Size], with
// SHA-256(prefix ‖ first) ‖ SHA-256(prefix ‖ first+1) ‖ ….
func Sum256(dst, prefix []byte, counter Counter, first uint32) {
	if len(dst)%Size != 0 {
		panic("multisha: the output is not a whole number of hashes")
	}
	sum256(dst, prefix, counter, first)
}

// savedSize is the length of a marshalled SHA-256: a 4-byte tag, the eight
// words of the state in big-endian order, a block, and the length so far.
const savedSize = savedTagSize + Size + sha256.BlockSize + 8

const savedTagSize = 4

// save returns the marshalled state of SHA-256 after prefix.
func save(prefix []byte) (saved [savedSize]byte) {
	h := sha256.New()
	h.Write(prefix)
	_, _ = h.(encoding.BinaryAppender).AppendBinary(saved[:0]) // It cannot fail.
	return saved
}

func sum256Generic(dst, prefix []byte, counter Counter, first uint32) {
	saved := save(prefix)
	h := sha256.New()
	var encoded [4]byte
	for n := first; len(dst) > 0; n++ {
		_ = h.(encoding.BinaryUnmarshaler).UnmarshalBinary(saved[:]) // It accepts what it marshalled.
		h.Write(counter.Append(encoded[:0], n))
		h.Sum(dst[:0])
		dst = dst[Size:]
	}
}
