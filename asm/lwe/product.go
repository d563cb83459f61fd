package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/keyrace/keyrace/asm/internal/loops"
	"github.com/keyrace/keyrace/asm/internal/vec"
)

// Both products work on tiles of two rows by four, so that eight multiplications
// take six loads, and loads do not limit the speed.

func multiplyAdd(w vec.Width, a, b, sum Op) {
	term := w.Reg()
	VPMULLW(a, b, term)
	VPADDW(term, sum, sum)
}

func addDots(w vec.Width) {
	loops.Kernel("addDots"+w.Suffix(), "func(dst, rows, s *uint16, n int)",
		"adds to dst[8i+k] the dot product of row i of 8 with row k of s, for k below 4.")
	dst := vec.Pointer("dst")
	size := rowBytes()
	rows := rowsFrom(vec.Pointer("rows"), size, 2)
	secrets := rowsFrom(vec.Pointer("s"), size, 4)
	loops.Repeat("pair", short/2, func() {
		sums := w.Regs(8)
		zero := w.Load(vec.Splat(w, uint16(0)))
		for _, sum := range sums {
			w.Move(zero, sum)
		}
		narrow := func() {
			for _, sum := range sums {
				high := YMM()
				VEXTRACTI64X4(U8(1), sum, high)
				VPADDW(high, sum.AsY(), sum.AsY())
			}
		}
		alongRow(w, size, narrow, func(w vec.Width, at Register) {
			pair := []VecVirtual{w.Load(rows[0].Idx(at, 1)), w.Load(rows[1].Idx(at, 1))}
			for k := range secrets {
				s := w.Load(secrets[k].Idx(at, 1))
				for i, row := range pair {
					multiplyAdd(w, s, row, view(w, sums[4*i+k]))
				}
			}
		})

		// Three rounds of sums of neighbours leave word j of each half with sums[j].
		for gap := 1; gap < len(sums); gap *= 2 {
			for j := 0; j < len(sums); j += 2 * gap {
				VPHADDW(sums[j+gap].AsY(), sums[j].AsY(), sums[j].AsY())
			}
		}
		total := XMM()
		VEXTRACTI128(U8(1), sums[0].AsY(), total)
		VPADDW(sums[0].AsX(), total, total)
		before := XMM()
		VMOVQ(dst, before)
		VMOVHPS(dst.Offset(2*short), before, before)
		VPADDW(before, total, total)
		VMOVQ(total, dst)
		VMOVHPS(total, dst.Offset(2*short))
		for _, row := range rows {
			LEAQ(row.Idx(size, 2), row.Base)
		}
	}, loops.Over(dst, 2*2*short))
	loops.End()
}

func addCombinations(w vec.Width) {
	loops.Kernel("addCombinations"+w.Suffix(), "func(dst, rows, s *uint16, n int)",
		"adds to row k of dst's 8 the sum of s[n·k+i] times row i, for i below 4.")
	size := rowBytes()
	dst := rowsFrom(vec.Pointer("dst"), size, 2)
	s := vec.Pointer("s")
	rows := rowsFrom(vec.Pointer("rows"), size, 4)
	loops.Repeat("pair", short/2, func() {
		factors := w.Regs(8)
		for k := range dst {
			for i := range rows {
				VPBROADCASTW(s.Offset(2*i), factors[4*k+i])
			}
			ADDQ(size, s.Base)
		}
		alongRow(w, size, func() {}, func(w vec.Width, at Register) {
			sums := []VecVirtual{w.Load(dst[0].Idx(at, 1)), w.Load(dst[1].Idx(at, 1))}
			for i := range rows {
				row := w.Load(rows[i].Idx(at, 1))
				for k, sum := range sums {
					multiplyAdd(w, view(w, factors[4*k+i]), row, sum)
				}
			}
			for k, sum := range sums {
				w.Move(sum, dst[k].Idx(at, 1))
			}
		})
		for _, row := range dst {
			LEAQ(row.Idx(size, 2), row.Base)
		}
	})
	loops.End()
}
