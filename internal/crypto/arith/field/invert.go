package field

import "math/bits"

// Inversion is by the division steps of Bernstein and Yang, "Fast constant-time
// gcd computation and modular inversion" (2019), with delta starting at 1/2.
// The steps depend only on the low bits of f and g, so a batch of them runs on
// single words and gives a matrix, which then updates the long numbers.
const (
	packedSteps = 20
	limbBits    = 3 * packedSteps
	limbMask    = 1<<limbBits - 1
	// Each word starts this many bits further into its limb than the one before.
	spareBits = 64 - limbBits
	maxLimbs  = maxWords + 1
)

// limbs is a signed number. The last limb in use has the sign, and the others
// are in [0, 2^limbBits).
type limbs [maxLimbs]int64

// A matrix takes (f, g) to (u*f + v*g, q*f + r*g) / 2^steps.
type matrix struct{ u, v, q, r int64 }

// Invert sets z = 1/x, or to zero if x is zero.
func (f *Field[E]) Invert(z, x *E) {
	reduced := *x
	f.Canonical(&reduced)
	var d, e, g, p limbs
	setLimbs(&e, &f.RSquared)
	setLimbs(&g, &reduced)
	setLimbs(&p, &f.Modulus)
	// The range (-2p, p) needs two more bits than p has.
	n := (f.Bits + 2 + limbBits - 1) / limbBits
	// The proven bound on the steps that take g to zero.
	steps := (45907*f.Bits + 30179) / 19929
	negative := divide(d[:n], e[:n], g[:n], p[:n], f.NegInverse, (steps+limbBits-1)/limbBits)
	// Add p if d is negative, correct the sign, and add p again if d is negative.
	adjust(d[:n], negative, p[:n])
	adjust(d[:n], 0, p[:n])
	for i := range len(*z) {
		shift := spareBits * i & 63
		(*z)[i] = uint64(d[i])>>shift | uint64(d[i+1])<<((limbBits-shift)&63)
	}
}

// InvertAll replaces each x by its inverse, at the cost of one inversion and
// three products each. scratch is as long as xs. One zero makes them all zero.
func (f *Field[E]) InvertAll(xs, scratch []E) {
	product := f.One
	for i := range xs {
		scratch[i] = product
		f.Mul(&product, &product, &xs[i])
	}
	f.Invert(&product, &product)
	for i := len(xs) - 1; i >= 0; i-- {
		f.Mul(&scratch[i], &scratch[i], &product)
		f.Mul(&product, &product, &xs[i])
		xs[i] = scratch[i]
	}
}

func setLimbs[E Element](z *limbs, x *E) {
	var rest uint64
	for i := range len(*x) {
		shift := spareBits * i & 63
		z[i] = int64((rest | (*x)[i]<<shift) & limbMask)
		rest = (*x)[i] >> ((limbBits - shift) & 63)
	}
	z[len(*x)] = int64(rest)
}

// divideGeneric runs batches of limbBits steps from f = p, and keeps d/f = e/g mod p.
// So once g is zero and f is 1 or -1, a d that began as zero is the quotient of the
// first e and g, times f. It is in (-2p, p). divideGeneric returns the mask of
// f = -1 mod 4, and may overwrite e and g.
func divideGeneric(d, e, g, p []int64, negInverse uint64, batches int) (negative int64) {
	var f limbs
	copy(f[:], p)
	zeta := int64(-1) // -(delta + 1/2)
	for range batches {
		var m matrix
		zeta, m = batch(zeta, f[0], g[0])
		m.apply(f[:len(p)], g)
		m.applyModulo(d, e, p, int64(negInverse))
	}
	return f[0] << 62 >> 63
}

// adjust adds p to x if x is negative, and then negates it if the mask is set.
func adjust(x []int64, negate int64, p []int64) {
	add := x[len(x)-1] >> 63
	var carry int64
	for i := range x {
		carry += ((x[i] + p[i]&add) ^ negate) - negate
		x[i] = carry & limbMask
		carry >>= limbBits
	}
	x[len(x)-1] += carry << limbBits
}

