package main

import (
	"math/bits"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/keyrace/keyrace/asm/internal/vec"
)

// A transform is two passes over the polynomial, with eight registers at a time.
// The outer pass does the layers of lengths 128, 64 and 32, and the inner one the
// rest. Both loop, so that the code stays in the cache of decoded instructions.
const (
	passRegisters = 8
	outerStride   = n / passRegisters
)

const transformSignature = "func(out, f *[256]int32)"

func (m machine) ntt() {
	m.kernel("ntt", transformSignature, func() {
		m.pass("nttOuter", "f", true, func(p *pass) {
			for length := n / 2; length >= outerStride; length /= 2 {
				p.forward(p.pairsAt(length))
			}
		})
		m.pass("nttInner", "out", false, func(p *pass) {
			for length := outerStride / 2; length >= m.lanes(); length /= 2 {
				p.forward(p.pairsAt(length))
			}
			p.shortLayers(false, p.forward)
		})
	})
}

func (m machine) inverseNTT() {
	m.kernel("inverseNTT", transformSignature, func() {
		m.pass("inverseInner", "f", false, func(p *pass) {
			p.shortLayers(true, p.inverse)
			for length := m.lanes(); length < outerStride; length *= 2 {
				p.inverse(p.pairsAt(length))
			}
		})
		m.pass("inverseOuter", "out", true, func(p *pass) {
			for length := outerStride; length < n; length *= 2 {
				p.inverse(p.pairsAt(length))
			}
		})
	})
}

// A part is a register of coefficients, and which they are in a pass's first iteration.
type part struct {
	reg   VecVirtual
	index []int
}

// A pair is the two ends of a register's worth of butterflies.
type pair struct{ a, b *part }

// A pass is the body of a loop while it is emitted.
type pass struct {
	machine
	parts [passRegisters]part
	join  func(even, odd VecVirtual) VecVirtual

	table     Mem
	offsets   []int     // what each iteration with constants of its own adds to an index
	constants [][]int32 // each has a register's worth for every offset
}

// pass emits a loop that loads parts from an argument, runs body, and stores to out.
func (m machine) pass(name, from string, outer bool, body func(*pass)) {
	iterations := n / m.lanes() / passRegisters
	p := &pass{machine: m, join: m.highJoiner(), table: Mem{Base: GP64()}, offsets: []int{0}}
	stride, step := outerStride, m.lanes()
	if !outer {
		stride, step = m.lanes(), n/iterations
		for iteration := 1; iteration < iterations; iteration++ {
			p.offsets = append(p.offsets, iteration*step)
		}
	}
	symbol := name + m.Suffix()
	in, out, left := vec.Pointer(from), vec.Pointer("out"), GP32()
	LEAQ(NewDataAddr(NewStaticSymbol(symbol), 0), p.table.Base)
	MOVL(U32(iterations), left)

	Label(name)
	for i := range p.parts {
		p.parts[i].reg = m.Load(in.Offset(4 * i * stride))
		for lane := range m.lanes() {
			p.parts[i].index = append(p.parts[i].index, i*stride+lane)
		}
	}
	body(p)
	for _, part := range p.parts {
		m.Move(part.reg, out.Offset(4*part.index[0]))
	}
	ADDQ(U32(4*step), in.Base)
	ADDQ(U32(4*step), out.Base)
	if !outer {
		ADDQ(U32(len(p.constants)*int(m.Width)), p.table.Base)
	}
	DECL(left)
	JNZ(LabelRef(name))

	var table []int32
	for iteration := range p.offsets {
		for _, c := range p.constants {
			table = append(table, c[iteration*m.lanes():][:m.lanes()]...)
		}
	}
	vec.Table(symbol, table)
}

// constant returns an operand that holds f(lane, offset) in each iteration.
func (p *pass) constant(f func(lane, offset int) int32) Mem {
	var values []int32
	for _, offset := range p.offsets {
		for lane := range p.lanes() {
			values = append(values, f(lane, offset))
		}
	}
	i := slices.IndexFunc(p.constants, func(c []int32) bool { return slices.Equal(c, values) })
	if i < 0 {
		i = len(p.constants)
		p.constants = append(p.constants, values)
	}
	return p.table.Offset(i * int(p.Width))
}

// pairsAt returns the parts that are length coefficients apart.
func (p *pass) pairsAt(length int) (pairs []pair) {
	apart := length / (p.parts[1].index[0] - p.parts[0].index[0])
	for i := range p.parts {
		if i&apart == 0 {
			pairs = append(pairs, pair{&p.parts[i], &p.parts[i+apart]})
		}
	}
	return pairs
}

func (b pair) length() int { return b.b.index[0] - b.a.index[0] }

// A product is a part to be multiplied by constants in [0, q).
type product struct {
	*part
	factor func(lane, offset int) int
}

// multiply is factor.times on each product. The estimates of the quotients take longest,
// so they all come first.
func (p *pass) multiply(products []product) {
	even, odd := make([]VecVirtual, len(products)), make([]VecVirtual, len(products))
	for i, x := range products {
		quotient := func(lane, offset int) int32 { return int32((x.factor(lane, offset)<<32 + q/2) / q) }
		// VPMULDQ reads the even lanes.
		odd[i] = p.Do(VMOVSHDUP, x.reg)
		even[i] = p.Do(VPMULDQ, p.constant(func(lane, offset int) int32 { return quotient(lane&^1, offset) }), x.reg)
		VPMULDQ(p.constant(func(lane, offset int) int32 { return quotient(lane|1, offset) }), odd[i], odd[i])
	}
	multiples := make([]VecVirtual, len(products))
	for i, x := range products {
		multiples[i] = p.Do(VPMULLD, vec.Splat(p.Width, int32(q)), p.join(even[i], odd[i]))
		VPMULLD(p.constant(func(lane, offset int) int32 { return int32((x.factor(lane, offset)+q/2)%q - q/2) }), x.reg, x.reg)
	}
	for i, x := range products {
		VPSUBD(multiples[i], x.reg, x.reg)
	}
}

// zeta returns ζ^BitRev₈(m).
func zeta(m int) int {
	power := 1
	for range bits.Reverse8(uint8(m)) {
		power = power * 1753 % q
	}
	return power
}

// forward emits a layer of Algorithm 41.
func (p *pass) forward(pairs []pair) {
	var products []product
	for _, b := range pairs {
		products = append(products, product{b.b, func(lane, offset int) int {
			return zeta((n + b.a.index[lane] + offset) / (2 * b.length()))
		}})
	}
	p.multiply(products)
	for _, b := range pairs {
		sum := p.Do(VPADDD, b.b.reg, b.a.reg)
		difference := p.Do(VPSUBD, b.b.reg, b.a.reg)
		b.a.reg, b.b.reg = sum, difference
	}
}

// inverse emits a layer of Algorithm 42. The last also multiplies by 2³²/256.
func (p *pass) inverse(pairs []pair) {
	scale := 1
	if pairs[0].length() == n/2 {
		scale = 1 << 32 / n % q
	}
	var sums, differences []product
	for _, b := range pairs {
		sum := p.Do(VPADDD, b.a.reg, b.b.reg)
		difference := p.Do(VPSUBD, b.a.reg, b.b.reg)
		b.a.reg, b.b.reg = sum, difference
		sums = append(sums, product{b.a, func(_, _ int) int { return scale }})
		differences = append(differences, product{b.b, func(lane, offset int) int {
			return scale * zeta((2*n-1-b.a.index[lane]-offset)/(2*b.length())) % q
		}})
	}
	p.multiply(differences)
	if scale != 1 {
		p.multiply(sums)
	}
}
