package prime

import (
	"io"
	"math/big"
	"math/bits"
	"sync"

	"github.com/keyrace/keyrace/internal/crypto/arith/bigmod"
)

// step keeps a candidate p at 23 mod 24. Then neither p nor (p-1)/2 is a
// multiple of 2 or 3, and 2 is a square mod p.
const step = 24

// sievePrimes are the primes from 5 up. Going further would cost more than it
// saves at 1024 bits.
var sievePrimes = sync.OnceValue(func() []uint32 { return oddPrimes(1 << 21)[1:] })

// SafeVarTime returns a prime p of so many bits for which (p-1)/2 is prime too,
// and is the order of 2. It is for public groups.
func SafeVarTime(random io.Reader, size int) (*bigmod.Modulus, error) {
	// One step in about (size·ln 2)²/7.9 finds one, so this fails once in e¹⁰⁰ times.
	const windows = 25
	for range windows {
		n, err := candidate(random, size)
		if err != nil {
			return nil, err
		}
		start := n.BigVarTime()
		start.Add(start, new(big.Int).SetUint64(step-1-remainder(n, step)))
		for k, struck := range sieve(bigmod.FromBigVarTime(start), size*size/4) {
			if struck {
				continue
			}
			p := new(big.Int).Add(start, big.NewInt(int64(k)*step))
			if p.BitLen() > size {
				break
			}
			m, err := testSafe(random, bigmod.FromBigVarTime(p))
			if err != nil {
				return nil, err
			}
			if m != nil {
				return m, nil
			}
		}
	}
	return nil, errNotRandom
}

func remainder(n bigmod.Nat, d uint64) (r uint64) {
	for i := len(n) - 1; i >= 0; i-- {
		_, r = bits.Div64(r, n[i], d)
	}
	return r
}

// sieve strikes out each k for which p = start + step·k or (p-1)/2 has a small factor.
func sieve(start bigmod.Nat, length int) []bool {
	struck := make([]bool, length)
	primes := sievePrimes()
	// The best bound grows as an exponentiation's cost does.
	limbs := len(start)
	count := min(len(primes), 40*limbs*limbs*limbs)
	for _, small := range primes[:count] {
		s := uint64(small)
		// s² is 1 mod 24 for every prime from 5 up, so 24 divides s·(24 - s mod 24) + 1.
		inverse := (s*(step-s%step) + 1) / step
		first := (s - remainder(start, s)) * inverse % s // s divides p
		second := (first + inverse) % s                  // s divides p - 1
		for _, k := range [2]uint64{first, second} {
			for ; k < uint64(length); k += s {
				struck[k] = true
			}
		}
	}
	return struck
}

// testSafe returns p as a modulus if it is a safe prime, and else nil. If (p-1)/2
// is prime and is the order of 2 mod p, then p is prime (Pocklington's criterion).
func testSafe(random io.Reader, p bigmod.Nat) (*bigmod.Modulus, error) {
	m, err := bigmod.NewModulusVarTime(p)
	if err != nil {
		return nil, err
	}
	power := m.ExpVarTime(bigmod.Nat{2}, p.Half())
	if !power.Equal(bigmod.Nat{1}) {
		return nil, nil
	}
	q, err := bigmod.NewModulusVarTime(p.Half())
	if err != nil {
		return nil, err
	}
	passed, err := millerRabin(random, q)
	if err != nil || !passed {
		return nil, err
	}
	return m, nil
}
