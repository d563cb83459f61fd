package main

import (
	"math"

	"github.com/keyrace/keyrace/asm/internal/fips203"
	"github.com/keyrace/keyrace/asm/internal/neon"
)

// overQ returns x·2^shift/q, rounded.
func overQ(x, shift int) int { return int(math.Round(math.Ldexp(float64(x), shift) / q)) }

// A factor is a constant c in each lane, in (-q/2, q/2), and c·2¹⁵/q, rounded.
type factor struct{ value, quotient neon.V }

func factorVectors(c func(lane int) int) (value, quotient vector) {
	return halfwords(func(i int) int { return fips203.Centered(c(i)) }),
		halfwords(func(i int) int { return overQ(fips203.Centered(c(i)), 15) })
}

// fixedFactor returns a factor that is the same in every lane and iteration.
func (k *kernel) fixedFactor(c int) factor {
	value, quotient := factorVectors(func(int) int { return c })
	return factor{k.constant(value), k.constant(quotient)}
}

// varyingFactor loads a factor from the loop's table.
func (k *kernel) varyingFactor(c func(iteration, lane int) int) factor {
	in := func(iteration int) (vector, vector) {
		return factorVectors(func(lane int) int { return c(iteration, lane) })
	}
	valueIn := func(iteration int) vector {
		value, _ := in(iteration)
		return value
	}
	quotientIn := func(iteration int) vector {
		_, quotient := in(iteration)
		return quotient
	}
	v := k.varying(valueIn, quotientIn)
	return factor{v[0], v[1]}
}

// multiply multiplies each x by its factor modulo q, by Barrett's method. It
// takes them side by side, for the cores that run in order.
func (k *kernel) multiply(xs []neon.V, factors []factor) {
	quotients := make([]neon.V, len(xs))
	for i, x := range xs {
		quotients[i] = k.op("sqrdmulh", neon.H8, x, factors[i].quotient)
		k.Op("mul", neon.H8, x, x, factors[i].value)
	}
	for i, x := range xs {
		k.Op("mls", neon.H8, x, quotients[i], k.constant(splat(q)))
	}
	k.release(quotients...)
}

// productBound returns a bound on what multiply or reduce gives for |x| ≤ bound.
// The quotient is off by 1/2 for its own rounding, and by less than |x|/2¹⁶ for
// the factor's. So for any x, the result is in (-q, q).
func productBound(bound int) int { return q * (1<<15 + bound) >> 16 }

// reduce is multiply for the factor 1.
func (k *kernel) reduce(x neon.V) {
	quotient := k.op("sqrdmulh", neon.H8, x, k.constant(splat(overQ(1, 15))))
	k.Op("mls", neon.H8, x, quotient, k.constant(splat(q)))
	k.release(quotient)
}

// canonical brings any coefficients into [0, q).
func (k *kernel) canonical(xs []neon.V) {
	for _, x := range xs {
		k.reduce(x)
	}
	for _, x := range xs { // Without its sign, a negative x is larger than x + q.
		raised := k.op("add", neon.H8, x, k.constant(splat(q)))
		k.Op("umin", neon.H8, x, x, raised)
		k.release(raised)
	}
}

// Most loops take this many vectors in an iteration.
const (
	batch     = 8
	batchSize = batch * neon.VectorSize
	batches   = polySize / batchSize
)

func addAndSubtract() {
	const f, other neon.R = 0, 1
	combine := func(name, instruction string) {
		k := begin(name, "f, other *[256]int16", "")
		k.loop(batches, steps{f: batchSize, other: batchSize}, func() {
			a, b := k.load(f, 0, batch), k.load(other, 0, batch)
			for i := range a {
				k.Op(instruction, neon.H8, a[i], a[i], b[i])
			}
			k.Store(f, 0, a...)
		})
		k.end()
	}
	combine("add", "add")
	combine("subtract", "sub")
}

func normalize() {
	const f neon.R = 0
	k := begin("normalize", "f *[256]int16", "")
	k.loop(batches, steps{f: batchSize}, func() {
		xs := k.load(f, 0, batch)
		k.canonical(xs)
		k.Store(f, 0, xs...)
	})
	k.end()
}
