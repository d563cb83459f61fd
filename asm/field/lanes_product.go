package main

import (
	"github.com/mmcloughlin/avo/build"
	ops "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/keyrace/keyrace/asm/internal/loops"
)

// A factor gives a limb of one side of a lane-by-lane product.
type factor func(limb int) reg.VecVirtual

// A term is the two sides of such a product.
type term [2]factor

// A block is the scratch space of one of Karatsuba's products: the sides of up
// to two terms, and the columns of their sum.
type block struct {
	sides   [2][2]vectors
	columns vectors
}

const (
	blockColumns = 2*blockLimbs - 1
	blockVectors = 4*blockLimbs + blockColumns
)

func blockAt(base ops.Mem, index int) (b block) {
	all := vectorsAt(base, index*blockVectors, blockVectors)
	for i := range 4 {
		b.sides[i/2][i%2] = all[:blockLimbs]
		all = all[blockLimbs:]
	}
	b.columns = all
	return b
}

// blocks cuts each side into parts of blockLimbs limbs. Block (i, i) multiplies
// x_i by y_i. Block (i, j), for i < j, multiplies x_i - x_j by y_j - y_i, which with
// the blocks (i, i) and (j, j) makes x_i*y_j + x_j*y_i.
func (f *laneField) blocks() (blocks [][2]int) {
	for j := range f.limbs / blockLimbs {
		for i := range j + 1 {
			blocks = append(blocks, [2]int{i, j})
		}
	}
	return blocks
}

// product is one routine for products and squares, so that both, with their
// shared reduction, stay in the processor's cache of decoded instructions.
func (f *laneField) product() {
	loops.Kernel(f.name("product"), "func(z, x, y "+pairType+")", "is Mul. If x and y are one pointer, it is Square.")
	inBlocks, steps := len(f.blocks())*blockVectors, f.limbs+1
	scratch := ops.Mem{Base: build.GP64()}
	build.LEAQ(build.AllocLocal((inBlocks+steps+1)*vectorBytes).Offset(vectorBytes-1), scratch.Base)
	build.ANDQ(ops.I8(-vectorBytes), scratch.Base)

	x, y := f.pair("x"), f.pair("y")
	build.CMPQ(x[0].Base, y[0].Base)
	build.JEQ(ops.LabelRef("square"))
	f.multiply("productBlock", scratch, productTerms(x, y)...)
	build.JMP(ops.LabelRef("reduce"))
	build.Label("square")
	f.multiply("squareBlock", scratch, squareTerm(x))
	build.Label("reduce")
	f.reduce(f.pair("z"), f.columns(scratch), vectorsAt(scratch, inBlocks, steps))
	loops.End()
}

// Shuffles of the two coordinates of each element, for VPSHUFD.
const (
	exchanged      = ops.U8(0b01_00_11_10)
	imaginaryTwice = ops.U8(0b11_10_11_10)
)

func shuffled(x vectors, order ops.U8) factor {
	return func(i int) reg.VecVirtual {
		v := build.YMM()
		build.VPSHUFD(order, x[i], v)
		return v
	}
}

func realTwice(x vectors) factor {
	return func(i int) reg.VecVirtual {
		v := build.YMM()
		build.VMOVDDUP(x[i], v)
		return v
	}
}

// productTerms is (a + bi)(c + di) = (a, b)(c, c) + (-b, a)(d, d).
func productTerms(x, y vectors) []term {
	signs, ones := build.YMM(), build.YMM()
	build.VPCMPEQD(signs, signs, signs)
	build.VPSRLD(ops.U8(31), signs, ones)
	build.VPUNPCKLQDQ(ones, signs, signs)
	plain := func(i int) reg.VecVirtual { return loadVector(x[i]) }
	negatedAndSwapped := func(i int) reg.VecVirtual {
		v := shuffled(x, exchanged)(i)
		build.VPSIGND(signs, v, v)
		return v
	}
	return []term{{plain, realTwice(y)}, {negatedAndSwapped, shuffled(y, imaginaryTwice)}}
}

// squareTerm is (a + bi)^2 = (a + b, 2a)(a - b, b).
func squareTerm(x vectors) term {
	left := func(i int) reg.VecVirtual {
		v := shuffled(x, exchanged)(i)
		build.VPADDD(realTwice(x)(i), v, v)
		return v
	}
	right := func(i int) reg.VecVirtual {
		v := loadVector(x[i])
		imaginary := build.YMM()
		build.VPSRLDQ(ops.U8(8), v, imaginary)
		build.VPSUBD(imaginary, v, v)
		return v
	}
	return term{left, right}
}

