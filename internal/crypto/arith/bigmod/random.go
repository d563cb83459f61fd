package bigmod

import (
	"io"

	"github.com/keyrace/keyrace/internal/crypto/entropy"
)

// Random returns a uniform number below 2^bits. A nil source means the
// operating system's.
func Random(random io.Reader, bits int) (Nat, error) {
	b := make([]byte, (bits+7)/8)
	if err := entropy.Read(random, b); err != nil {
		return nil, err
	}
	if bits%8 != 0 {
		b[0] &= 1<<(bits%8) - 1
	}
	return FromBytes(b), nil
}
