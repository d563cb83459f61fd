package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/keyrace/keyrace/asm/internal/keccakf"
	"github.com/keyrace/keyrace/asm/internal/loops"
	"github.com/keyrace/keyrace/asm/internal/vec"
)

// Truth tables for VPTERNLOGQ(table, c, b, a), which overwrites a.
const (
	truthA, truthB, truthC = 0xf0, 0xcc, 0xaa

	xor3 = U8(truthA ^ truthB ^ truthC)
	chi  = U8(truthA ^ truthC&^truthB)
)

func permuteAVX512() {
	loops.Kernel("permuteAVX512", oneState, "permutes one state, a word to a vector register.")
	inRegisters(S128, 8, func(from, to Op) { VMOVQ(from, to) })
}

func permuteLanesAVX512() {
	loops.Kernel("permuteLanesAVX512", fourStates, "permutes four states.")
	inRegisters(S256, 32, func(from, to Op) { VMOVDQU64(from, to) })
}

// inRegisters emits a permutation that keeps the whole state in registers. They
// are at most 256 bits wide, which leaves Intel's third vector port open. move
// loads or stores one word, of the given size, of every state.
func inRegisters(width Spec, size int, move func(from, to Op)) {
	registers := vectorRegisters(width)
	state, constants := vec.Pointer("state"), vec.Pointer("constants")
	for i := range 25 {
		move(state.Offset(i*size), registers[i])
	}
	roundsInRegisters(registers, constants)
	for i := range 25 {
		move(registers[i], state.Offset(i*size))
	}
	loops.End()
}

func vectorRegisters(width Spec) (registers [32]Op) {
	for i := range registers {
		registers[i] = Vector.Lookup(Index(i), width)
	}
	return registers
}

// roundsInRegisters permutes the state in the first 25 registers. It moves the base of constants.
func roundsInRegisters(registers [32]Op, constants Mem) {
	a, parity, spare := registers[:25], registers[25:30], registers[30:]
	left := GP64()
	MOVQ(U32(rounds), left)

	Label("round")
	Comment("θ")
	for x := range 5 {
		VMOVDQA64(a[x], parity[x])
		VPTERNLOGQ(xor3, a[x+5], a[x+10], parity[x])
		VPTERNLOGQ(xor3, a[x+15], a[x+20], parity[x])
	}
	for x := range 5 {
		VPROLQ(U8(1), parity[(x+1)%5], spare[0])
		for y := range 5 {
			VPTERNLOGQ(xor3, parity[(x+4)%5], spare[0], a[x+5*y])
		}
	}

	Comment("ρ and π, along π's one cycle")
	VMOVDQA64(a[1], spare[0])
	to := 1
	for ; keccakf.Source(to) != 1; to = keccakf.Source(to) {
		VPROLQ(U8(keccakf.Rotation(keccakf.Source(to))), a[keccakf.Source(to)], a[to])
	}
	VPROLQ(U8(keccakf.Rotation(1)), spare[0], a[to])

	Comment("χ and ι")
	for y := range 5 {
		row := append(a[5*y:5*y+5:5*y+5], spare...)
		VMOVDQA64(row[0], row[5])
		VMOVDQA64(row[1], row[6])
		for x := range 5 {
			VPTERNLOGQ(chi, row[x+2], row[x+1], row[x])
		}
	}
	VPXORQ_BCST(constants, a[0], a[0])
	ADDQ(U8(8), constants.Base)
	DECQ(left)
	JNZ(LabelRef("round"))
}
