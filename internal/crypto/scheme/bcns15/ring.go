package bcns15

import (
	"encoding/binary"
	"math/bits"
	"sync"
)

// The ring is Z_q[X]/(X^n + 1). q has no useful roots of unity, but one factor of
// every product is noise. So the product over the integers is at most
// n·2^31·maxNoise < 0.41·prime in size, and a transform mod that prime gives it exactly.
const (
	n = 1024
	q = 1<<32 - 1

	prime        = 1<<48 - 1<<14 + 1
	primeInverse = 0x80ff040010004001 // mod 2^64
	root         = 223324776709556    // of order 2n

	polySize = 4 * n
	bitsSize = n / 8
)

type (
	// A poly is n little-endian 32-bit coefficients, as on the wire.
	poly = [polySize]byte
	// A bitString has one bit for each coefficient.
	bitString = [bitsSize]byte
	// An nttPoly is a polynomial's number-theoretic transform. In Go an entry is a
	// residue mod prime. In the kernels it is two residues, mod two shorter primes.
	nttPoly = [n]uint64
)

func coefficient(p *poly, i int) uint32 { return binary.LittleEndian.Uint32(p[4*i:]) }

// A factor is a constant mod prime, with the quotient that Shoup's multiplication needs.
type factor struct{ value, quotient uint64 }

func newFactor(value uint64) factor {
	quotient, _ := bits.Div64(value, 0, prime)
	return factor{value, quotient}
}

// times returns f·x mod prime, in [0, 2·prime).
func (f factor) times(x uint64) uint64 {
	quotient, _ := bits.Mul64(x, f.quotient)
	return x*f.value - quotient*prime
}

// twiddles has root^brv(k) at k, where brv reverses ten bits.
var twiddles = sync.OnceValue(func() *[n]factor {
	var table [n]factor
	power := uint64(1)
	step := newFactor(root)
	for k := range uint16(n) {
		table[bits.Reverse16(k)>>6] = newFactor(power)
		power = step.times(power) % prime
	}
	return &table
})

// transformGeneric centres p and does Cooley–Tukey butterflies. Each layer adds
// 2·prime to the bound.
func transformGeneric(dst *nttPoly, p *poly) {
	for i := range dst {
		x := uint64(coefficient(p, i))
		dst[i] = prime + x - (x>>31)*q
	}
	table := twiddles()
	for k, size := 1, n/2; size > 0; size /= 2 {
		for start := 0; start < n; k, start = k+1, start+2*size {
			w, low, high := table[k], dst[start:][:size], dst[start+size:][:size]
			for j := range low {
				t := w.times(high[j])
				low[j], high[j] = low[j]+t, low[j]-t+2*prime
			}
		}
	}
}

// productGeneric sets dst, which may be e, to a·s + e in [0, q). s is the transform of noise.
func productGeneric(dst *poly, a, s *nttPoly, e *poly) {
	var x nttPoly
	for i := range x { // a∘s/2^64, in (0, 2·prime)
		high, low := bits.Mul64(a[i], s[i])
		excess, _ := bits.Mul64(low*primeInverse, prime)
		x[i] = high - excess + prime
	}
	// In Gentleman–Sande butterflies the sums stay below 2n·prime. The inverse of a
	// twiddle is minus the one that mirrors it in its layer.
	table := twiddles()
	for k, size := n-1, 1; size < n; size *= 2 {
		for start := 0; start < n; k, start = k-1, start+2*size {
			w, low, high := table[k], x[start:][:size], x[start+size:][:size]
			for j := range low {
				low[j], high[j] = low[j]+high[j], w.times(high[j]-low[j]+2*n*prime)
			}
		}
	}
	const offset = q << 15 // makes the integer product positive, and leaves it below prime
	scale := newFactor(1 << 64 / n % prime)
	for i := range x {
		y := scale.times(x[i]) + offset // below 3·prime
		y = subtractIfFits(y, prime)
		y = subtractIfFits(y, prime)
		y += uint64(coefficient(e, i))
		y = (y & q) + (y >> 32) // 2^32 is 1 mod q.
		y = subtractIfFits(y, q)
		binary.LittleEndian.PutUint32(dst[4*i:], uint32(y))
	}
}

// subtractIfFits returns x − m, or x if that would be negative. Both are below 2^63.
func subtractIfFits(x, m uint64) uint64 {
	x -= m
	negative := -(x >> 63)
	return x + (m & negative)
}
