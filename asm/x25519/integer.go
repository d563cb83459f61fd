package main

import (
	"fmt"
	"log"
)

// An integer is a signed number in each lane, of size at most bound. Its vector
// holds the number plus offset, mod 2^64. Sums carry their offsets along, so that
// one instruction removes them all.
type integer struct {
	*vector
	offset words
	bound  uint64
}

// maxBound keeps the sum of two bounds from overflowing.
const maxBound = 1 << 62

// require stops the generator if a bound that the arithmetic needs is not met.
func require(met bool, what string) {
	if !met {
		log.Fatal("out of bounds: ", what)
	}
}

// A laneSet has a bit for each lane.
type laneSet int

func (s laneSet) mask() (w words) {
	for i := range w {
		w[i] = -uint64(s >> i & 1)
	}
	return w
}

func (b *builder) and(x *vector, w words) *vector {
	return b.emit("VANDPD", commutes, 1, b.constant(w), x)
}

func (b *builder) or(x, y *vector) *vector { return b.emit("VORPD", commutes, 1, x, y) }

func (b *builder) shiftLeft(x *vector, count int) *vector {
	return b.emit(fmt.Sprintf("VPSLLQ $%d,", count), registersOnly, 1, x)
}

func (b *builder) shiftRight(x *vector, count int) *vector {
	return b.emit(fmt.Sprintf("VPSRLQ $%d,", count), registersOnly, 1, x)
}

func (b *builder) plus(x, y *vector) *vector { return b.emit("VPADDQ", commutes, 1, x, y) }

func (b *builder) minus(x, y *vector) *vector { return b.emit("VPSUBQ", 0, 1, y, x) }

// add returns x + y. An integer without a vector is zero.
func (b *builder) add(x, y integer) integer {
	if x.vector == nil {
		return y
	}
	if y.vector == nil {
		return x
	}
	z := integer{vector: b.plus(x.vector, y.vector), bound: x.bound + y.bound}
	require(z.bound <= maxBound, "a sum")
	for i := range z.offset {
		z.offset[i] = x.offset[i] + y.offset[i]
	}
	return z
}

func (b *builder) sub(x, y integer) integer {
	z := integer{vector: b.minus(x.vector, y.vector), bound: x.bound + y.bound}
	require(z.bound <= maxBound, "a difference")
	for i := range z.offset {
		z.offset[i] = x.offset[i] - y.offset[i]
	}
	return z
}

// times19 takes shifts and sums, because AVX2 has no product of 64 bits.
func (b *builder) times19(x integer) integer {
	require(x.bound <= maxBound/16, "a multiple")
	sixteen := integer{vector: b.shiftLeft(x.vector, 4), bound: x.bound << 4}
	for i := range x.offset {
		sixteen.offset[i] = x.offset[i] << 4
	}
	return b.add(b.add(x, x), b.add(sixteen, x))
}

// negate changes the sign in some lanes. The complement of a word is its negative, less 1.
func (b *builder) negate(x integer, which laneSet) integer {
	x.vector = b.emit("VXORPD", commutes, 1, b.constant(which.mask()), x.vector)
	for i, mask := range which.mask() {
		x.offset[i] ^= mask
	}
	return x
}

// keep sets the other lanes to zero.
func (b *builder) keep(x integer, which laneSet) integer {
	x.vector = b.and(x.vector, which.mask())
	for i, mask := range which.mask() {
		x.offset[i] &= mask
	}
	return x
}

// neighbours exchanges lane 0 with 1, and 2 with 3.
func (b *builder) neighbours(x integer) integer {
	x.vector = b.emit("VPSHUFD $0x4e,", 0, 1, x.vector)
	x.offset = words{x.offset[1], x.offset[0], x.offset[3], x.offset[2]}
	return x
}

// raised returns a vector that holds x + amount, which is never negative.
func (b *builder) raised(x integer, amount uint64) *vector {
	require(x.bound <= amount, "a negative limb")
	var correction words
	for i := range correction {
		correction[i] = amount - x.offset[i]
	}
	return b.plus(b.constant(correction), x.vector)
}
