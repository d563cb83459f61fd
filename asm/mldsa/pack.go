package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/keyrace/keyrace/asm/internal/loops"
	"github.com/keyrace/keyrace/asm/internal/vec"
)

// The bits of an encoded coefficient. Only the samples of a secret have 8.
var (
	packedWidths   = []int{3, 4, 6, 10, 13, 18, 20}
	unpackedWidths = append([]int{8}, packedWidths...)
)

// coder returns a function that applies the coding in the kernel's arguments.
func (m machine) coder() func(x Op) VecVirtual {
	flip, offset := m.argument("flip"), m.argument("offset")
	return func(x Op) VecVirtual { return m.Do(VPADDD, offset, m.xor(x, flip)) }
}

// shuffler returns a function that sets byte i of a register to its byte source(i).
// With AVX2, that must be in the same half.
func (m machine) shuffler(name string, source func(i int) int) func(x Op) VecVirtual {
	order := m.Load(vec.Tabulate(m.Width, name, func(i int) uint8 { return uint8(source(i)) }))
	if m.Width == vec.Z {
		return func(x Op) VecVirtual { return m.Do(VPERMB, x, order) }
	}
	return func(x Op) VecVirtual { return m.Do(VPSHUFB, order, x) }
}

func (m machine) unpack() {
	m.kernel("unpack", "func(f *[256]int32, in *byte, d int, flip, offset int32)", func() {
		f, in, decode := vec.Pointer("f"), vec.Pointer("in"), m.coder()
		choose("d", unpackedWidths, func(d int) {
			size := m.lanes() * d / 8
			shifts := m.Load(vec.Tabulate(m.Width, fmt.Sprint("unpackShifts", d), func(i int) int32 { return int32(i * d % 8) }))
			keep := m.splat(1<<d - 1)
			// run reads with load, which starts each half of the register at those bytes.
			run := func(label string, iterations int, starts [2]int, load func() Op) {
				spread := m.shuffler(fmt.Sprint(label, d), func(i int) int { return i/4*d/8 + i%4 - starts[i/16%2] })
				loops.Repeat(fmt.Sprint(label, d), iterations, func() {
					x := spread(load())
					x = m.Do(VPSRLVD, shifts, x)
					x = m.and(keep, x)
					m.Move(decode(x), f)
				}, loops.Over(f, m.Width), loops.Over(in, size))
			}

			if m.Width == vec.Z {
				wanted := vec.Mask(1<<size - 1)
				run("unpack", n/m.lanes(), [2]int{}, func() Op {
					x := ZMM()
					VMOVDQU8_Z(in, wanted, x)
					return x
				})
				return
			}
			// Loads of 16 bytes reach too far. So that they stay inside the input,
			// they reach ahead in its first half, and back in its second.
			runHalf := func(label string, starts [2]int) {
				run(label, n/m.lanes()/2, starts, func() Op {
					x := YMM()
					VMOVDQU(in.Offset(starts[0]), x.AsX())
					VINSERTI128(U8(1), in.Offset(starts[1]), x, x)
					return x
				})
			}
			runHalf("unpackAhead", [2]int{0, d / 2})
			runHalf("unpackBack", [2]int{(d+1)/2 - 16, d - 16})
		})
	})
}

func (m machine) pack() {
	m.kernel("pack", "func(out *byte, f *[256]int32, d int, flip, offset int32)", func() {
		out, f := vec.Pointer("out"), vec.Pointer("f")
		choose("d", packedWidths, func(d int) {
			label := fmt.Sprint("pack", d)
			if m.Width == vec.Y {
				m.packAVX2(label, out, f, d)
				return
			}
			size := m.lanes() * d / 8
			encode, squeeze, wanted := m.coder(), m.squeezer(d), vec.Mask(1<<size-1)
			loops.Repeat(label, n/m.lanes(), func() { VMOVDQU8(squeeze(encode(f)), wanted, out) },
				loops.Over(f, m.Width), loops.Over(out, size))
		})
	})
}

