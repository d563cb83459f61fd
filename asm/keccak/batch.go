package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"

	"github.com/keyrace/keyrace/asm/internal/loops"
	"github.com/keyrace/keyrace/asm/internal/vec"
)

const shakePadding = 0x1f

func startBatchAVX2() {
	loops.Kernel("startBatchAVX2", "func(lanes *[25][4]uint64, count int, seed *byte, words int, numbers uint64, last int)",
		"is startBatchGeneric, for a seed of 4 or 8 words and a block that ends with word last.")
	y := vec.Y
	lanes, seed := vec.Pointer("lanes"), vec.Pointer("seed")
	started := y.Do(VPBROADCASTQ, NewParamAddr("count", 8))
	VPCMPGTQ(laneNumbers(), started, started)
	for i := range 25 {
		word, kept := lanes.Offset(i*wordSize), YMM()
		VPANDN(word, started, kept)
		VMOVDQU(kept, word)
	}
	add := func(x Op, word Mem) {
		VPOR(word, x, x)
		VMOVDQU(x, word)
	}

	last := Load(Param("last"), GP64())
	IMUL3Q(U8(wordSize), last, last)
	add(y.Do(VPSLLQ, U8(63), started), lanes.Idx(last, 1))

	words := Load(Param("words"), GP64())
	Label("fourWords")
	for i := range 4 {
		add(spread(seed.Offset(8*i), started), lanes.Offset(i*wordSize))
	}
	ADDQ(U8(4*8), seed.Base)
	ADDQ(U32(4*wordSize), lanes.Base)
	SUBQ(U8(4), words)
	JNZ(LabelRef("fourWords"))

	suffix := YMM()
	VMOVQ(Load(Param("numbers"), GP64()), suffix.AsX())
	VPMOVZXWQ(suffix.AsX(), suffix)
	VPOR(vec.Splat(y, uint64(shakePadding<<16)), suffix, suffix)
	VPAND(started, suffix, suffix)
	add(suffix, lanes)
	loops.End()
}

// squeezeBlocksAVX2 transposes four words of the four lanes at a time.
func squeezeBlocksAVX2() {
	loops.Kernel("squeezeBlocksAVX2", "func(lanes *[25][4]uint64, a, b, c, d *[136]byte)", "is squeezeBlocksGeneric.")
	lanes := vec.Pointer("lanes")
	out := []Mem{vec.Pointer("a"), vec.Pointer("b"), vec.Pointer("c"), vec.Pointer("d")}
	for first := 0; first < 16; first += 4 {
		for lane := 0; lane < 4; lane += 2 {
			// twoWords returns words i and i+2 of this lane and the next.
			twoWords := func(i int) Op {
				x := YMM()
				VBROADCASTI128(lanes.Offset(i*wordSize+8*lane), x)
				VINSERTI128(U8(1), lanes.Offset((i+2)*wordSize+8*lane), x, x)
				return x
			}
			even, odd := twoWords(first), twoWords(first+1)
			VMOVDQU(vec.Y.Do(VPUNPCKLQDQ, odd, even), out[lane].Offset(8*first))
			VMOVDQU(vec.Y.Do(VPUNPCKHQDQ, odd, even), out[lane+1].Offset(8*first))
		}
	}
	for lane := range out {
		word := GP64()
		MOVQ(lanes.Offset(16*wordSize+8*lane), word)
		MOVQ(word, out[lane].Offset(8*16))
	}
	loops.End()
}
