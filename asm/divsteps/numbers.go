package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"

	"github.com/keyrace/keyrace/asm/internal/vec"
)

// The long numbers f, g, d and e are in the four lanes of vectors, in digits of
// half a limb. The last digit is a signed number of 32 bits.
const (
	digitBits = limbBits / 2
	digits    = 2*limbs - 1
	laneOfD   = 2
)

// numbers is the long numbers, in the frame.
type numbers struct {
	// modulus has p in the lanes of d and e, and zero in the others.
	values, modulus [digits]Mem
	negInverse      Op
}

func digitMask() Mem { return vec.Splat(vec.Y, uint64(1<<digitBits-1)) }

// do returns a new register with the result of an instruction.
func do(instruction func(a, b, c Op), a, b Op) Op {
	result := YMM()
	instruction(a, b, result)
	return result
}

func add(x, y Op) Op { return vec.Y.Do(VPADDQ, x, y) }

// times multiplies the signed low halves of the lanes.
func times(x, y Op) Op { return vec.Y.Do(VPMULDQ, x, y) }

// split returns a word's low digit, and the rest, of which only 32 bits are right.
func split(x Op) [2]Op { return [2]Op{do(VPAND, digitMask(), x), vec.Y.Do(VPSRLQ, U8(digitBits), x)} }

// partners exchanges f with g, and d with e.
func partners(x Op) Op { return vec.Y.Do(VPSHUFD, U8(0b01001110), x) }

func broadcast(word Op) Op { return vec.Y.Do(VPBROADCASTQ, word) }

// blend returns x in the lanes whose 32-bit halves are in the mask, and else y.
func blend(mask uint8, x, y Op) Op {
	result := YMM()
	VPBLENDD(U8(mask), x, y, result)
	return result
}

// alternating returns two words of memory as the lanes (x, y, x, y).
func alternating(x, y Op) Op { return blend(0b11001100, broadcast(y), broadcast(x)) }

// loadNumbers reads the kernel's arguments. f starts as p.
func loadNumbers() *numbers {
	n := &numbers{negInverse: saved(Load(Param("negInverse"), GP64()))}
	scratch := vec.Scratch(2 * digits * int(vec.Y))
	for i := range digits {
		n.values[i] = scratch.Offset(i * int(vec.Y))
		n.modulus[i] = scratch.Offset((digits + i) * int(vec.Y))
	}
	d, e, g, p := vec.Pointer("dLimbs"), vec.Pointer("eLimbs"), vec.Pointer("gLimbs"), vec.Pointer("pLimbs")
	deLanes := vec.Table("deLanes", []int64{0, 0, -1, -1})
	for i := range limbs {
		at := 8 * i
		values := split(blend(0b11110000, alternating(d.Offset(at), e.Offset(at)), alternating(p.Offset(at), g.Offset(at))))
		modulus := split(do(VPAND, deLanes, broadcast(p.Offset(at))))
		for part := range min(2, digits-2*i) {
			VMOVDQU(values[part], n.values[2*i+part])
			VMOVDQU(modulus[part], n.modulus[2*i+part])
		}
	}
	return n
}

// digit returns the place of one lane's digit.
func (n *numbers) digit(i, lane int) Mem { return n.values[i].Offset(8 * lane) }

// storeD writes d to the kernel's argument.
func (n *numbers) storeD() {
	d := vec.Pointer("dLimbs")
	for i := range limbs - 1 {
		limb := copied(n.digit(2*i+1, laneOfD))
		SHLQ(U8(digitBits), limb)
		ADDQ(n.digit(2*i, laneOfD), limb)
		MOVQ(limb, d.Offset(8*i))
	}
	last := GP64()
	MOVLQSX(n.digit(digits-1, laneOfD), last)
	MOVQ(last, d.Offset(8*(limbs-1)))
}

// apply returns the pieces that do what apply and applyModulo do in Go. Piece
// number i + 3 gives digit i of the results.
//
// A column has six products. Those with low digits are each below 2^60 in size,
// those with the matrix's high digits are so together, and the last is below 2^61.
func (n *numbers) apply(m matrix) []piece {
	// Each number is multiplied by its own entry, and its partner by the other.
	var own, other, multiple [2]Op
	pieces := []piece{func() {
		diagonal, antidiagonal := alternating(m[0][0], m[1][1]), alternating(m[0][1], m[1][0])
		own, other = split(diagonal), split(antidiagonal)
		negative := vec.Y.Do(VPSRAD, U8(31), vec.Y.Do(VPSHUFD, U8(0b10100000), n.values[digits-1]))
		multiple = split(add(do(VPAND, negative, diagonal), do(VPAND, partners(negative), antidiagonal)))
	}}
	// AVX2 has no signed shift, so each column is raised by 2^63 before it carries.
	const raise, raisedCarry = 1 << 63, 1 << (63 - digitBits)
	var carry Op
	var value, partner [digits]Op
	for column := range digits + 1 {
		pieces = append(pieces, func() {
			var sum Op = vec.Splat(vec.Y, uint64(raise))
			if column > 0 {
				sum = vec.Splat(vec.Y, uint64(raise-raisedCarry))
			}
			if column < digits {
				value[column] = vec.Y.Load(n.values[column])
				partner[column] = partners(value[column])
			}
			for part := 1; part >= 0; part-- {
				i := column - part
				if i < 0 || i == digits {
					continue
				}
				sum = add(sum, add(times(value[i], own[part]), times(partner[i], other[part])))
				if i > 0 {
					sum = add(sum, times(n.modulus[i], multiple[part]))
				}
			}
			if column > 0 {
				sum = add(sum, carry)
			}
			if column < len(multiple) {
				// Lower this digit of the multiple of p, so that the column's digit becomes zero.
				excess := vec.Y.Do(VPSUBQ, times(broadcast(n.negInverse), sum), multiple[column])
				multiple[column] = vec.Y.Do(VPSUBQ, do(VPAND, digitMask(), excess), multiple[column])
				sum = add(sum, times(n.modulus[0], multiple[column]))
			} else {
				VMOVDQU(do(VPAND, digitMask(), sum), n.values[column-2])
			}
			carry = vec.Y.Do(VPSRLQ, U8(digitBits), sum)
		})
	}
	return append(pieces, func() { VMOVDQU(carry, n.values[digits-1]) })
}
