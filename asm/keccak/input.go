package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"

	"github.com/keyrace/keyrace/asm/internal/loops"
	"github.com/keyrace/keyrace/asm/internal/vec"
)

const wordSize = 32 // of four lanes

func laneNumbers() Mem { return vec.Table("laneNumbers", []uint64{0, 1, 2, 3}) }

// spread returns a register with a word in the lanes where mask has ones, and
// zero in the others.
func spread(word Mem, mask Op) Op {
	x := YMM()
	VPBROADCASTQ(word, x)
	VPAND(mask, x, x)
	return x
}

func launchAVX2() {
	loops.Kernel("launchAVX2", "func(lanes *[25][4]uint64, seed *[32]byte, launch *[2][4]uint64, last int)", "is launchGeneric.")
	lanes, seed, launch := vec.Pointer("lanes"), vec.Pointer("seed"), vec.Pointer("launch")
	started, afterSeed := vec.Y.Load(launch), launch.Offset(wordSize)
	for i := range 25 {
		x, word := YMM(), lanes.Offset(i*wordSize)
		VPANDN(word, started, x)
		if i < 4 {
			VPOR(spread(seed.Offset(8*i), started), x, x)
		} else if i == 4 {
			VPOR(afterSeed, x, x)
		}
		VMOVDQU(x, word)
	}
	last, topBit := Load(Param("last"), GP64()), YMM()
	IMUL3Q(U8(wordSize), last, last)
	VPSLLQ(U8(63), started, topBit)
	VPOR(lanes.Idx(last, 1), topBit, topBit)
	VMOVDQU(topBit, lanes.Idx(last, 1))
	loops.End()
}

func absorbAVX2() {
	loops.Kernel("absorbAVX2", "func(lanes *[25][4]uint64, lane int, block *[136]byte)", "is absorbGeneric.")
	lanes, block, mask := vec.Pointer("lanes"), vec.Pointer("block"), YMM()
	VPBROADCASTQ(NewParamAddr("lane", 8), mask)
	VPCMPEQQ(laneNumbers(), mask, mask)
	for i := range 17 {
		x, word := spread(block.Offset(8*i), mask), lanes.Offset(i*wordSize)
		VPXOR(word, x, x)
		VMOVDQU(x, word)
	}
	loops.End()
}
