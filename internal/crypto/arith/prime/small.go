package prime

import (
	"math"
	"math/bits"
	"sync"

	"github.com/keyrace/keyrace/internal/crypto/arith/bigmod"
)

// oddPrimes returns the primes from 3 up to limit, by Eratosthenes' sieve.
func oddPrimes(limit int) []uint32 {
	var primes []uint32
	composite := make([]bool, limit/2) // of 2i + 1
	for i := 1; i < len(composite); i++ {
		if composite[i] {
			continue
		}
		p := 2*i + 1
		primes = append(primes, uint32(p))
		for j := i + p; j < len(composite); j += p {
			composite[j] = true
		}
	}
	return primes
}

// A divisor is an odd d. Multiplying by its inverse mod 2⁶⁴ maps the multiples
// of d, and nothing else, to the numbers up to quotient.
type divisor struct{ inverse, quotient uint64 }

// A batch is a run of small primes whose product fits a limb.
type batch struct {
	product, inverse uint64
	divisors         []divisor
}

// trialLimit is about where a batch costs as much as the exponentiations that it
// saves, for 2048-bit candidates. Shorter ones take only the first batches.
const trialLimit = 1 << 16

var batches = sync.OnceValue(func() []batch {
	all := []batch{{product: 1}}
	for _, small := range oddPrimes(trialLimit) {
		p := uint64(small)
		if high, _ := bits.Mul64(all[len(all)-1].product, p); high != 0 {
			all = append(all, batch{product: 1})
		}
		last := &all[len(all)-1]
		last.product *= p
		last.inverse = bigmod.InverseLimb(last.product)
		last.divisors = append(last.divisors, divisor{bigmod.InverseLimb(p), math.MaxUint64 / p})
	}
	return all
})

// hasSmallFactor tries small primes without dividing. If it finds none, its time
// has not depended on n.
func hasSmallFactor(n bigmod.Nat) bool {
	all := batches()
	count := min(len(all), 2*len(n)*len(n))
	for _, b := range all[:count] {
		// An exact division from the lowest limb up leaves -n/2^(64·len(n)) mod product.
		var residue uint64
		for _, limb := range n {
			rest, borrow := bits.Sub64(limb, residue, 0)
			residue, _ = bits.Mul64(rest*b.inverse, b.product)
			residue += borrow
		}
		for _, d := range b.divisors {
			if residue*d.inverse <= d.quotient {
				return true
			}
		}
	}
	return false
}
