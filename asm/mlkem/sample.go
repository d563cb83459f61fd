package main

import (
	"math/bits"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/keyrace/keyrace/asm/internal/vec"
)

// centeredBinomial counts bits with VPSHUFB, whose table is a register, so no
// address depends on a secret. The high byte of each word looks up entry 0.
func (m *machine) centeredBinomial() {
	weight := func(x int) int { return bits.OnesCount(uint(x)) }
	m.kernel("centeredBinomial", "func(f *[256]int16, uniform *[192]byte, eta int)", func() {
		m.cases("eta", []int{2, 3}, func(eta int) {
			f, in, unpack := polyStream("f"), &stream{vec.Pointer("uniform"), 2 * eta}, m.unpacker(2*eta)
			if eta == 2 {
				// A whole coefficient is one index. Adding 2 keeps the entries positive.
				values := m.bytes(func(i int) int { return 2 + weight(i&3) - weight(i>>2&3) })
				twos := m.splat(0x0202)
				m.loop(func() {
					plusTwo := m.Do(VPSHUFB, unpack(in.Mem), values)
					m.Move(m.Do(VPSUBW, twos, plusTwo), f.Mem)
				}, f, in)
				return
			}
			weights := m.bytes(func(i int) int { return weight(i & 7) }) // VPSHUFB ignores bits 4 to 6.
			m.loop(func() {
				x := unpack(in.Mem)
				negative := m.Do(VPSHUFB, m.Do(VPSRLW, U8(3), x), weights)
				positive := m.Do(VPSHUFB, x, weights)
				m.Move(m.Do(VPSUBW, negative, positive), f.Mem)
			}, f, in)
		})
	})
}

const (
	blockWords = 21 // of SHAKE128
	wordStride = 32 // between one lane's words in keccak.Lanes
)

// sampleBlocks reads the candidates straight from the interleaved state, and
// treats all of them without a branch. A lane is given by its first word.
func (m *machine) sampleBlocks() {
	m.kernel("sampleBlocks", "func(entries *[368]int16, counts *int, lane *uint64, left int)", func() {
		entry, counts, block := vec.Pointer("entries"), vec.Pointer("counts"), vec.Pointer("lane")
		left, count, full := Load(Param("left"), GP64()), GP64(), GP64()
		MOVQ(U32(n), full)
		m.loadQ()
		accept := m.acceptByTable
		if m.Width == vec.Z {
			accept = m.acceptByCompressing
		}
		acceptBlock := accept()

		Label("entry")
		MOVQ(counts, count)
		acceptBlock(block, entry.Idx(count, 2))
		CMPQ(count, full)
		CMOVQGT(full, count)
		MOVQ(count, counts)
		ADDQ(U32(entrySize), entry.Base)
		ADDQ(U8(8), counts.Base)
		ADDQ(U8(8), block.Base)
		DECQ(left)
		JNZ(LabelRef("entry"))
	})
}

// candidateSplitter returns a function that makes 12-bit values from a register
// that has byte i of the stream at place(i).
func (m *machine) candidateSplitter(place func(i int) int) func(x Op) VecVirtual {
	order, keep := m.bytes(func(i int) int { return place(i/2*3/2 + i%2) }), m.splat(1<<12-1)
	m.prepareBlend()
	return func(x Op) VecVirtual {
		x = m.gather(order, x)
		values := m.blend(x, m.Do(VPSRLW, U8(4), x))
		m.And(keep, values, values)
		return values
	}
}

// acceptByTable loads its constants, and returns a function that appends a block's
// values. That takes 16 candidates at a time. For each eight, the mask of those
// below q picks the shuffle that moves them together.
func (m *machine) acceptByTable() func(block, next Mem) {
	var orders []uint8
	for accepted := range 256 {
		order := make([]uint8, 0, 16)
		for i := range uint8(8) {
			if accepted>>i&1 == 1 {
				order = append(order, 2*i, 2*i+1)
			}
		}
		orders = append(orders, order[:16]...)
	}
	shuffles, zero := Mem{Base: GP64()}, m.splat(0)
	LEAQ(table(orders), shuffles.Base)
	// The register holds words 0, 1, 1, 2, so its high half starts at byte 8.
	split := m.candidateSplitter(func(i int) int { return i - i/12*8 })

	return func(block, next Mem) {
		for word := 0; word < blockWords; word += 3 {
			x := broadcast(block.Offset(word * wordStride))
			VPBLENDD(U8(0b00111100), broadcast(block.Offset((word+1)*wordStride)), x, x)
			VPBLENDD(U8(0b11000000), broadcast(block.Offset((word+2)*wordStride)), x, x)
			x = split(x)

			// Each half's mask, times the size of a shuffle.
			first, second := GP64(), GP64()
			VPMOVMSKB(m.Do(VPACKSSWB, zero, m.Do(VPCMPGTW, x, m.q)), second.As32())
			MOVBLZX(second.As8(), first.As32())
			SHLL(U8(4), first.As32())
			SHRL(U8(16-4), second.As32())
			for i, half := range []Op{low(x), high(x)} {
				accepted := []GPVirtual{first, second}[i]
				together := XMM()
				VPSHUFB(shuffles.Idx(accepted, 1), half, together)
				VMOVDQU(together, next)
				addWeight(accepted, next.Index)
			}
		}
	}
}

// acceptByCompressing is acceptByTable for AVX-512. It takes 32 candidates, six words, at a time.
func (m *machine) acceptByCompressing() func(block, next Mem) {
	// A load brings two of the lane's words, as elements 0 and 4. Starting one
	// element earlier each time puts the next two in 1 and 5, and then 2 and 6.
	pairs := []Op{nil, vec.Mask(0x11 << 1), vec.Mask(0x11 << 2)}
	split := m.candidateSplitter(func(i int) int { return 8*(i/8%2*4+i/16) + i%8 })

	return func(block, next Mem) {
		for word := 0; word < blockWords; word += 6 {
			x := m.Load(block.Offset(word * wordStride))
			for pair := 1; pair < 3 && word+2*pair < blockWords; pair++ {
				VMOVDQU64(block.Offset((word+2*pair)*wordStride-8*pair), pairs[pair], x)
			}
			var values, limit Register = split(x), m.q.(Register)
			if word+6 > blockWords {
				values, limit = values.(Vec).AsY(), limit.(Vec).AsY()
			}
			below, accepted := K(), GP64()
			VPCMPGTW(values, limit, below)
			VPCOMPRESSW(values, below, values) // The form that writes memory is slow on Zen 4.
			VMOVDQU16(values, next)
			KMOVD(below, accepted.As32())
			addWeight(accepted, next.Index)
		}
	}
}

// addWeight adds the number of set bits in x to count. It overwrites x.
func addWeight(x, count Register) {
	POPCNTQ(x, x)
	ADDQ(x, count)
}
