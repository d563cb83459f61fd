package nttplan

import (
	"fmt"
	"log"
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/keyrace/keyrace/asm/internal/loops"
	"github.com/keyrace/keyrace/asm/internal/vec"
)

// A pass is a loop that takes every entry through eight registers.
type pass struct {
	*Transform
	name string
	// group and iteration are the address bits that pick a register and an iteration of the loop.
	group, iteration []int
	values           [1 << groupBits]Value
	// wide holds whole registers, and narrow holds offsets and what is broadcast.
	wide, narrow *table
	fixed        int // how many tables serve every iteration
}

// pass emits one pass, with the named bits picking the register.
func (t *Transform) pass(names []int, steps ...func(*pass)) {
	t.passes++
	p := &pass{Transform: t, name: fmt.Sprintf("%sPass%d", t.Name, t.passes)}
	for bit := t.laneBits(); bit < logN; bit++ {
		if slices.Contains(names, t.layout[bit]) {
			p.group = append(p.group, bit)
		} else {
			p.iteration = append(p.iteration, bit)
		}
	}
	p.wide = newTable(p.name+"Wide", p.iterations())
	p.narrow = newTable(p.name+"Narrow", p.iterations())
	loops.Repeat(p.name, p.iterations(), func() {
		p.load()
		for _, step := range steps {
			step(p)
		}
		p.store()
		p.wide.finish()
		p.narrow.finish()
	})
}

func (p *pass) iterations() int { return 1 << len(p.iteration) }

// places returns where each register lies, when bit i of an address goes to bit to[i].
func (p *pass) places(to []int) []Place {
	offsets := make([][]uint64, p.iterations())
	for iteration := range offsets {
		offsets[iteration] = []uint64{uint64(spread(spread(iteration, p.iteration), to))}
	}
	iteration := GP64()
	MOVQ(p.narrow.column(offsets), iteration)
	places := make([]Place, len(p.values))
	for i := range places {
		places[i] = Place{iteration, spread(spread(i, p.group), to)}
	}
	return places
}

func (p *pass) load() {
	for i, at := range p.places(span(0, logN)) {
		if p.passes == 1 {
			p.values[i] = p.Load(at)
		} else {
			p.values[i] = Value{p.Width.Load(at.In(p.scratch, p.LaneSize)), p.bound}
		}
	}
}

func (p *pass) store() {
	if p.layers == logN {
		to := slices.Clone(p.layout[:])
		if p.ReverseIn != p.ReverseOut {
			for i := range to {
				to[i] = logN - 1 - to[i]
			}
		}
		if lanes := p.laneBits(); !slices.Equal(to[:lanes], span(0, lanes)) {
			log.Fatalf("%s ends with its lanes in the order %v", p.name, to[:lanes])
		}
		for i, at := range p.places(to) {
			p.Store(p.values[i], at)
		}
		return
	}
	p.bound = 0
	for i, at := range p.places(span(0, logN)) {
		v := p.values[i]
		// The next pass takes the worst bound for all, and an inverse begins with sums.
		if p.Inverse && v.Bound > p.Arithmetic.Limit()/2 {
			v = p.Arithmetic.Reduce(v)
		}
		p.bound = max(p.bound, v.Bound)
		p.Width.Move(v.Reg, at.In(p.scratch, p.LaneSize))
	}
}

// pairs calls f with each two registers that differ in the named bit alone, and
// the number of the first. It returns the address bit that holds that bit.
func (p *pass) pairs(name int, f func(a, b *Value, number int)) int {
	bit := slices.Index(p.layout[:], name)
	distance := 1 << slices.Index(p.group, bit)
	for i := range p.values {
		if i&distance == 0 {
			f(&p.values[i], &p.values[i+distance], i)
		}
	}
	return bit
}