// multiply fills the blocks' columns for a sum of terms.
func (f *laneField) multiply(label string, scratch ops.Mem, terms ...term) {
	for limb := range blockLimbs {
		for t, sides := range terms {
			for side, get := range sides {
				parts := make([]reg.VecVirtual, f.limbs/blockLimbs)
				for i := range parts {
					parts[i] = get(i*blockLimbs + limb)
				}
				for index, of := range f.blocks() {
					v := parts[of[0]]
					if of[0] != of[1] {
						v = build.YMM()
						build.VPSUBD(parts[of[1-side]], parts[of[side]], v)
					}
					build.VMOVDQU(v, blockAt(scratch, index).sides[t][side][limb])
				}
			}
		}
	}

	current := ops.Mem{Base: build.GP64()}
	build.MOVQ(scratch.Base, current.Base)
	loops.Repeat(label, len(f.blocks()), func() {
		b := blockAt(current, 0)
		for first := 0; first < blockColumns; first += tileColumns {
			sums := make(tile, min(tileColumns, blockColumns-first))
			for _, sides := range b.sides[:len(terms)] {
				sums.convolve(sides[0], sides[1], first)
			}
			for c, total := range sums {
				build.VMOVDQU(total, b.columns[first+c])
			}
		}
	}, loops.Over(current, blockVectors*vectorBytes))
}

// A tile is the sums of some adjacent columns. One with no terms yet is nil.
type tile []reg.VecVirtual

// convolve adds to the tile the columns of x*y, from the one numbered first.
// Each limb is loaded once.
func (sums tile) convolve(x, y vectors, first int) {
	window := make([]reg.VecVirtual, len(y))
	for i := range x {
		var left reg.VecVirtual
		for c := len(sums) - 1; c >= 0; c-- {
			j := first + c - i
			if j < 0 || j >= len(y) {
				continue
			}
			if left == nil {
				left = loadVector(x[i])
			}
			if window[j] == nil {
				window[j] = loadVector(y[j])
			}
			product := build.YMM()
			build.VPMULDQ(left, window[j], product)
			if sums[c] == nil {
				sums[c] = product
			} else {
				build.VPADDQ(product, sums[c], sums[c])
			}
		}
	}
}

// columns returns, for each column of the whole product, the blocks' columns
// that add up to it. Those may overflow, but their sum does not.
func (f *laneField) columns(scratch ops.Mem) []vectors {
	columns := make([]vectors, 2*f.limbs)
	for index, of := range f.blocks() {
		for other := range f.limbs / blockLimbs {
			if of[0] != of[1] && other != of[1] {
				continue
			}
			for c, column := range blockAt(scratch, index).columns {
				at := (of[0]+other)*blockLimbs + c
				columns[at] = append(columns[at], column)
			}
		}
	}
	return columns
}

// reduce is Montgomery's, with R = 2^(28(n + 1)). The extra step leaves z so close
// to [0, p) that only the magnitudes of its limbs need a bound. z's limbs are centred.
//
// As p = -1 modulo a limb, each quotient is its column's low bits. The low limbs
// of p + 1 are zero, so a tile needs the quotients of earlier tiles only.
//
// AVX2 has no signed shift of a lane. So each column is raised by 2^63, and each
// carry is thereby 2^35 too high, which the next column's bias allows for.
func (f *laneField) reduce(z vectors, columns []vectors, quotients vectors) {
	carry := loadVector(f.noCarry)
	for first := 0; first < len(columns); first += tileColumns {
		sums := make(tile, min(tileColumns, len(columns)-first))
		for c := range sums {
			bias := f.bias
			if first+c >= len(quotients) {
				bias = f.centredBias
			}
			sums[c] = loadVector(bias)
			for _, part := range columns[first+c] {
				build.VPADDQ(part, sums[c], sums[c])
			}
		}
		sums.convolve(quotients, f.next, first-f.skip)
		for c, total := range sums {
			build.VPADDQ(carry, total, total)
			build.VPSRLQ(ops.U8(limbBits), total, carry)
			build.VPAND(f.mask, total, total)
			if limb := first + c - len(quotients); limb < 0 {
				build.VMOVDQU(total, quotients[first+c])
			} else {
				build.VPSUBD(f.half, total, total)
				build.VMOVDQU(total, z[limb])
			}
		}
	}
	build.VMOVDQU(carry, z[len(z)-1])
}
