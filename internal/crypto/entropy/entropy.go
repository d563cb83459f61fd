// Package entropy reads a scheme's randomness: from the operating system in
// real use, and from a seeded stream for test vectors.
package entropy

import (
	"crypto/rand"
	"crypto/sha3"
	"fmt"
	"io"
)

// Read fills dst from random, or from the operating system if random is nil.
// It asks for all of dst in one read, because NIST's generator gives other
// bytes when a read is split. dst can stay on the caller's stack.
func Read(random io.Reader, dst []byte) error {
	if random == nil {
		_, err := rand.Read(dst)
		return err
	}
	// Whatever is passed to an interface's method moves to the heap.
	buffer := make([]byte, len(dst))
	defer clear(buffer)
	if _, err := io.ReadFull(random, buffer); err != nil {
		return fmt.Errorf("reading randomness: %w", err)
	}
	copy(dst, buffer)
	return nil
}

// Seeded returns the SHAKE128 stream of seed, from which each step of a test
// vector reads.
func Seeded(seed []byte) io.Reader {
	stream := sha3.NewSHAKE128()
	_, _ = stream.Write(seed) // A sponge's Write cannot fail.
	return stream
}
