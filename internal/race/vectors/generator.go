package vectors

import (
	"crypto/aes"
	"crypto/subtle"
	"io"
)

// SeedBytes is the size of a seed of NIST's generator.
const SeedBytes = 48

// A generator is the source of randomness behind NIST's known answers: CTR_DRBG
// of SP 800-90A, with AES-256 and no derivation function.
type generator struct {
	key     [32]byte
	counter [aes.BlockSize]byte
}

// NewGenerator returns NIST's generator. It is no stream: two reads give other
// bytes than one read of their joint size.
func NewGenerator(seed [SeedBytes]byte) io.Reader {
	g := new(generator)
	g.update(seed)
	return g
}

// Read fills p. It never fails.
func (g *generator) Read(p []byte) (int, error) {
	g.fill(p)
	g.update([SeedBytes]byte{})
	return len(p), nil
}

func (g *generator) update(data [SeedBytes]byte) {
	var next [SeedBytes]byte
	g.fill(next[:])
	subtle.XORBytes(next[:], next[:], data[:])
	g.key, g.counter = [32]byte(next[:32]), [aes.BlockSize]byte(next[32:])
}

// fill encrypts the next values of the counter, and drops what p has no room for.
func (g *generator) fill(p []byte) {
	cipher, _ := aes.NewCipher(g.key[:]) // The key's size is valid.
	var block [aes.BlockSize]byte
	for len(p) > 0 {
		for i := len(g.counter) - 1; i >= 0; i-- {
			g.counter[i]++
			if g.counter[i] != 0 {
				break
			}
		}
		cipher.Encrypt(block[:], g.counter[:])
		copied := copy(p, block[:])
		p = p[copied:]
	}
}

// Seed returns the seed of a NIST case.
func (c *Case) Seed() [SeedBytes]byte { return [SeedBytes]byte(c.SizedBytes("seed", SeedBytes)) }
