package chain

import (
	"crypto"
	"crypto/rsa"
	"crypto/sha3"
	"fmt"
	"math/big"
	"sync"
)

// The sizes of RSA key that crypto/tls accepts.
const minRSABits, maxRSABits = 1024, 8192

// primeOffsets says where the searches for the usual sizes' primes end, which saves seconds.
var primeOffsets = map[int][2]int64{2048: {684, 752}, 3072: {256, 1044}, 4096: {506, 1216}}

// rsaKeys returns a function that always gives the same key. Anybody can work it
// out, so it is only for measuring.
func rsaKeys(bits int) func() (crypto.Signer, error) {
	return sync.OnceValues(func() (crypto.Signer, error) {
		const exponent = 65537
		p := nextPrime(searchStart(bits, 0), exponent)
		q := nextPrime(searchStart(bits, 1), exponent)
		one := big.NewInt(1)
		totient := new(big.Int).Mul(new(big.Int).Sub(p, one), new(big.Int).Sub(q, one))
		key := &rsa.PrivateKey{
			PublicKey: rsa.PublicKey{N: new(big.Int).Mul(p, q), E: exponent},
			D:         new(big.Int).ModInverse(big.NewInt(exponent), totient),
			Primes:    []*big.Int{p, q},
		}
		key.Precompute()
		return key, key.Validate()
	})
}

// searchStart returns an odd number near prime 0 or 1 of a key. Its top two bits
// are set, so that the product has its full length.
func searchStart(keyBits, prime int) *big.Int {
	bits := (keyBits + 1 - prime) / 2
	n := new(big.Int).SetBytes(sha3.SumSHAKE128(fmt.Append(nil, "keyrace ", keyBits, prime), bits/8))
	for _, bit := range []int{0, bits - 2, bits - 1} {
		n.SetBit(n, bit, 1)
	}
	return n.Add(n, big.NewInt(primeOffsets[keyBits][prime]))
}

// nextPrime returns the first prime from n on that goes with the exponent.
func nextPrime(n *big.Int, exponent int64) *big.Int {
	for !n.ProbablyPrime(0) || new(big.Int).Mod(n, big.NewInt(exponent)).Int64() == 1 {
		n.Add(n, big.NewInt(2))
	}
	return n
}