// batch runs limbBits steps, given as many low bits of f and g.
func batch(zeta, f, g int64) (int64, matrix) {
	total := matrix{u: 1, r: 1}
	for range limbBits / packedSteps {
		var m matrix
		zeta, m = packedBatch(zeta, f, g)
		f, g = (m.u*f+m.v*g)>>packedSteps, (m.q*f+m.r*g)>>packedSteps
		total = matrix{
			m.u*total.u + m.v*total.q, m.u*total.v + m.v*total.r,
			m.q*total.u + m.r*total.q, m.q*total.v + m.r*total.r,
		}
	}
	return zeta, total
}

// packedBatch runs packedSteps steps. A step does the same to f and g as to
// their rows of the matrix, so each shares a word with its row, as three signed
// parts: 20 bits of the number, then two entries of at most 2^20 in size.
func packedBatch(zeta, f, g int64) (int64, matrix) {
	const first, second = packedSteps, 2*packedSteps + 2
	// Keep the low bits of f and g, sign-extended.
	f = f << (64 - first) >> (64 - first)
	g = g << (64 - first) >> (64 - first)
	// Start from the identity matrix, times 2^packedSteps.
	f += 1 << (first + packedSteps)
	g += 1 << (second + packedSteps)
	for range packedSteps {
		positive := zeta >> 63 // the mask of delta > 0
		odd := -(g & 1)
		swap := positive & odd
		addend := ((f ^ positive) - positive) & odd
		f ^= (f ^ g) & swap
		g = (g + addend) >> 1
		zeta = (zeta ^ swap) - 1
	}
	unpack := func(x int64) (int64, int64) {
		x = (x + 1<<(first-1)) >> first
		high := (x + 1<<(second-first-1)) >> (second - first)
		return x - (high << (second - first)), high
	}
	var m matrix
	m.u, m.v = unpack(f)
	m.q, m.r = unpack(g)
	return zeta, m
}

// An accumulator is a signed 128-bit number.
type accumulator struct{ high, low uint64 }

// plus returns a + x*y.
func (a accumulator) plus(x, y int64) accumulator {
	high, low := bits.Mul64(uint64(x), uint64(y))
	high -= uint64(((x >> 63) & y) + ((y >> 63) & x)) // turns the unsigned product into the signed one
	low, carry := bits.Add64(a.low, low, 0)
	high, _ = bits.Add64(a.high, high, carry)
	return accumulator{high, low}
}

// shift returns the low limb, and the rest.
func (a accumulator) shift() (int64, accumulator) {
	return int64(a.low & limbMask), accumulator{uint64(int64(a.high) >> limbBits), a.low>>limbBits | a.high<<(64-limbBits)}
}

// apply updates f and g. The divisions are exact.
func (m *matrix) apply(f, g []int64) {
	_, a := accumulator{}.plus(m.u, f[0]).plus(m.v, g[0]).shift()
	_, b := accumulator{}.plus(m.q, f[0]).plus(m.r, g[0]).shift()
	for i := 1; i < len(f); i++ {
		f[i-1], a = a.plus(m.u, f[i]).plus(m.v, g[i]).shift()
		g[i-1], b = b.plus(m.q, f[i]).plus(m.r, g[i]).shift()
	}
	f[len(f)-1], g[len(f)-1] = int64(a.low), int64(b.low)
}

// applyModulo updates d and e mod p, and keeps them in (-2p, p).
func (m *matrix) applyModulo(d, e, p []int64, negInverse int64) {
	last := len(d) - 1
	// multiple returns the k for which x*d + y*e + k*p is divisible by 2^limbBits.
	// It starts from the k that has the effect of adding p to d and to e where they
	// are negative, and lowers that by less than 2^limbBits.
	multiple := func(x, y int64) int64 {
		k := (x & (d[last] >> 63)) + (y & (e[last] >> 63))
		return k - ((k - negInverse*(x*d[0]+y*e[0])) & limbMask)
	}
	j, k := multiple(m.u, m.v), multiple(m.q, m.r)
	_, a := accumulator{}.plus(m.u, d[0]).plus(m.v, e[0]).plus(j, p[0]).shift()
	_, b := accumulator{}.plus(m.q, d[0]).plus(m.r, e[0]).plus(k, p[0]).shift()
	for i := 1; i < len(d); i++ {
		d[i-1], a = a.plus(m.u, d[i]).plus(m.v, e[i]).plus(j, p[i]).shift()
		e[i-1], b = b.plus(m.q, d[i]).plus(m.r, e[i]).plus(k, p[i]).shift()
	}
	d[last], e[last] = int64(a.low), int64(b.low)
}
