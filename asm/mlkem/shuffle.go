package main

import (
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"

	"github.com/keyrace/keyrace/asm/internal/vec"
)

// A shuffle rearranges two neighbouring parts. If a layer follows, it has put
// the ends of each of that layer's butterflies in the same place of each part.
type shuffle struct {
	apply func(a, b *part)
	layer bool
}

// shuffles returns the steps for the layers whose butterflies are shorter than a
// register. Each interleaving of two registers rotates the bits of an element's
// position by one, so each brings up the next layer, and one more restores the
// order. AVX2 interleaves only inside 128-bit halves, so it exchanges halves
// first and last.
func (m *machine) shuffles(inverse bool) []shuffle {
	rotate := m.interleave
	if inverse {
		rotate = m.deinterleave
	}
	if m.Width == vec.Z {
		return []shuffle{{rotate, true}, {rotate, true}, {rotate, true}, {rotate, true}, {rotate, false}}
	}
	return []shuffle{{m.exchangeHalves, !inverse}, {rotate, true}, {rotate, true}, {rotate, inverse}, {m.exchangeHalves, false}}
}

// permute sets element i of a (side 0) and of b (side 1) to element
// source(side, i) of a‖b. avx2 emits the instruction that does so for one side.
func (m *machine) permute(a, b *part, source func(side, i int) int, avx2 func(side int, a, b, dst Op)) {
	both := slices.Concat(a.pairs, b.pairs)
	result := tabulate(2, func(side int) part {
		order := tabulate(len(a.pairs), func(i int) int32 { return int32(source(side, i)) })
		p := part{m.Reg(), tabulate(len(order), func(i int) int { return both[order[i]] }), max(a.bound, b.bound)}
		if m.Width == vec.Z {
			m.Move(table(order), p.reg)
			VPERMI2D(b.reg, a.reg, p.reg)
		} else {
			avx2(side, a.reg, b.reg, p.reg)
		}
		return p
	})
	*a, *b = result[0], result[1]
}

// group returns how many 32-bit elements one interleaving spans.
func (m *machine) group() int {
	if m.Width == vec.Z {
		return 16
	}
	return 4
}

func (m *machine) interleave(a, b *part) {
	size, group := len(a.pairs), m.group()
	m.permute(a, b,
		func(side, i int) int { return i%2*size + i/group*group + side*group/2 + i%group/2 },
		func(side int, a, b, dst Op) {
			if side == 0 {
				VPUNPCKLDQ(b, a, dst)
			} else {
				VPUNPCKHDQ(b, a, dst)
			}
		})
}

func (m *machine) deinterleave(a, b *part) {
	size, group := len(a.pairs), m.group()
	m.permute(a, b,
		func(side, i int) int { return i%group/(group/2)*size + i/group*group + i%(group/2)*2 + side },
		func(side int, a, b, dst Op) {
			if side == 0 {
				VSHUFPS(U8(0b10_00_10_00), b, a, dst)
			} else {
				VSHUFPS(U8(0b11_01_11_01), b, a, dst)
			}
		})
}

func (m *machine) exchangeHalves(a, b *part) {
	m.permute(a, b,
		func(side, i int) int { return i/4*8 + side*4 + i%4 },
		func(side int, a, b, dst Op) {
			if side == 0 {
				VINSERTI128(U8(1), low(b), a, dst)
			} else {
				VPERM2I128(U8(0x31), b, a, dst)
			}
		})
}
