package main

import (
	"fmt"
	"math/big"

	"github.com/mmcloughlin/avo/build"
	ops "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/keyrace/keyrace/asm/internal/emit"
	"github.com/keyrace/keyrace/asm/internal/loops"
)

// The isogeny primes also get AVX2 kernels, on internal/crypto/arith/fp2's pairs: two elements
// of the quadratic field, whose four coordinates fill a register's four lanes.
// A coordinate is n signed limbs, each in the low half of its lane.
//
// Limbs are short so that a column of products fits a lane with no carries.
// If the factors' limbs are at most u and v times 2^27, with uv <= 8, a column of
// p751 is at most 2*27*uv*2^54 for the product, and 14*2^28*2^27 for the reduction:
// 460*2^54, which is below 2^63.
const (
	limbBits = 28
	// blockLimbs is the size of the parts that Karatsuba's method multiplies.
	blockLimbs = 9
	// tileColumns is how many columns are summed at once, in registers.
	tileColumns = 6
	vectorBytes = 32
	// pairType points to an fp2.Pair, which has room for the larger prime.
	pairType = "*[27][4]uint64"
)

// writeLanes generates the kernels of the primes, each of which is -1 modulo a
// high power of two.
func writeLanes(primes ...*big.Int) {
	for _, p := range primes {
		f := newLaneField(p)
		f.product()
		f.mix()
		f.add()
		f.swap()
	}
	emit.AMD64("internal/crypto/arith/fp2", "lanes")
}

type laneField struct {
	bits, limbs int
	// next is the limbs of p + 1, without the first skip of them, which are zero.
	next vectors
	skip int
	// The constants of the carries; see reduce.
	mask, half, noCarry, bias, centredBias ops.Mem
}

// vectors are the limbs of a number, or its columns, in memory.
type vectors []ops.Mem

func vectorsAt(base ops.Mem, first, count int) vectors {
	v := make(vectors, count)
	for i := range v {
		v[i] = base.Offset(vectorBytes * (first + i))
	}
	return v
}

func newLaneField(p *big.Int) *laneField {
	f := &laneField{bits: p.BitLen(), limbs: (p.BitLen() + limbBits - 1) / limbBits}
	rest := sum(p, 1)
	f.skip = int(rest.TrailingZeroBits()) / limbBits
	if f.limbs%blockLimbs != 0 || f.skip < tileColumns {
		panic(fmt.Sprintf("the lane kernels do not fit the prime of %d bits", f.bits))
	}

	pool := build.GLOBL(f.name("constants"), build.RODATA|build.NOPTR)
	size := 0
	broadcast := func(x uint64) ops.Mem {
		for range 4 {
			build.DATA(size, ops.U64(x))
			size += 8
		}
		return pool.Offset(size - vectorBytes)
	}
	const half, noCarry = 1 << (limbBits - 1), 1 << (63 - limbBits)
	f.mask = broadcast(1<<limbBits - 1)
	f.half = broadcast(half)
	f.noCarry = broadcast(noCarry)
	f.bias = broadcast(1<<63 - noCarry)
	f.centredBias = broadcast(1<<63 - noCarry + half)
	for i := range f.limbs {
		limb := new(big.Int)
		rest.DivMod(sum(rest, half), power(2, limbBits), limb)
		if i >= f.skip {
			f.next = append(f.next, broadcast(limb.Uint64()-half))
		}
	}
	return f
}

func (f *laneField) name(op string) string { return fmt.Sprint(op, f.bits) }

func pointer(parameter string) ops.Mem {
	return ops.Mem{Base: build.Load(build.Param(parameter), build.GP64())}
}

// pair returns the limbs of the pair that a parameter points to.
func (f *laneField) pair(parameter string) vectors {
	return vectorsAt(pointer(parameter), 0, f.limbs)
}

func loadVector(m ops.Mem) reg.VecVirtual {
	v := build.YMM()
	build.VMOVDQU(m, v)
	return v
}

func (f *laneField) mix() {
	loops.Kernel(f.name("mix"), "func(z, x "+pairType+", m *[2][4]int64)", "is Mix.")
	z, x := f.pair("z"), f.pair("x")
	m := vectorsAt(pointer("m"), 0, 2)
	signs := []reg.VecVirtual{loadVector(m[0]), loadVector(m[1])}
	for i := range z {
		terms := []reg.VecVirtual{build.YMM(), build.YMM()}
		for j, term := range terms {
			build.VBROADCASTI128(x[i].Offset(16*j), term)
			build.VPSIGND(signs[j], term, term)
		}
		build.VPADDD(terms[0], terms[1], terms[0])
		build.VMOVDQU(terms[0], z[i])
	}
	loops.End()
}

func (f *laneField) add() {
	loops.Kernel(f.name("add"), "func(z, x, y "+pairType+")", "is Add.")
	z, x, y := f.pair("z"), f.pair("x"), f.pair("y")
	for i := range z {
		total := loadVector(x[i])
		build.VPADDD(y[i], total, total)
		build.VMOVDQU(total, z[i])
	}
	loops.End()
}

func (f *laneField) swap() {
	loops.Kernel(f.name("swap"), "func(mask uint64, x, y "+pairType+")", "is Swap.")
	x, y := f.pair("x"), f.pair("y")
	mask := build.YMM()
	build.VMOVQ(build.Load(build.Param("mask"), build.GP64()), mask.AsX())
	build.VPBROADCASTQ(mask.AsX(), mask)
	for i := range x {
		a, b := loadVector(x[i]), loadVector(y[i])
		difference := build.YMM()
		build.VPXOR(a, b, difference)
		build.VPAND(mask, difference, difference)
		build.VPXOR(difference, a, a)
		build.VPXOR(difference, b, b)
		build.VMOVDQU(a, x[i])
		build.VMOVDQU(b, y[i])
	}
	loops.End()
}
