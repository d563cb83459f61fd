package main

import (
	"math/bits"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/keyrace/keyrace/asm/internal/loops"
	"github.com/keyrace/keyrace/asm/internal/vec"
)

// A counter counts bits by looking up four at a time.
type counter struct {
	w             vec.Width
	table, nibble VecVirtual
}

func newCounter(w vec.Width) counter {
	table := vec.Tabulate(w, "nibbleWeights", func(i int) uint8 { return uint8(bits.OnesCount(uint(i % 16))) })
	return counter{w, w.Load(table), w.Load(vec.Splat[uint8](w, 0x0f))}
}

// nibbles returns the weights of the low and the high half of each byte at src.
func (c counter) nibbles(src Mem) (low, high VecVirtual) {
	low = c.w.Load(src)
	high = c.w.Reg()
	VPSRLW(U8(4), low, high)
	for _, half := range []VecVirtual{low, high} {
		c.w.And(c.nibble, half, half)
		VPSHUFB(half, c.table, half)
	}
	return low, high
}

// bytes returns the weight of each byte at src.
func (c counter) bytes(src Mem) VecVirtual {
	low, high := c.nibbles(src)
	VPADDB(high, low, low)
	return low
}

// firstMinusSecond is the factor with which VPMADDUBSW subtracts each odd byte
// from the one before it.
const firstMinusSecond = 0xff01

func binomial16(w vec.Width) {
	loops.Kernel("binomial16"+w.Suffix(), "func(p *[1024]int16, uniform *[4096]byte)", "is Binomial16.")
	p, uniform := vec.Pointer("p"), vec.Pointer("uniform")
	count := newCounter(w)
	ones := w.Load(words(w, 0x0101))
	signs := w.Load(words(w, firstMinusSecond))
	loops.Repeat("next", 2*n/int(w), func() {
		x := count.bytes(uniform)
		second := count.bytes(uniform.Offset(int(w)))
		VPMADDUBSW(ones, x, x)
		VPMADDUBSW(ones, second, second)
		VPACKUSWB(second, x, x)
		VPMADDUBSW(signs, x, x)
		// Packing has left 8 bytes of each register in turn.
		if w == vec.Z {
			VPERMQ(x, w.Load(vec.Table("evensThenOdds", []uint64{0, 2, 4, 6, 1, 3, 5, 7})), x)
		} else {
			VPERMQ(U8(0b11_01_10_00), x, x)
		}
		w.Move(x, p)
	}, loops.Over(p, w), loops.Over(uniform, 2*w))
	loops.End()
}

func binomial12(w vec.Width) {
	loops.Kernel("binomial12"+w.Suffix(), "func(p *[1024]int16, uniform *[3072]byte)", "is Binomial12.")
	p, uniform := vec.Pointer("p"), vec.Pointer("uniform")
	count := newCounter(w)
	signs := w.Load(words(w, firstMinusSecond))
	loops.Repeat("next", n/int(w), func() {
		low, high := count.nibbles(uniform.Offset(2 * n))
		for run, x := range []VecVirtual{low, high} {
			VPADDB(count.bytes(uniform.Offset(run*n)), x, x)
			VPMADDUBSW(signs, x, x)
			w.Move(x, p.Offset(run*n))
		}
	}, loops.Over(p, w), loops.Over(uniform, w))
	loops.End()
}
