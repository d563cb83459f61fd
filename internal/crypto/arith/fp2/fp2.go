// Package fp2 is constant-time arithmetic in the quadratic fields of SIDH, whose
// elements are a + bi with i^2 = -1.
//
// A [Field] works on single elements, by value, for the few steps around an
// isogeny walk. [Pairs] work on two elements at once, for the walk itself.
package fp2

import (
	"slices"
	"unsafe"

	"github.com/keyrace/keyrace/internal/crypto/arith/field"
	"github.com/keyrace/keyrace/internal/crypto/arith/field/p503"
	"github.com/keyrace/keyrace/internal/crypto/arith/field/p751"
	"github.com/keyrace/keyrace/internal/crypto/cpu"
)

// An Element has room for either field's. Its zero value is zero.
type Element struct {
	words [2 * len(p751.Element{})]uint64
}

// A Field is the quadratic extension of p503 or of p751.
type Field interface {
	// Size returns the length of an encoding: a and then b, each little-endian.
	Size() int
	// Decode reports whether b has that length and both its numbers are below p.
	Decode(b []byte) (x Element, ok bool)
	// Append appends the encoding of x to b.
	Append(b []byte, x Element) []byte

	One() Element
	Int(n byte) Element
	Add(x, y Element) Element
	Sub(x, y Element) Element
	Mul(x, y Element) Element
	Square(x Element) Element
	// Invert returns 1/x, or zero for zero.
	Invert(x Element) Element
	IsZero(x Element) bool

	// Pairs returns the fastest arithmetic on pairs at the current level.
	Pairs() Pairs
	// WordPairs returns arithmetic on pairs by the scalar kernels of the methods above.
	WordPairs() Pairs
}

// The fields, by the bits of their primes.
var (
	P503 = newField(p503.Field, p503.Mul2, p503.Square2, lanes503)
	P751 = newField(p751.Field, p751.Mul2, p751.Square2, lanes751)
)

type quadratic[E field.Element] struct {
	words words[E]
	lanes lanes[E]
}

func newField[E field.Element](base *field.Field[E], mul func(z, x, y *[2]E), square func(z, x *[2]E), kernels laneKernels) Field {
	return &quadratic[E]{
		words: words[E]{base: base, mul: mul, square: square},
		lanes: lanes[E]{laneKernels: kernels, base: base},
	}
}

func (f *quadratic[E]) Pairs() Pairs {
	if cpu.AVX2 {
		return f.lanes.ready()
	}
	return &f.words
}

func (f *quadratic[E]) WordPairs() Pairs { return &f.words }

// coordinates views x as its a and b.
func coordinates[E field.Element](x *Element) *[2]E { return (*[2]E)(unsafe.Pointer(x)) }

func (f *quadratic[E]) Size() int { return 2 * f.words.base.Size() }

func (f *quadratic[E]) Decode(b []byte) (x Element, ok bool) {
	if len(b) != f.Size() {
		return x, false
	}
	// Backwards, the encoding is b and then a, each big-endian.
	b = slices.Clone(b)
	slices.Reverse(b)
	c := coordinates[E](&x)
	base := f.words.base
	ok = base.SetBytes(&c[1], b[:len(b)/2]) && base.SetBytes(&c[0], b[len(b)/2:])
	return x, ok
}

func (f *quadratic[E]) Append(b []byte, x Element) []byte {
	c := coordinates[E](&x)
	base := f.words.base
	start := len(b)
	b = slices.Grow(b, f.Size())
	b = base.Append(b, &c[1])
	b = base.Append(b, &c[0])
	slices.Reverse(b[start:])
	return b
}

func (f *quadratic[E]) One() (z Element) {
	coordinates[E](&z)[0] = f.words.base.One
	return z
}

func (f *quadratic[E]) Int(n byte) (z Element) {
	f.words.base.SetReduced(&coordinates[E](&z)[0], []byte{n})
	return z
}

func (f *quadratic[E]) Add(x, y Element) (z Element) {
	f.words.add(coordinates[E](&z), coordinates[E](&x), coordinates[E](&y))
	return z
}

func (f *quadratic[E]) Sub(x, y Element) (z Element) {
	f.words.sub(coordinates[E](&z), coordinates[E](&x), coordinates[E](&y))
	return z
}

func (f *quadratic[E]) Mul(x, y Element) (z Element) {
	product := coordinates[E](&z)
	left := coordinates[E](&x)
	right := coordinates[E](&y)
	f.words.mul(field.Local(product), field.Local(left), field.Local(right))
	return z
}

func (f *quadratic[E]) Square(x Element) (z Element) {
	square, factor := coordinates[E](&z), coordinates[E](&x)
	f.words.square(field.Local(square), field.Local(factor))
	return z
}

// Invert divides a - bi by the norm, a^2 + b^2.
func (f *quadratic[E]) Invert(x Element) Element {
	c := coordinates[E](&x)
	base := f.words.base
	var norm, square E
	base.Square(&norm, &c[0])
	base.Square(&square, &c[1])
	base.Add(&norm, &norm, &square)
	base.Invert(&norm, &norm)
	base.Mul(&c[0], &c[0], &norm)
	base.Mul(&c[1], &c[1], &norm)
	base.Neg(&c[1], &c[1])
	return x
}

func (f *quadratic[E]) IsZero(x Element) bool {
	c := coordinates[E](&x)
	base := f.words.base
	return base.IsZero(&c[0])&base.IsZero(&c[1]) != 0
}
