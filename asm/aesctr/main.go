// Command aesctr generates the AES key schedules and the pipelined block loops.
package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/keyrace/keyrace/asm/internal/aesround"
	"github.com/keyrace/keyrace/asm/internal/emit"
	"github.com/keyrace/keyrace/asm/internal/vec"
)

//go:generate go run .

var suffix = map[vec.Width]string{vec.X: "AESNI", vec.Y: "VAES", vec.Z: "AVX512"}

func main() {
	expand(aesround.AES128, 1)
	expand(aesround.AES256, 2)
	for _, w := range []vec.Width{vec.X, vec.Y, vec.Z} {
		encrypt(w)
		count(w)
	}
	emit.AMD64("internal/crypto/symmetric/aesctr", "aes")
}

// expand emits the schedule of a key of one or two blocks.
//
// When all four columns of a state are equal, ShiftRows changes nothing, and
// AESENCLAST is SubWord and an XOR. That is faster than AESKEYGENASSIST.
func expand(rounds, keyBlocks int) {
	name := fmt.Sprintf("expand%d", 128*keyBlocks)
	TEXT(name, NOSPLIT, fmt.Sprintf("func(schedule *[15][16]byte, key *[%d]byte)", 16*keyBlocks))
	Pragma("noescape")
	Doc(name + " fills in the round keys (FIPS 197, Algorithm 2).")
	schedule, key := vec.Pointer("schedule"), vec.Pointer("key")
	last := make([]VecVirtual, keyBlocks)
	for i := range last {
		last[i] = vec.X.Load(key.Offset(16 * i))
		VMOVDQU(last[i], schedule.Offset(16*i))
	}
	const lastWord, lastWordRotated = 0x0f0e0d0c, 0x0c0f0e0d
	rcon := uint32(1)
	for round := keyBlocks; round <= rounds; round++ {
		previous, next := last[(round-1)%keyBlocks], last[round%keyBlocks]
		word, shifted := XMM(), XMM()
		if round%keyBlocks == 0 {
			VPSHUFB(vec.Splat[uint32](vec.X, lastWordRotated), previous, word)
			VAESENCLAST(vec.Splat(vec.X, rcon), word, word)
			const modulus = 0x11b // x^8 + x^4 + x^3 + x + 1
			rcon = (rcon << 1) ^ (rcon>>7)*modulus
		} else {
			VPSHUFB(vec.Splat[uint32](vec.X, lastWord), previous, word)
			VAESENCLAST(vec.Splat[uint32](vec.X, 0), word, word)
		}
		for _, bytes := range []U8{4, 8} { // Each word becomes the XOR of the words up to it.
			VPSLLDQ(bytes, next, shifted)
			VPXOR(shifted, next, next)
		}
		VPXOR(word, next, next)
		VMOVDQU(next, schedule.Offset(16*round))
	}
	RET()
}

func encrypt(w vec.Width) {
	name := "encrypt" + suffix[w]
	TEXT(name, NOSPLIT, "func(schedule *[15][16]byte, rounds int, dst, src *byte, blocks int)")
	Pragma("noescape")
	Doc(name + " encrypts each block of src into dst.")
	src := vec.Pointer("src")
	blockLoops(w, func(w vec.Width, blocks []VecVirtual) {
		for i, block := range blocks {
			w.Move(src.Offset(i*int(w)), block)
		}
		ADDQ(U32(len(blocks)*int(w)), src.Base)
	})
}

func count(w vec.Width) {
	name := "count" + suffix[w]
	TEXT(name, NOSPLIT, "func(schedule *[15][16]byte, rounds int, dst *byte, blocks int, first *[2]uint64, order *[16]byte)")
	Pragma("noescape")
	Doc(name+" encrypts the numbers from first on, each with its bytes permuted by order.",
		"Only first[0], the low half, counts.")
	counter := aesround.Broadcast(w, vec.Pointer("first"))
	order := aesround.Broadcast(w, vec.Pointer("order"))
	VPADDQ(vec.Table("laneNumbers", []uint64{0, 0, 1, 0, 2, 0, 3, 0}), counter, counter)
	blockLoops(w, func(w vec.Width, blocks []VecVirtual) {
		lanes := uint64(w / 16)
		step := aesround.Broadcast(w, vec.Table(fmt.Sprintf("step%d", lanes), []uint64{lanes, 0}))
		var counter, order Register = counter, order
		if w == vec.X {
			counter = counter.(Vec).AsX()
			order = order.(Vec).AsX()
		}
		for _, block := range blocks {
			VPSHUFB(order, counter, block)
			VPADDQ(step, counter, counter)
		}
	})
}

// blockLoops emits the rest of a kernel: it encrypts what next supplies, eight
// registers at a time, then one register at a time, then one block at a time.
func blockLoops(w vec.Width, next func(w vec.Width, blocks []VecVirtual)) {
	schedule, dst := vec.Pointer("schedule"), vec.Pointer("dst")
	rounds := Load(Param("rounds"), GP64())
	left := Load(Param("blocks"), GP64())
	loop := func(label string, w vec.Width, registers int) {
		perTurn := registers * int(w) / 16
		Label(label)
		CMPQ(left, U8(perTurn))
		JB(LabelRef(label + "Done"))
		blocks := w.Regs(registers)
		next(w, blocks)
		for round := range aesround.AES128 {
			aesround.Round(w, schedule, round, aesround.AES256, blocks)
		}
		CMPQ(rounds, U8(aesround.AES128))
		JE(LabelRef(label + "Short"))
		for round := aesround.AES128; round <= aesround.AES256; round++ {
			aesround.Round(w, schedule, round, aesround.AES256, blocks)
		}
		JMP(LabelRef(label + "Store"))
		Label(label + "Short")
		aesround.Round(w, schedule, aesround.AES128, aesround.AES128, blocks)
		Label(label + "Store")
		for i, block := range blocks {
			w.Move(block, dst.Offset(i*int(w)))
		}
		ADDQ(U32(16*perTurn), dst.Base)
		SUBQ(U8(perTurn), left)
		JMP(LabelRef(label))
		Label(label + "Done")
	}
	loop("eight", w, 8)
	loop("one", w, 1)
	if w != vec.X {
		loop("block", vec.X, 1)
	}
	VZEROUPPER()
	RET()
}
