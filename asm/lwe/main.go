// Command lwe generates the kernels of the Frodo family, on 16-bit lanes.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/keyrace/keyrace/asm/internal/aesround"
	"github.com/keyrace/keyrace/asm/internal/emit"
	"github.com/keyrace/keyrace/asm/internal/loops"
	"github.com/keyrace/keyrace/asm/internal/vec"
)

//go:generate go run .

// short is the short side of a secret matrix, and the number of rows in a batch.
const short = 8

func main() {
	aesRows(vec.X, "AESNI")
	aesRows(vec.Y, "VAES")
	aesRows(vec.Z, "AVX512")
	for _, w := range []vec.Width{vec.Y, vec.Z} {
		addDots(w)
		addCombinations(w)
		sample(w)
	}
	emit.AMD64("internal/crypto/arith/lwe", "lwe")
}

// rowBytes returns the size of a row of n entries.
func rowBytes() Register {
	size := Load(Param("n"), GP64())
	ADDQ(size, size)
	return size
}

// rowsFrom returns the starts of count rows.
func rowsFrom(first Mem, size Register, count int) []Mem {
	rows := []Mem{first}
	for len(rows) < count {
		next := Mem{Base: GP64()}
		LEAQ(rows[len(rows)-1].Idx(size, 1), next.Base)
		rows = append(rows, next)
	}
	return rows
}

// alongRow repeats body for each vector of a row, with its offset. A row is a
// multiple of 32 bytes, so at width Z half a vector may be left. At that width the
// loop is followed by narrow, and then by body at width Y if there is such a half.
func alongRow(w vec.Width, size Register, narrow func(), body func(w vec.Width, at Register)) {
	at, end := GP64(), GP64()
	XORQ(at, at)
	MOVQ(size, end)
	ANDQ(I8(-int(w)), end)
	Label("vector")
	body(w, at)
	ADDQ(U8(w), at)
	CMPQ(at, end)
	JB(LabelRef("vector"))
	if w == vec.Z {
		narrow()
		CMPQ(at, size)
		JE(LabelRef("rowDone"))
		body(vec.Y, at)
		Label("rowDone")
	}
}

// view returns the low part of r that has width w.
func view(w vec.Width, r VecVirtual) Op {
	switch w {
	case vec.X:
		return r.AsX()
	case vec.Y:
		return r.AsY()
	default:
		return r.AsZ()
	}
}

// aesRows keeps each row of the batch in a register of its own, which is enough
// to fill the AES unit's pipeline.
func aesRows(w vec.Width, suffix string) {
	loops.Kernel("aesRows"+suffix, "func(dst *uint16, schedule *[15][16]byte, first, n int)", "equals aesRowsGeneric.")
	schedule := vec.Pointer("schedule")
	size := rowBytes()
	rows := rowsFrom(vec.Pointer("dst"), size, short)
	// everyBlock returns blocks of the words (row, column(i), 0, …).
	everyBlock := func(name string, row uint32, column func(i int) int) Mem {
		return vec.Tabulate(w, name, func(i int) uint32 {
			if i%4 != 0 {
				return 0
			}
			return row | uint32(column(i/4))<<16
		})
	}
	start := w.Reg()
	first := vec.Scratch(16)
	VMOVQ(Load(Param("first"), GP64()), start.AsX())
	VMOVDQU(start.AsX(), first)
	VPADDW(everyBlock("columns", 0, func(i int) int { return 8 * i }), aesround.Broadcast(w, first), start)
	down := w.Load(everyBlock("down", 1, func(int) int { return 0 }))
	right := w.Load(everyBlock("right", 0, func(int) int { return int(w) / 2 }))

	alongRow(w, size, func() {}, func(part vec.Width, at Register) {
		blocks := part.Regs(short)
		part.Move(view(part, start), blocks[0])
		for i := 1; i < short; i++ {
			VPADDW(view(part, down), blocks[i-1], blocks[i])
		}
		VPADDW(right, start, start)
		aesround.Encrypt(part, schedule, aesround.AES128, blocks)
		for i, block := range blocks {
			part.Move(block, rows[i].Idx(at, 1))
		}
	})
	loops.End()
}

func sample(w vec.Width) {
	loops.Kernel("sample"+w.Suffix(), "func(words *uint16, count int, table *uint16, entries int)",
		"equals sampleGeneric, for a multiple of 64 words.")
	words := vec.Pointer("words")
	left := Load(Param("count"), GP64())
	table := vec.Pointer("table")
	entries := Load(Param("entries"), GP64())
	const step = 64
	vectors := 2 * step / int(w)
	draws, sums := w.Regs(vectors), w.Regs(vectors)
	Label("words")
	for i := range draws {
		VPSRLW(U8(1), w.Load(words.Offset(i*int(w))), draws[i])
		w.Xor(draws[i], draws[i], sums[i])
	}
	entry := GP64()
	bound := w.Reg()
	MOVQ(entries, entry)
	Label("entry")
	VPBROADCASTW(table.Idx(entry, 2).Offset(-2), bound)
	for i, draw := range draws {
		below := w.Reg()
		VPSUBW(draw, bound, below)
		VPSRLW(U8(15), below, below)
		VPADDW(below, sums[i], sums[i])
	}
	DECQ(entry)
	JNZ(LabelRef("entry"))
	for i, sum := range sums {
		negative := w.Load(words.Offset(i * int(w)))
		VPSLLW(U8(15), negative, negative)
		VPSRAW(U8(15), negative, negative)
		w.Xor(negative, sum, sum)
		VPSUBW(negative, sum, sum)
		w.Move(sum, words.Offset(i*int(w)))
	}
	ADDQ(U32(2*step), words.Base)
	SUBQ(U8(step), left)
	JNZ(LabelRef("words"))
	loops.End()
}
