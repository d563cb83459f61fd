package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/keyrace/keyrace/asm/internal/loops"
	"github.com/keyrace/keyrace/asm/internal/vec"
)

const (
	wordStride   = 32 // between one lane's words in keccak.Lanes
	shake256Rate = 17 // in words

	blockCandidates = 168 / 3 // of SHAKE128
)

// candidates makes eight values of every three words.
func (m machine) candidates() {
	m.kernel("candidates", "func(out *int32, entries, count int, lanes *[25][4]uint64)", func() {
		out, sponge, entries := vec.Pointer("out"), vec.Pointer("lanes"), Load(Param("entries"), GP64())
		// The halves of the register hold words 0 and 1, and words 1 and 2.
		spread := m.shuffler("candidates", func(i int) int { return i/4*3 + i%4 - i/16*8 })
		keep := m.splat(1<<23 - 1)
		choose("count", []int{blockCandidates, n % blockCandidates}, func(count int) {
			label := fmt.Sprint("entry", count)
			Label(label)
			for group := range count / m.lanes() {
				word := func(i int) Op { return m.Do(VPBROADCASTQ, sponge.Offset((3*group+i)*wordStride)) }
				x := word(0)
				VPBLENDD(U8(0x3c), word(1), x, x)
				VPBLENDD(U8(0xc0), word(2), x, x)
				m.Move(m.and(keep, spread(x)), out.Offset(group*int(m.Width)))
			}
			ADDQ(U32(polySize), out.Base)
			ADDQ(U8(8), sponge.Base)
			DECQ(entries)
			JNZ(LabelRef(label))
		})
	})
}

// firstRejected narrows the comparisons of 32 values to a byte each.
func (m machine) firstRejected() {
	m.kernel("firstRejected", "func(f *[256]int32) int", func() {
		f, limit := vec.Pointer("f"), m.splat(q)
		at, kept, below := GP64(), GP64(), YMM()
		XORQ(at, at)
		Label("loop")
		compare := func(i int) Op { return m.Do(VPCMPGTD, f.Offset(i*int(m.Width)).Idx(at, 4), limit) }
		VPACKSSWB(m.Do(VPACKSSDW, compare(3), compare(2)), m.Do(VPACKSSDW, compare(1), compare(0)), below)
		VPMOVMSKB(below, kept.As32())
		INCL(kept.As32())
		JNZ(LabelRef("found"))
		ADDQ(U8(32), at)
		CMPQ(at, U32(n))
		JNE(LabelRef("loop"))
		JMP(LabelRef("done"))

		Label("found")
		inOrder := m.Load(vec.Table("packedOrder", []int32{0, 4, 1, 5, 2, 6, 3, 7}))
		VPMOVMSKB(m.Do(VPERMD, below, inOrder), kept.As32())
		NOTL(kept.As32())
		TZCNTL(kept.As32(), kept.As32())
		ADDQ(kept, at)
		Label("done")
		Store(at, ReturnIndex(0))
	})
}

// sampleSecret takes 16 half-bytes at a time. VPSHUFB, whose table is a register,
// maps each to its value or marks it as rejected. Only the marks then pick, from
// memory, the shuffle that brings the others together.
func (m machine) sampleSecret() {
	const rejected = 0x80
	var gathers [256 * 8]uint8
	for marks := range 256 {
		next := 8 * marks
		for i := range 8 {
			if marks>>i&1 == 0 {
				gathers[next] = uint8(i)
				next++
			}
		}
	}

	m.kernel("sampleSecret", "func(out *[272]byte, lane *uint64, eta int) int", func() {
		out, sponge, values := vec.Pointer("out"), vec.Pointer("lane"), XMM()
		choose("eta", []int{2, 4}, func(eta int) {
			VMOVDQU(vec.Tabulate(vec.X, fmt.Sprint("secretValues", eta), func(x int) uint8 {
				if choices := 2*eta + 1; x < 16-16%choices {
					return uint8(x % choices)
				}
				return rejected
			}), values)
		})
		table, count, nibble := Mem{Base: GP64()}, GP64(), vec.X.Load(vec.Splat(vec.X, uint8(15)))
		LEAQ(vec.Table("secretGathers", gathers[:]), table.Base)
		XORQ(count, count)

		narrow := machine{vec.X}
		loops.Repeat("loop", shake256Rate, func() {
			word, marks := XMM(), GP64()
			VMOVQ(sponge, word)
			x := narrow.Do(VPSHUFB, narrow.and(nibble, narrow.Do(VPUNPCKLBW, narrow.Do(VPSRLW, U8(4), word), word)), values)
			VPMOVMSKB(x, marks.As32())
			for half := range 2 {
				if half == 1 {
					VPSRLDQ(U8(8), x, x)
					SHRL(U8(8), marks.As32())
				}
				eight, gather := GP64(), XMM()
				MOVBLZX(marks.As8(), eight.As32())
				VMOVQ(table.Idx(eight, 8), gather)
				VMOVQ(narrow.Do(VPSHUFB, gather, x), out.Idx(count, 1))
				XORL(U32(0xff), eight.As32())
				POPCNTL(eight.As32(), eight.As32())
				ADDQ(eight, count)
			}
		}, loops.Over(sponge, wordStride))
		Store(count, ReturnIndex(0))
	})
}

