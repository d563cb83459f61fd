package fp2

import (
	"unsafe"

	"github.com/keyrace/keyrace/internal/crypto/arith/field"
)

// A Pair is two elements, laid out for the [Pairs] that made it. Kernels are
// fastest when it is aligned to 32 bytes, as it is in any allocation of pairs alone.
type Pair = [maxLimbs][4]uint64

// Pairs is arithmetic on both elements of a pair at once. Results may alias arguments.
//
// Sums are not reduced, so their limbs grow. A pair's weight is a bound on that
// growth: the results of Pack, Mul and Square have weight 1, and a sum or
// difference has the sum of its terms' weights. No weight may exceed [MaxWeight].
// In Mul and Square, the product of the two weights may not exceed [MaxProductWeight].
type Pairs interface {
	Pack(z *Pair, first, second Element)
	Unpack(x *Pair) (first, second Element)
	Add(z, x, y *Pair)
	Mul(z, x, y *Pair)
	Square(z, x *Pair)
	// Mix multiplies x, as a column, by the matrix.
	Mix(z, x *Pair, m *Matrix)
	// Swap exchanges x and y if the mask is all ones, and not if it is zero.
	Swap(mask uint64, x, y *Pair)
}

// The limits on weights; see [Pairs].
const (
	MaxWeight        = 4
	MaxProductWeight = 8
)

// A Matrix is two columns of entries, each entry repeated for both coordinates.
type Matrix [2][4]int64

// NewMatrix returns the matrix that takes (x, y) to (ax + by, cx + dy). Its
// entries are public, and each is -1, 0 or 1.
func NewMatrix(a, b, c, d int64) *Matrix { return &Matrix{{a, a, c, c}, {b, b, d, d}} }

// Row returns the coefficients of the first element of a result, or of the second.
func (m *Matrix) Row(i int) [2]int64 { return [2]int64{m[0][2*i], m[1][2*i]} }

// words is Pairs on the kernels of internal/crypto/arith/field, one element after the other.
type words[E field.Element] struct {
	base   *field.Field[E]
	mul    func(z, x, y *[2]E)
	square func(z, x *[2]E)
}

func (*words[E]) elements(x *Pair) *[2][2]E { return (*[2][2]E)(unsafe.Pointer(x)) }

func (w *words[E]) add(z, x, y *[2]E) {
	w.base.Add(&z[0], &x[0], &y[0])
	w.base.Add(&z[1], &x[1], &y[1])
}

func (w *words[E]) sub(z, x, y *[2]E) {
	w.base.Sub(&z[0], &x[0], &y[0])
	w.base.Sub(&z[1], &x[1], &y[1])
}

func (w *words[E]) Pack(z *Pair, first, second Element) {
	*w.elements(z) = [2][2]E{*coordinates[E](&first), *coordinates[E](&second)}
}

func (w *words[E]) Unpack(x *Pair) (first, second Element) {
	*coordinates[E](&first), *coordinates[E](&second) = w.elements(x)[0], w.elements(x)[1]
	return first, second
}

func (w *words[E]) Add(z, x, y *Pair) {
	for i := range 2 {
		w.add(&w.elements(z)[i], &w.elements(x)[i], &w.elements(y)[i])
	}
}

func (w *words[E]) Mul(z, x, y *Pair) {
	for i := range 2 {
		w.mul(&w.elements(z)[i], &w.elements(x)[i], &w.elements(y)[i])
	}
}

func (w *words[E]) Square(z, x *Pair) {
	for i := range 2 {
		w.square(&w.elements(z)[i], &w.elements(x)[i])
	}
}

func (w *words[E]) Mix(z, x *Pair, m *Matrix) {
	var mixed [2][2]E
	for i := range mixed {
		total, empty := &mixed[i], true
		for j, coefficient := range m.Row(i) {
			switch term := &w.elements(x)[j]; {
			case coefficient == 0:
				continue
			case coefficient < 0:
				w.sub(total, total, term)
			case empty:
				*total = *term
			default:
				w.add(total, total, term)
			}
			empty = false
		}
	}
	*w.elements(z) = mixed
}

func (w *words[E]) Swap(mask uint64, x, y *Pair) {
	for i := range 4 {
		field.Swap(mask, &w.elements(x)[i/2][i%2], &w.elements(y)[i/2][i%2])
	}
}
