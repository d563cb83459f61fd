package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/keyrace/keyrace/asm/internal/vec"
)

// finishEights runs FIPS 180-4, 6.2.2, with one hash in each 32-bit lane.
func finishEights() {
	k := begin("finishEightsAVX2", "8·groups")
	saved := vec.Scratch(32 * (8 + 64))
	schedule := saved.Offset(32 * 8)
	state := vec.Y.Regs(8)

	k.eachGroup(8, func() {
		for i, s := range state {
			VPBROADCASTD(k.state.Offset(4*i), s)
		}
		k.eachBlock(func(words, places Mem) {
			for i, s := range state {
				VMOVDQA(s, saved.Offset(32*i))
			}
			loadBlock(schedule, words, places, k.counter)
			extend(schedule)
			rounds(state, schedule)
			for i, s := range state {
				VPADDD(saved.Offset(32*i), s, s)
			}
		})
		storeHashes(k.dst, state)
	})
	VZEROUPPER()
	RET()
}

// loadBlock sets the first 16 words of the schedule.
func loadBlock(schedule, words, places Mem, first Register) {
	counters := YMM()
	VMOVD(first, counters.AsX())
	VPBROADCASTD(counters.AsX(), counters)
	VPADDD(vec.Table("laneNumbers", []uint32{0, 1, 2, 3, 4, 5, 6, 7}), counters, counters)
	// A byte shuffle counts from the start of its 128 bits, not of its word.
	const step = 0x04040404
	starts := vec.Y.Load(vec.Table("wordStarts", []uint32{0, step, 2 * step, 3 * step, 0, step, 2 * step, 3 * step}))
	for i := range 16 {
		word, part := YMM(), YMM()
		VPBROADCASTD(places.Offset(4*i), part)
		VPOR(starts, part, part)
		VPSHUFB(part, counters, part)
		VPBROADCASTD(words.Offset(4*i), word)
		VPOR(part, word, word)
		VMOVDQA(word, schedule.Offset(32*i))
	}
}

// sigma returns the exclusive or of x rotated right by each amount, and of x
// shifted right by shift unless that is 0.
func sigma(x VecVirtual, shift int, rotations ...int) VecVirtual {
	var sum VecVirtual
	add := func(move func(...Op), by int) {
		term := YMM()
		move(U8(by), x, term)
		if sum != nil {
			VPXOR(sum, term, term)
		}
		sum = term
	}
	for _, r := range rotations {
		add(VPSRLD, r)
		add(VPSLLD, 32-r)
	}
	if shift != 0 {
		add(VPSRLD, shift)
	}
	return sum
}

// extend computes words 16 to 63 of the schedule.
func extend(schedule Mem) {
	at := GP64()
	MOVQ(U32(32*16), at)
	back := func(i int) Mem { return schedule.Idx(at, 1).Offset(-32 * i) }
	Label("extend")
	w := sigma(vec.Y.Load(back(15)), 3, 7, 18)
	VPADDD(back(16), w, w)
	VPADDD(back(7), w, w)
	VPADDD(sigma(vec.Y.Load(back(2)), 10, 17, 19), w, w)
	VMOVDQA(w, back(0))
	ADDQ(U8(32), at)
	CMPQ(at, U32(32*64))
	JB(LabelRef("extend"))
}

// rounds runs all 64, eight to a pass: by then each word of the state is back in
// its own register.
func rounds(state []VecVirtual, schedule Mem) {
	constants := Mem{Base: GP64()}
	at := GP64()
	LEAQ(roundConstants(), constants.Base)
	XORQ(at, at)
	Label("rounds")
	bc := YMM() // b ^ c, which is the a ^ b of the round before
	VPXOR(state[1], state[2], bc)
	for i := range 8 {
		word := func(j int) VecVirtual { return state[(j-i+8)%8] }
		a := word(0)
		b := word(1)
		d := word(3)
		e := word(4)
		f := word(5)
		g := word(6)
		h := word(7)
		t, ab := YMM(), YMM()
		VPBROADCASTD(constants.Idx(at, 1).Offset(4*i), t)
		VPADDD(schedule.Idx(at, 8).Offset(32*i), t, t)
		VPADDD(t, h, h)
		VPXOR(f, g, t) // Ch = (f ^ g) & e ^ g
		VPAND(e, t, t)
		VPXOR(g, t, t)
		VPADDD(t, h, h)
		VPADDD(sigma(e, 0, 6, 11, 25), h, h)
		VPADDD(h, d, d)
		VPXOR(a, b, ab) // Maj = (a ^ b) & (b ^ c) ^ b
		VPAND(ab, bc, t)
		VPXOR(b, t, t)
		VPADDD(t, h, h)
		VPADDD(sigma(a, 0, 2, 13, 22), h, h)
		bc = ab
	}
	ADDQ(U8(4*8), at)
	CMPQ(at, U32(4*64))
	JB(LabelRef("rounds"))
}

// storeHashes writes each lane's eight words together, big-endian.
func storeHashes(dst Mem, state []VecVirtual) {
	var swap []uint8
	for i := range uint8(32) {
		swap = append(swap, i%16^3)
	}
	for half := range 2 {
		s := state[4*half:]
		pairs := vec.Y.Regs(4)
		VPUNPCKLDQ(s[1], s[0], pairs[0])
		VPUNPCKLDQ(s[3], s[2], pairs[1])
		VPUNPCKHDQ(s[1], s[0], pairs[2])
		VPUNPCKHDQ(s[3], s[2], pairs[3])
		for lane := range 4 {
			four := YMM()
			if lane%2 == 0 {
				VPUNPCKLQDQ(pairs[lane+1], pairs[lane], four)
			} else {
				VPUNPCKHQDQ(pairs[lane], pairs[lane-1], four)
			}
			VPSHUFB(vec.Table("swapWords", swap), four, four)
			VMOVDQU(four.AsX(), dst.Offset(32*lane+16*half))
			VEXTRACTI128(U8(1), four, dst.Offset(32*(lane+4)+16*half))
		}
	}
}
