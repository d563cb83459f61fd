package main

import (
	"fmt"
	"math"
	"slices"
)

// fma is the level of AVX2. A limb of a factor is a double that holds a signed
// integer, of size at most fmaBound.
//
// Two fused multiply-adds give a whole product of such limbs (Emmart, Zheng and
// Weems, "Faster modular exponentiation using double precision floating point
// arithmetic on the GPU", 2018). The first adds it to highBias, which rounds it
// to a multiple of 2^51. The second gives what was rounded off, exactly. Five
// limbs then take half the instructions of ten limbs with 32-bit products.
//
// Every double is an integer below 2^104. So none is subnormal, which is the one
// case in which these instructions take longer.
type fma struct{ *builder }

const (
	fmaBound = 1<<50 + 1<<16
	// The doubles within 2^102 of highBias are 2^51 apart, and those within 2^51 of
	// lowBias are 1 apart. In either range, a double's bits count those steps.
	highBias = 3 << 102
	lowBias  = 3 << 51
	// chain is how many products share one pair of biases.
	chain = 2
	// These constants do not compile if a chain can leave either range.
	_ = uint((1<<102 - chain*fmaBound*fmaBound) >> 64)
	_ = uint(1<<51 - chain<<50)
)

func (f fma) double(x float64) *vector { return f.constant(splat(math.Float64bits(x))) }

func (f fma) addDoubles(x, y *vector) *vector { return f.emit("VADDPD", commutes, 3, x, y) }

func (f fma) subDoubles(x, y *vector) *vector { return f.emit("VSUBPD", 0, 3, y, x) }

func (f fma) small(n uint64) uint64 { return math.Float64bits(float64(n)) }

func (f fma) sumProducts(pairs [][2]*vector) (low, high []integer, shift int) {
	for group := range slices.Chunk(pairs, chain) {
		rounded := f.double(highBias)
		// Starting from this, the first remainder comes out with lowBias added.
		previous := f.double(highBias + lowBias)
		var remainders *vector
		for _, p := range group {
			rounded = f.emit("VFMADD231PD", commutes|accumulates, 4, p[0], p[1], rounded)
			rounded.deferred = true
			remainder := f.emit("VFMSUB231PD", commutes|accumulates, 4, p[0], p[1], f.subDoubles(rounded, previous))
			if remainders != nil {
				remainder = f.addDoubles(remainders, remainder)
			}
			previous, remainders = rounded, remainder
		}
		count := uint64(len(group))
		high = append(high, integer{rounded, splat(math.Float64bits(highBias)), count * (fmaBound*fmaBound>>limbBits + 1)})
		low = append(low, integer{remainders, splat(math.Float64bits(lowBias)), count << 50})
	}
	return low, high, 0
}

// carry rounds each limb to the nearest multiple of 2^51, and moves that to the
// next limb, all at once. AVX2 has no signed shift, so it raises the limbs first.
func (f fma) carry(x wide) (z factor) {
	const half, carryBias, exponent = 1 << (limbBits - 1), 1 << 11, 1 << 52
	var low, carries [limbs]*vector
	for i := limbs - 1; i >= 0; i-- {
		require(19*(x[i].bound>>limbBits+1) <= fmaBound-half, "a carry")
		raised := f.raised(x[i], carryBias<<limbBits+half)
		carries[i] = f.shiftRight(raised, limbBits)
		low[i] = f.or(f.double(exponent), f.and(raised, splat(limbMask)))
	}
	for i := limbs - 1; i > 0; i-- {
		z[i] = f.subDoubles(f.plus(low[i], carries[i-1]), f.double(exponent+half+carryBias))
	}
	wrapped := f.emit("VPMULUDQ", commutes, 3, f.constant(splat(19)), carries[limbs-1])
	z[0] = f.subDoubles(f.plus(low[0], wrapped), f.double(exponent+half+19*carryBias))
	return z
}

func (f fma) widen(x factor) (z wide) {
	for i := range z {
		z[i] = integer{f.addDoubles(f.double(lowBias), x[i]), splat(math.Float64bits(lowBias)), fmaBound}
	}
	return z
}

// signs has nothing to do, because VBLENDVPD reads only the sign bits.
func (f fma) signs(x *vector) *vector { return x }

func (f fma) choose(mask, x, y *vector) *vector {
	return f.emit("VBLENDVPD", maskFirst, 1, mask, x, y)
}

func (f fma) blend(which laneSet, x, y *vector) *vector {
	return f.emit(fmt.Sprintf("VBLENDPD $%d,", which), 0, 1, x, y)
}

func (f fma) halves(x *vector) *vector { return f.emit("VPERM2F128 $1,", registersOnly, 3, x, x) }
