package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/keyrace/keyrace/asm/internal/fips203"
	"github.com/keyrace/keyrace/asm/internal/vec"
)

// ranks lists every k, the commonest first.
var ranks = []int{3, 4, 2}

func (m *machine) prepare() {
	const r = 1 << 16
	twisted := tabulate(n, func(i int) int16 {
		if i%2 == 0 {
			return centered(r)
		}
		return centered(r * fips203.Zeta(64+i/4) * (1 - i&2))
	})
	m.kernel("prepare", "func(m *[2][256]int16, f *[256]int16)", func() {
		out, f := polyStream("m"), polyStream("f")
		gamma, gammaQuotient := tableStream(twisted), tableStream(quotients(twisted))
		scale, scaleQuotient := m.splat(int(centered(r))), m.splat(int(quotient(centered(r))))
		swapWords := m.bytes(func(i int) int { return i%16 ^ 2 })
		m.loadQ()
		m.loop(func() {
			x := m.Load(f.Mem)
			m.Move(m.multiply(x, gamma.Mem, gammaQuotient.Mem), out.Mem)
			m.Move(m.Do(VPSHUFB, swapWords, m.multiply(x, scale, scaleQuotient)), out.Offset(polySize))
		}, out, f, gamma, gammaQuotient)
	})
}

// summer loads its constants, and returns a function that gives a register of the
// sum of a(j)∘b[j] for j below k, in (-q, q).
func (m *machine) summer() func(k int, a func(j int) Op, b Mem) VecVirtual {
	inverse := m.splat(fips203.QInverse)
	m.loadQ()
	m.prepareBlend()
	return func(k int, a func(j int) Op, b Mem) VecVirtual {
		var sums [2]VecVirtual // of the constant and the linear terms, in 32 bits
		for j := range k {
			x := a(j)
			for term := range sums {
				product := m.Do(VPMADDWD, b.Offset((2*j+term)*polySize), x)
				if j > 0 {
					product = m.Do(VPADDD, product, sums[term])
				}
				sums[term] = product
			}
		}
		// Montgomery's reduction, on the halves of the sums back in their order.
		low := m.blend(sums[0], m.Do(VPSLLD, U8(16), sums[1]))
		high := m.blend(m.Do(VPSRLD, U8(16), sums[0]), sums[1])
		multiple := m.Do(VPMULLW, inverse, low)
		return m.Do(VPSUBW, m.Do(VPMULHW, m.q, multiple), high)
	}
}

func (m *machine) dot() {
	m.kernel("dot", "func(out *[256]int16, a *[384]byte, stride int, b *[2][256]int16, k int)", func() {
		out, b := polyStream("out"), polyStream("b")
		stride := Load(Param("stride"), GP64())
		IMUL3Q(U32(n*12/8), stride, stride)
		sum, unpack := m.summer(), m.unpacker(12)
		m.cases("k", ranks, func(k int) {
			a := []*stream{{vec.Pointer("a"), 12}}
			for j := 1; j < k; j++ {
				next := GP64()
				LEAQ(a[j-1].Idx(stride, 1), next)
				a = append(a, &stream{Mem{Base: next}, 12})
			}
			m.loop(func() {
				m.Move(sum(k, func(j int) Op { return unpack(a[j].Mem) }, b.Mem), out.Mem)
			}, append(a, b, out)...)
		})
	})
}

// publicPieces takes pointers to the first piece of everything, and their count.
func (m *machine) publicPieces() {
	m.kernel("publicPieces", "func(out *byte, a, b, e *int16, k, count int)", func() {
		out, a, b, e := &stream{vec.Pointer("out"), 12}, polyStream("a"), polyStream("b"), polyStream("e")
		sum, pack, one := m.summer(), m.packer(12), m.splat(int(quotient(1)))
		iterations := Load(Param("count"), GP64())
		IMUL3Q(U8(pieceSize/m.words()/unrolled), iterations, iterations)
		m.cases("k", ranks, func(k int) {
			m.loopFor(iterations, func() {
				t := sum(k, func(j int) Op { return m.Load(a.Offset(j * entrySize)) }, b.Mem)
				pack(m.canonical(m.Do(VPADDW, e.Mem, t), one), out.Mem)
			}, out, a, b, e)
		})
	})
}