// packAVX2 first joins neighbouring values until they have 16 bits or more, so that fewer
// registers need squeezing.
func (m machine) packAVX2(label string, out, f Mem, d int) {
	registers := 1
	for registers*d < 16 {
		registers *= 2
	}
	size := registers * d // of eight joined values, in bytes
	load, squeeze := m.joiner(registers, d), m.squeezer(size)
	loops.Repeat(label, n/m.lanes()/registers, func() {
		x, high := squeeze(load(f)), XMM()
		VEXTRACTI128(U8(1), x, high)
		if size == 16 {
			VPOR(x.AsX(), high, high)
		} else {
			// The second store overlaps the first, so as to end where the values do.
			VMOVDQU(x.AsX(), out)
			lowAtEnd := XMM()
			VPSLLDQ(U8(16-size/2), x.AsX(), lowAtEnd)
			VPALIGNR(U8(size/2), lowAtEnd, high, high)
		}
		VMOVDQU(high, out.Offset(size-16))
	}, loops.Over(f, registers*int(m.Width)), loops.Over(out, size))
}

// joiner returns a function that encodes a number of registers' worth of d-bit values, a
// power of two, and joins neighbours so that they fill one.
func (m machine) joiner(registers, d int) func(f Mem) VecVirtual {
	if registers == 1 {
		encode := m.coder()
		return func(f Mem) VecVirtual { return encode(f) }
	}
	halfWords := func(x Op) Op { return m.Do(VPACKSSDW, x, x) }
	flip, offset := halfWords(m.argument("flip")), halfWords(m.argument("offset"))

	// VPACKSSDW works within the halves of a register, so each half starts with its own values.
	halfway := registers * int(vec.X)
	var join func(f Mem, registers int) VecVirtual
	join = func(f Mem, registers int) VecVirtual {
		if registers == 1 {
			x := YMM()
			VBROADCASTI128(f, x)
			VINSERTI128(U8(1), f.Offset(halfway), x, x)
			return x
		}
		half := registers / 2
		first, second := join(f, half), join(f.Offset(half*int(vec.X)), half)
		x := m.Do(VPACKSSDW, second, first)
		if half == 1 {
			VPXOR(flip, x, x)
			VPADDW(offset, x, x)
		}
		return m.Do(VPMADDWD, vec.Splat(m.Width, int32(1|1<<(16+half*d))), x)
	}
	return func(f Mem) VecVirtual { return join(f, registers) }
}

// squeezer returns a function that closes the gaps between d-bit values. With AVX2,
// each half of the result has only its own values: in their final places if all
// eight fit in 16 bytes, and otherwise from its first byte on.
func (m machine) squeezer(d int) func(x VecVirtual) VecVirtual {
	const zeroByte = 7 // of every 64 bits, which hold at most 2·26+4
	shifts := m.Load(vec.Tabulate(m.Width, fmt.Sprint("packShifts", d), func(i int) int64 { return int64(2 * d * i % 8) }))
	evenLanes := m.Load(vec.Splat(m.Width, int64(1<<32-1)))

	// Neighbouring pairs of values can share a byte, so they move separately.
	var place [2]func(Op) VecVirtual
	for parity := range place {
		place[parity] = m.shuffler(fmt.Sprintf("pack%dParity%d", d, parity), func(i int) int {
			first, end := parity, m.lanes()/2
			if m.Width == vec.Y {
				half := i / 16
				first, end = 2*half+parity, 2*half+2
				i %= 16
				if d > 16 {
					i += half * d / 2
				}
			}
			for pair := first; pair < end; pair += 2 {
				if start := 2 * d * pair / 8; start <= i && 8*i < 2*d*(pair+1) {
					return 8*pair + i - start
				}
			}
			return zeroByte
		})
	}
	return func(x VecVirtual) VecVirtual {
		even := m.and(evenLanes, x)
		odd := m.Do(VPSRLQ, U8(32), x)
		x = m.or(even, m.Do(VPSLLQ, U8(d), odd))
		if d%4 != 0 {
			VPSLLVQ(shifts, x, x)
		}
		return m.or(place[0](x), place[1](x))
	}
}