// layer does the butterflies on each named bit: Cooley–Tukey forward,
// Gentleman–Sande back.
func (p *pass) layer(names ...int) {
	m := p.Arithmetic
	fit := func(a, b *Value) {
		for a.Bound+b.Bound > m.Limit() {
			larger := a
			if b.Bound > a.Bound {
				larger = b
			}
			*larger = m.Reduce(*larger)
		}
	}
	for _, name := range names {
		p.layers++
		p.pairs(name, func(a, b *Value, number int) {
			if !p.Inverse {
				*b = m.Mul(*b, p.twiddles(name, number))
			}
			fit(a, b)
			*a, *b = m.Add(*a, *b), m.Sub(*a, *b)
			if p.Inverse {
				*b = m.Mul(*b, p.twiddles(name, number))
			}
		})
	}
}

// twiddles returns the constants for a register's butterfly on the named bit.
func (p *pass) twiddles(name, number int) []Op {
	var operands []Op
	for part := range p.Arithmetic.Encode(1) {
		rows := make([][]uint64, p.iterations())
		for iteration := range rows {
			rows[iteration] = make([]uint64, p.Width/8)
			for lane := range 1 << p.laneBits() {
				address := lane | spread(number, p.group) | spread(iteration, p.iteration)
				w := p.Arithmetic.Encode(p.twiddle(name, spread(address, p.layout[:])))[part]
				rows[iteration][lane*p.LaneSize/8] |= w << (lane * p.LaneSize % 8 * 8)
			}
		}
		operands = append(operands, p.constant(rows))
	}
	return operands
}

// constant returns an operand that holds rows[iteration] in each iteration, from as small
// a table as will do.
func (p *pass) constant(rows [][]uint64) Op {
	if !slices.ContainsFunc(rows, func(row []uint64) bool { return !slices.Equal(row, rows[0]) }) {
		p.fixed++
		return vec.Table(fmt.Sprintf("%sFixed%d", p.name, p.fixed), rows[0])
	}
	words := make([][]uint64, len(rows))
	for iteration, row := range rows {
		if slices.Min(row) != slices.Max(row) {
			return p.wide.column(rows)
		}
		words[iteration] = row[:1]
	}
	r := p.Width.Reg()
	VPBROADCASTQ(p.narrow.column(words), r)
	return r
}

// shuffle replaces each pair on the named bit with what f makes of it.
func (p *pass) shuffle(name int, f func(a, b, low, high VecVirtual)) int {
	return p.pairs(name, func(a, b *Value, _ int) {
		low, high, bound := p.Width.Reg(), p.Width.Reg(), max(a.Bound, b.Bound)
		f(a.Reg, b.Reg, low, high)
		*a, *b = Value{low, bound}, Value{high, bound}
	})
}

// zip interleaves the lanes of the pairs on each named bit. That bit becomes the
// lowest lane bit, and pushes out the highest of those within 16 bytes.
func (p *pass) zip(names ...int) {
	for _, name := range names {
		bit := p.shuffle(name, func(a, b, low, high VecVirtual) {
			if p.LaneSize == 2 {
				VPUNPCKLWD(b, a, low)
				VPUNPCKHWD(b, a, high)
			} else {
				VPUNPCKLQDQ(b, a, low)
				VPUNPCKHQDQ(b, a, high)
			}
		})
		block := p.layout[:p.blockBits()]
		p.layout[bit] = block[len(block)-1]
		copy(block[1:], block)
		block[0] = name
	}
}

// swap exchanges the register bit in with the lane bit out, which must pick
// among pieces of 16 bytes or more.
func (p *pass) swap(in, out int) {
	lane := slices.Index(p.layout[:], out)
	bit := p.shuffle(in, func(a, b, low, high VecVirtual) {
		switch {
		case p.Width == vec.Y:
			VINSERTI128(U8(1), b.AsX(), a, low)
			VPERM2I128(U8(0x31), b, a, high)
		case lane > p.blockBits():
			VSHUFI64X2(U8(0x44), b, a, low)
			VSHUFI64X2(U8(0xee), b, a, high)
		default:
			VMOVDQU64(vec.Table("evenBlocks", []uint64{0, 1, 8, 9, 4, 5, 12, 13}), low)
			VMOVDQU64(vec.Table("oddBlocks", []uint64{2, 3, 10, 11, 6, 7, 14, 15}), high)
			VPERMI2Q(b, a, low)
			VPERMI2Q(b, a, high)
		}
	})
	p.layout[bit], p.layout[lane] = out, in
}
