package main

import (
	"crypto/sha256"
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/keyrace/keyrace/asm/internal/loops"
	"github.com/keyrace/keyrace/asm/internal/vec"
)

// A machine emits kernels for one register width.
type machine struct {
	vec.Width
	q      Op // a register of q's, after loadQ
	odd    Op // AVX-512's mask of the odd words, after prepareBlend
	labels int
}

// words returns how many coefficients a register holds.
func (m *machine) words() int { return int(m.Width) / 2 }

// kernel emits a function around body.
func (m *machine) kernel(name, signature string, body func()) {
	loops.Kernel(name+m.Suffix(), signature, fmt.Sprintf("is %sGeneric on %d-bit registers.", name, 8*int(m.Width)))
	m.q, m.odd, m.labels = nil, nil, 0
	body()
	loops.End()
}

func (m *machine) label(name string) string {
	m.labels++
	return fmt.Sprint(name, m.labels)
}

// cases emits body once for each value that a public argument can have.
func (m *machine) cases(argument string, values []int, body func(value int)) {
	selector, done := Load(Param(argument), GP64()), m.label("done")
	odd := m.odd // A mask that one case loads is not loaded in the others.
	for _, value := range values[:len(values)-1] {
		next := m.label("next")
		CMPQ(selector, U8(value))
		JNE(LabelRef(next))
		body(value)
		m.odd = odd
		JMP(LabelRef(done))
		Label(next)
	}
	body(values[len(values)-1])
	Label(done)
}

// A stream is memory that a loop walks through, at some bits a coefficient.
type stream struct {
	Mem
	bits int
}

// polyStream returns the stream of the polynomial that an argument points to.
func polyStream(argument string) *stream { return &stream{vec.Pointer(argument), 16} }

// tableStream returns the stream of a table with an entry for each coefficient.
func tableStream(values []int16) *stream {
	base := GP64()
	LEAQ(table(values), base)
	return &stream{Mem{Base: base}, 16}
}

// loop emits body for each register's worth of a polynomial, with every stream
// at that register's place. It uses the streams up.
func (m *machine) loop(body func(), streams ...*stream) {
	iterations := GP64()
	MOVL(U32(n/m.words()/unrolled), iterations.As32())
	m.loopFor(iterations, body, streams...)
}

// unrolled is how many registers a loop takes in an iteration. More would be no faster,
// and would add to every program.
const unrolled = 2

// loopFor is loop for so many iterations, at least one.
func (m *machine) loopFor(iterations Register, body func(), streams ...*stream) {
	step := func(s *stream) int { return m.words() * s.bits / 8 }
	label := m.label("loop")
	Label(label)
	for range unrolled {
		body()
		for _, s := range streams {
			s.Disp += step(s)
		}
	}
	for _, s := range streams {
		s.Disp -= unrolled * step(s)
		ADDQ(U32(unrolled*step(s)), s.Base)
	}
	DECQ(iterations)
	JNZ(LabelRef(label))
}

// table returns a read-only table, named for its contents.
func table[T vec.Element](values []T) Mem {
	digest := sha256.Sum256(fmt.Appendf(nil, "%T%v", values, values))
	return vec.Table(fmt.Sprintf("table%x", digest[:4]), values)
}

// tabulate returns f(0) to f(count-1).
func tabulate[T any](count int, f func(i int) T) []T {
	values := make([]T, count)
	for i := range values {
		values[i] = f(i)
	}
	return values
}

// splat returns a register with x in every word.
func (m *machine) splat(x int) Op { return m.Load(vec.Splat(m.Width, int16(x))) }

// bytes returns a register whose byte i is f(i).
func (m *machine) bytes(f func(i int) int) Op {
	return m.Load(table(tabulate(int(m.Width), func(i int) uint8 { return uint8(f(i)) })))
}

func (m *machine) prepareBlend() {
	if m.Width == vec.Z && m.odd == nil {
		m.odd = vec.Mask(0xaaaaaaaa)
	}
}

// blend returns the even words of one register with the odd words of another.
func (m *machine) blend(even, odd Op) VecVirtual {
	x := m.Reg()
	if m.Width == vec.Z {
		VPBLENDMW(odd, even, m.odd, x)
	} else {
		VPBLENDW(U8(0xaa), odd, even, x)
	}
	return x
}
