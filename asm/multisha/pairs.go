package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/keyrace/keyrace/asm/internal/sha2"
	"github.com/keyrace/keyrace/asm/internal/vec"
)

// A stream is one hash in the registers of the SHA instructions. The names of
// the state's halves list its words from the top down.
type stream struct {
	abef, cdgh VecVirtual
	w          []VecVirtual // the last 16 words of the schedule
}

// finishPairs interleaves two hashes, because SHA256RNDS2 can start a second
// chain while the first waits for its result. A third finds no registers.
func finishPairs() {
	k := begin("finishPairsSHA", "2·groups")
	constants := Mem{Base: GP64()}
	LEAQ(sha2.SHA256.Constants(), constants.Base)
	saved := vec.Scratch(4 * 16)
	streams := []stream{{XMM(), XMM(), vec.X.Regs(4)}, {XMM(), XMM(), vec.X.Regs(4)}}

	k.eachGroup(len(streams), func() {
		abcd, efgh := XMM(), XMM()
		VPSHUFD(U8(0x1b), k.state, abcd)
		VPSHUFD(U8(0x1b), k.state.Offset(16), efgh)
		for _, s := range streams {
			VPUNPCKHQDQ(abcd, efgh, s.abef)
			VPUNPCKLQDQ(abcd, efgh, s.cdgh)
		}
		k.eachBlock(func(words, places Mem) {
			for i, s := range streams {
				VMOVDQA(s.abef, saved.Offset(32*i))
				VMOVDQA(s.cdgh, saved.Offset(32*i+16))
				own := GP32()
				counter := XMM()
				LEAL(Mem{Base: k.counter.(GPVirtual).As64(), Disp: i}, own)
				VMOVD(own, counter)
				for j, w := range s.w {
					VPSHUFB(places.Offset(16*j), counter, w)
					VPOR(words.Offset(16*j), w, w)
				}
			}
			for quad := range 16 {
				for _, s := range streams {
					s.fourRounds(quad, constants.Offset(16*quad))
				}
			}
			for i, s := range streams {
				VPADDD(saved.Offset(32*i), s.abef, s.abef)
				VPADDD(saved.Offset(32*i+16), s.cdgh, s.cdgh)
			}
		})
		reverse := vec.Table("reverse", []uint8{15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0})
		for i, s := range streams {
			VPUNPCKHQDQ(s.abef, s.cdgh, abcd)
			VPUNPCKLQDQ(s.abef, s.cdgh, efgh)
			for j, half := range []VecVirtual{abcd, efgh} {
				VPSHUFB(reverse, half, half)
				VMOVDQU(half, k.dst.Offset(32*i+16*j))
			}
		}
	})
	RET()
}

// fourRounds runs rounds 4·quad to 4·quad+3, and replaces their words of the
// schedule by those 16 rounds on.
func (s stream) fourRounds(quad int, constants Mem) {
	w := func(i int) VecVirtual { return s.w[(quad+i)%4] }
	VPADDD(constants, w(0), X0)
	SHA256RNDS2(X0, s.abef, s.cdgh)
	VPSHUFD(U8(0x0e), X0, X0)
	SHA256RNDS2(X0, s.cdgh, s.abef)
	if quad < 12 {
		sevenBack := XMM()
		SHA256MSG1(w(1), w(0))
		VPALIGNR(U8(4), w(2), w(3), sevenBack)
		VPADDD(sevenBack, w(0), w(0))
		SHA256MSG2(w(3), w(0))
	}
}
