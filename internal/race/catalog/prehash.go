package catalog

import (
	"crypto"
	_ "crypto/sha256" // for crypto.Hash.New
	"crypto/sha3"
	_ "crypto/sha512" // likewise
	"fmt"

	"github.com/keyrace/keyrace/internal/crypto/prehash"
	"github.com/keyrace/keyrace/internal/race/vectors"
)

// readPreHash returns the hash that an ACVP case names. It skips the case if it knows none.
func readPreHash(c *vectors.Case) (hash crypto.Hash, ok bool) {
	name := c.Text("hashAlg")
	for _, f := range prehash.Functions {
		if f.Name == name {
			return f.Hash, true
		}
	}
	c.Skip(fmt.Sprintf("keyrace does not know the pre-hash %q", name))
	return 0, false
}

// preHashDigest hashes a message with one of prehash.Functions.
func preHashDigest(hash crypto.Hash, message []byte) []byte {
	if hash == prehash.SHAKE128 {
		return sha3.SumSHAKE128(message, 32)
	}
	if hash == prehash.SHAKE256 {
		return sha3.SumSHAKE256(message, 64)
	}
	h := hash.New()
	h.Write(message)
	return h.Sum(nil)
}