// shuffle follows the place of each of the τ signs, a byte each, through the swaps. Sign
// number step starts at that step's i. Then it shifts a bit to each place.
func (m machine) shuffle() {
	m.kernel("shuffle", "func(nonzero, negative *[4]uint64, swaps *[64]byte, signs uint64, tau int)", func() {
		swaps, tau, step := vec.Pointer("swaps"), Load(Param("tau"), GP64()), GP64()
		eachStep := func(label string, body func()) {
			XORQ(step, step)
			Label(label)
			body()
			INCQ(step)
			CMPQ(step, tau)
			JNE(LabelRef(label))
		}

		tauBytes := m.Do(VPBROADCASTB, m.Do(VPBROADCASTQ, NewParamAddr("tau", 32)).AsX())
		i := m.Do(VPSUBB, tauBytes, m.splat(0)) // 256-τ
		var places [2]VecVirtual
		for half := range places {
			numbers := vec.Tabulate(m.Width, fmt.Sprint("steps", half), func(b int) uint8 { return uint8(32*half + b) })
			places[half] = m.Do(VPADDB, numbers, i)
		}
		eachStep("swap", func() {
			j := m.Do(VPBROADCASTB, swaps.Idx(step, 1))
			difference := m.xor(i, j)
			for _, place := range places {
				moves := m.or(m.Do(VPCMPEQB, i, place), m.Do(VPCMPEQB, j, place))
				VPXOR(m.and(difference, moves), place, place)
			}
			VPADDB(vec.Splat(m.Width, uint8(1)), i, i)
		})
		stored := vec.Scratch(2 * int(m.Width))
		m.Move(places[0], stored)
		m.Move(places[1], stored.Offset(int(m.Width)))

		nonzero, negative, one := m.splat(0), m.splat(0), m.Load(vec.Splat(m.Width, uint64(1)))
		signs := m.Do(VPBROADCASTQ, NewParamAddr("signs", 24))
		eachStep("place", func() {
			// In the three other words, the shift is too large and gives 0.
			place := m.and(vec.Splat(m.Width, uint64(0xff)), m.Do(VPBROADCASTB, stored.Idx(step, 1)))
			shift := m.Do(VPSUBQ, vec.Table("wordStarts", []uint64{0, 64, 128, 192}), place)
			VPOR(m.Do(VPSLLVQ, shift, one), nonzero, nonzero)
			VPOR(m.Do(VPSLLVQ, shift, m.and(one, signs)), negative, negative)
			VPSRLQ(U8(1), signs, signs)
		})
		m.Move(nonzero, vec.Pointer("nonzero"))
		m.Move(negative, vec.Pointer("negative"))
	})
}

// signedBits moves each lane's bit to the top, and spreads it from there.
func (m machine) signedBits() {
	m.kernel("signedBits", "func(c *[256]int32, nonzero, negative *[4]uint64, size int32)", func() {
		c, nonzero, negative, size := vec.Pointer("c"), vec.Pointer("nonzero"), vec.Pointer("negative"), m.argument("size")
		toTop := m.Load(vec.Tabulate(m.Width, "bitToTop", func(i int) int32 { return int32(31 - i) }))
		spread := func(set Mem) VecVirtual {
			broadcast := map[vec.Width]func(...Op){vec.Y: VPBROADCASTB, vec.Z: VPBROADCASTW}[m.Width]
			return m.Do(VPSRAD, U8(31), m.Do(VPSLLVD, toTop, m.Do(broadcast, set)))
		}
		loops.Repeat("loop", n/m.lanes(), func() {
			minus := spread(negative)
			x := m.xor(minus, size)
			m.Move(m.and(spread(nonzero), m.Do(VPSUBD, minus, x)), c)
		}, loops.Over(c, m.Width), loops.Over(nonzero, m.lanes()/8), loops.Over(negative, m.lanes()/8))
	})
}
