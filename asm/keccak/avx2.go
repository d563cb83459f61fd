package main

import (
	"fmt"
	"math/bits"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/keyrace/keyrace/asm/internal/keccakf"
	"github.com/keyrace/keyrace/asm/internal/loops"
	"github.com/keyrace/keyrace/asm/internal/vec"
)

// vectors is the vector unit, with AVX2, which cannot rotate.
type vectors struct{}

func (vectors) size() int { return 32 }

func (vectors) move(from, to Op) { VMOVDQU(from, to) }

func (vectors) xor(a, b, dst Op) { VPXOR(a, b, dst) }

func (vectors) andNot(a, b, dst Op) { VPANDN(a, b, dst) }

func (vectors) rotate(n int, src, dst, spare Op) {
	switch {
	case n == 0:
	case n%8 == 0:
		order := make([]uint8, 32)
		for i := range order {
			order[i] = uint8(i&8 | (i-n/8)&7)
		}
		VPSHUFB(vec.Table(fmt.Sprint("rotate", n), order), src, dst)
	default:
		VPSRLQ(U8(64-n), src, spare)
		if n == 1 {
			VPADDQ(src, src, dst) // More ports can add than shift.
		} else {
			VPSLLQ(U8(n), src, dst)
		}
		VPOR(spare, dst, dst)
	}
}

func (vectors) addConstant(constant func(Op) Mem, dst, spare Op) { VPXOR(constant(spare), dst, dst) }

func vectorMachine() machine {
	return machine{
		unit:   vectors{},
		parity: [5]Op{Y0, Y1, Y2, Y3, Y4},
		theta:  [5]Op{Y5, Y6, Y7, Y8, Y9},
		row:    [5]Op{Y10, Y11, Y12, Y13, Y14},
		spare:  Y15,
	}
}

// A rotation by whole bytes is one instruction, and any other is three. Only two of ρ's
// rotations are by whole bytes, but three are if all are increased by either of these
// amounts. Rounds use them alternately: they add up to 64, so two rounds undo them.
const firstExtra, secondExtra = 28, 64 - 28

// rotatedConstants returns the round constants for four lanes, each rotated as its
// round's output is.
func rotatedConstants() Mem {
	var words []uint64
	for i := range rounds {
		constant := keccakf.Constant(i)
		if i%2 == 0 {
			constant = bits.RotateLeft64(constant, firstExtra)
		}
		words = append(words, slices.Repeat([]uint64{constant}, 4)...)
	}
	base := GP64()
	LEAQ(vec.Table("turnedConstants", words), base)
	return Mem{Base: base}
}

// permuteLanesAVX2 works in two aligned buffers. Only the first round reads the
// caller's memory, which may straddle cache lines, and only the last writes it.
func permuteLanesAVX2() {
	loops.Kernel("permuteLanesAVX2", "func(state *[25][4]uint64)", "permutes four states.")
	m := vectorMachine()
	state, constants := vec.Pointer("state"), rotatedConstants()
	even := vec.Scratch(2 * 25 * 32)
	odd := m.word(even, 25)
	in, out, left := Mem{Base: GP64()}, Mem{Base: GP64()}, GP64()
	MOVQ(state.Base, in.Base)
	MOVQ(even.Base, out.Base)
	MOVQ(U32(rounds/2), left)
	m.sumColumns(state)

	Label("twoRounds")
	CMPQ(left, U8(1))
	CMOVQEQ(state.Base, out.Base)
	m.round(in, odd, firstExtra, func(Op) Mem { return constants })
	m.round(odd, out, secondExtra, func(Op) Mem { return constants.Offset(wordSize) })
	MOVQ(even.Base, in.Base)
	ADDQ(U8(2*wordSize), constants.Base)
	DECQ(left)
	JNZ(LabelRef("twoRounds"))
	loops.End()
}
