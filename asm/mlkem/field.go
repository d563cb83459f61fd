package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/keyrace/keyrace/asm/internal/fips203"
)

func (m *machine) loadQ() { m.q = m.splat(q) }

// centered is fips203.Centered as a table's element.
func centered(x int) int16 { return int16(fips203.Centered(x)) }

// quotient returns c·2¹⁵/q, rounded. VPMULHRSW of x by it estimates x·c/q.
func quotient(c int16) int16 { return int16(math.Round(float64(c) * (1 << 15) / q)) }

// quotients returns the quotient of each constant.
func quotients(constants []int16) []int16 {
	return tabulate(len(constants), func(i int) int16 { return quotient(constants[i]) })
}

// multiply returns x·c modulo q, for a centered c. The estimate of x·c/q is off
// by less than 1/2 + |x|/2¹⁶, so the result is in (-q, q) whatever x is, and its
// low 16 bits are all that need computing.
func (m *machine) multiply(x, c, quotient Op) VecVirtual {
	estimate := m.Do(VPMULHRSW, quotient, x)
	product := m.Do(VPMULLW, c, x)
	return m.Do(VPSUBW, m.Do(VPMULLW, m.q, estimate), product)
}

// reduce is multiply by one.
func (m *machine) reduce(x, quotientOfOne Op) VecVirtual {
	estimate := m.Do(VPMULHRSW, quotientOfOne, x)
	return m.Do(VPSUBW, m.Do(VPMULLW, m.q, estimate), x)
}

// canonical returns x modulo q, in [0, q). Read without its sign, a negative x is
// larger than x + q.
func (m *machine) canonical(x, quotientOfOne Op) VecVirtual {
	x = m.reduce(x, quotientOfOne)
	return m.Do(VPMINUW, m.Do(VPADDW, m.q, x), x)
}

func (m *machine) addAndSubtract() {
	combine := func(name string, instruction func(...Op)) {
		m.kernel(name, "func(f, h *[256]int16)", func() {
			f, h := polyStream("f"), polyStream("h") // The assembler reserves the name g.
			m.loop(func() { m.Move(m.Do(instruction, h.Mem, m.Load(f.Mem)), f.Mem) }, f, h)
		})
	}
	combine("add", VPADDW)
	combine("subtract", VPSUBW)
}

func (m *machine) normalize() {
	m.kernel("normalize", "func(f *[256]int16)", func() {
		f, one := polyStream("f"), m.splat(int(quotient(1)))
		m.loadQ()
		m.loop(func() { m.Move(m.canonical(m.Load(f.Mem), one), f.Mem) }, f)
	})
}
