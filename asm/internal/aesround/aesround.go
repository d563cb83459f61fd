// Package aesround emits AES rounds for the kernels that encrypt several blocks
// at once. Width X needs AES-NI; Y and Z need VAES.
//
// A schedule is the memory of an aesctr.Schedule: round key i is at byte 16·i.
package aesround

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/keyrace/keyrace/asm/internal/vec"
)

// The number of rounds for each size of key.
const (
	AES128 = 10
	AES256 = 14
)

// Broadcast returns a new register with the 16 bytes at block repeated to fill it.
func Broadcast(w vec.Width, block Mem) VecVirtual {
	r := w.Reg()
	switch w {
	case vec.X:
		VMOVDQU(block, r)
	case vec.Y:
		VBROADCASTI128(block, r)
	default:
		VBROADCASTI32X4(block, r)
	}
	return r
}

// Round applies one round to the blocks, in place. Round 0 only adds the first
// key, and round number rounds is the last. It takes one spare register.
func Round(w vec.Width, schedule Mem, round, rounds int, blocks []VecVirtual) {
	key := Broadcast(w, schedule.Offset(16*round))
	for _, block := range blocks {
		switch round {
		case 0:
			w.Xor(key, block, block)
		case rounds:
			VAESENCLAST(key, block, block)
		default:
			VAESENC(key, block, block)
		}
	}
}

// Encrypt applies every round to the blocks, in place. Eight registers fill the
// pipeline: two rounds start each cycle, and each takes up to four.
func Encrypt(w vec.Width, schedule Mem, rounds int, blocks []VecVirtual) {
	for round := range rounds + 1 {
		Round(w, schedule, round, rounds, blocks)
	}
}
