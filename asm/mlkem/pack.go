package main

import (
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/keyrace/keyrace/asm/internal/vec"
)

// low returns the low 128 bits of a register.
func low(x Op) Op { return x.(Vec).AsX() }

// high returns a new register with the high 128 bits of a 256-bit one.
func high(x Op) Op {
	half := XMM()
	VEXTRACTI128(U8(1), x, half)
	return half
}

// gather returns x's bytes in the given order. With AVX2, an index counts from
// the start of its own 128-bit half.
func (m *machine) gather(order, x Op) VecVirtual {
	if m.Width == vec.Z {
		return m.Do(VPERMB, x, order)
	}
	return m.Do(VPSHUFB, order, x)
}

// unpacker loads the constants for d-bit values, and returns a function that
// reads a register of them. It touches no other byte.
func (m *machine) unpacker(d int) func(in Mem) VecVirtual {
	size := m.words() * d / 8
	load, highStart := m.byteLoader(size)
	// Each 32-bit element gets the bytes of two values.
	order := m.bytes(func(i int) int {
		index := 2*d*(i/4)/8 + i%4
		if i >= 16 {
			index -= highStart
		}
		return index
	})
	var shifts Op
	if d%4 != 0 {
		shifts = m.Load(table(tabulate(m.words()/2, func(i int) int32 { return int32(2 * d * i % 8) })))
	}
	keep := m.splat(1<<d - 1)
	m.prepareBlend()
	return func(in Mem) VecVirtual {
		x := m.gather(order, load(in))
		if shifts != nil {
			VPSRLVD(shifts, x, x)
		}
		x = m.blend(x, m.Do(VPSLLD, U8(16-d), x))
		m.And(keep, x, x)
		return x
	}
}

// byteLoader returns a function that loads size bytes for gather. With AVX2, the
// high half of the register starts at byte highStart of them.
func (m *machine) byteLoader(size int) (load func(Mem) VecVirtual, highStart int) {
	var emit func(in Mem, x VecVirtual)
	switch {
	case m.Width == vec.Z:
		k := vec.Mask(1<<size - 1)
		emit = func(in Mem, x VecVirtual) { VMOVDQU8_Z(in, k, x) }
	case size >= 16:
		highStart = size - 16
		emit = func(in Mem, x VecVirtual) {
			VBROADCASTI128(in, x)
			VINSERTI128(U8(1), in.Offset(highStart), x, x)
		}
	case size >= 8:
		highStart = size - 8
		emit = func(in Mem, x VecVirtual) {
			VPBROADCASTQ(in, x)
			if highStart > 0 {
				VPBLENDD(U8(0xf0), broadcast(in.Offset(highStart)), x, x)
			}
		}
	default:
		emit = func(in Mem, x VecVirtual) { VPBROADCASTW(in, x) }
	}
	return func(in Mem) VecVirtual {
		x := m.Reg()
		emit(in, x)
		return x
	}, highStart
}

// broadcast returns a 256-bit register with the same 64 bits throughout.
func broadcast(from Mem) VecVirtual {
	x := YMM()
	VPBROADCASTQ(from, x)
	return x
}

// packer loads the constants for d-bit values, and returns a function that
// writes a register of them. It touches no other byte.
//
// Values join in twos and then in fours, which leaves 4d bits in each 64-bit
// element. If d is odd, every other element starts in the middle of a byte: it
// is moved up by four bits and gathered separately.
func (m *machine) packer(d int) func(x Op, out Mem) {
	join := m.Load(vec.Splat(m.Width, int32(1|1<<(16+d))))
	closeGap := m.Load(vec.Splat(m.Width, int64(32-2*d)))
	align := m.Load(table(tabulate(m.words()/4, func(i int) int64 { return int64(32 - 2*d - 4*d*i%8) })))

	layout, store := m.byteStorer(m.words() * d / 8)
	orders := tabulate(1+d%2, func(parity int) Op {
		return m.bytes(func(i int) int {
			for element := range m.words() / 4 {
				first, last := 4*d*element/8, (4*d*(element+1)-1)/8
				reachable := m.Width == vec.Z || element/2 == i/16
				if reachable && element%(1+d%2) == parity && first <= layout[i] && layout[i] <= last {
					return 8*element + layout[i] - first
				}
			}
			return 7 // No element's values reach its top byte, so it is zero.
		})
	})
	return func(x Op, out Mem) {
		x = m.Do(VPMADDWD, join, x)
		x = m.Do(VPSLLVD, closeGap, x)
		x = m.Do(VPSRLVQ, align, x)
		packed := m.gather(orders[0], x)
		for _, order := range orders[1:] {
			m.Or(m.gather(order, x), packed, packed)
		}
		store(packed, out)
	}
}

// byteStorer returns a function that stores size bytes, and which of them it
// expects at each place in the register. With AVX2, each half has only its own
// values' bytes, and zeros for the others.
func (m *machine) byteStorer(size int) (layout []int, store func(x VecVirtual, out Mem)) {
	from := func(start, count int) []int { return tabulate(count, func(i int) int { return start + i }) }
	// storeEnds writes two runs of eight bytes, which may overlap.
	storeEnds := func(x Op, out Mem, first int) {
		VMOVQ(x, out.Offset(first))
		if size-8 > first {
			VMOVHPS(x, out.Offset(size-8))
		}
	}
	switch {
	case m.Width == vec.Z:
		k := vec.Mask(1<<size - 1)
		return from(0, 64), func(x VecVirtual, out Mem) { VMOVDQU8(x, k, out) }
	case size >= 16:
		return slices.Concat(from(0, 16), from(size/2, 8), from(size-8, 8)), func(x VecVirtual, out Mem) {
			VMOVDQU(x.AsX(), out)
			storeEnds(high(x), out, size/2)
		}
	}
	return slices.Repeat(slices.Concat(from(0, 8), from(size-8, 8)), 2), func(x VecVirtual, out Mem) {
		VPOR(high(x), x.AsX(), x.AsX())
		if size == 2 {
			VPEXTRW(U8(0), x.AsX(), out)
		} else {
			storeEnds(x.AsX(), out, 0)
		}
	}
}
