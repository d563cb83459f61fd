package x25519

import (
	"slices"
	"sync"

	"github.com/keyrace/keyrace/internal/crypto/arith/curve"
	"github.com/keyrace/keyrace/internal/crypto/arith/field"
	"github.com/keyrace/keyrace/internal/crypto/arith/field/p25519"
)

// A scalar is cut into signed digits of this many bits, each with a row of the
// table. With 6 bits the table would be 60 % larger, and reading its longer rows
// would cost most of what the fewer sums save. asm/x25519 must agree on a row's length.
const (
	window = 5
	digits = scalarBits/window + 1
)

// These are the two forms of a point that [p25519.AddEdwards] takes.
type (
	extended = [4]element
	addend   = [3]element
)

var neutral = extended{{0}, {1}, {1}, {0}}

// A row has the multiples of a point, from 0 to the largest digit.
type row [1<<(window-1) + 1]addend

// baseTable has, in row i, the multiples of 2^(window·i) times the base point. It
// takes 85 kB, and is the same on every level.
var baseTable = sync.OnceValue(func() *[digits]row {
	// The base point and d of edwards25519 (RFC 7748, section 4.1).
	x := element{0xc9562d608f25d51a, 0x692cc7609525a7b2, 0xc0a4e231fdd6dc5c, 0x216936d3cd6e53fe}
	y, d := ratio(4, 5), ratio(121665, 121666)
	p25519.Field.Neg(&d, &d)

	table := new([digits]row)
	unit := toAddend(&extended{x, y}, &element{1}, &d)
	for i := range table {
		unit = table[i].fill(&unit, &d)
	}
	return table
})

func ratio(numerator, denominator uint64) (z element) {
	p25519.Field.Invert(&z, &element{denominator})
	p25519.Mul(&z, &z, &element{numerator})
	return z
}

// fill sets r to the multiples of unit, and returns 2^window times unit.
func (r *row) fill(unit *addend, d *element) addend {
	const next = len(r)
	var points [next + 1]extended
	var inverses, scratch [next + 1]element
	sum := neutral
	for multiple := 0; multiple <= 1<<window; multiple++ {
		// The multiples beyond the row share the last place, which ends as 2^window.
		at := min(multiple, next)
		points[at] = sum
		inverses[at] = sum[2] // Z, which is inverted below
		p25519.AddEdwards(&sum, unit, 0)
	}
	p25519.Field.InvertAll(inverses[:], scratch[:])
	for i := range r {
		r[i] = toAddend(&points[i], &inverses[i], d)
	}
	return toAddend(&points[next], &inverses[next], d)
}

// toAddend converts p, given 1/Z.
func toAddend(p *extended, inverse, d *element) (q addend) {
	var x, y element
	p25519.Mul(&x, &p[0], inverse)
	p25519.Mul(&y, &p[1], inverse)
	p25519.Add(&q[0], &y, &x)
	p25519.Half(&q[0], &q[0])
	p25519.Sub(&q[1], &q[0], &x)
	p25519.Mul(&q[2], &x, &y)
	p25519.Mul(&q[2], &q[2], d)
	return q
}

// timesBase returns [k]9. Its denominator is never zero.
func (k *Scalar) timesBase() (u fraction) {
	bigEndian := k.clamped()
	slices.Reverse(bigEndian[:])
	table := baseTable()
	sum := neutral
	var term addend
	for i := range table {
		size, negative := curve.Digit(bigEndian[:], i, window)
		table[i].lookup(&term, size)
		p25519.AddEdwards(&sum, &term, negative)
	}
	// u = (1 + y)/(1 - y)
	p25519.Add(&u.numerator, &sum[2], &sum[1])
	p25519.Sub(&u.denominator, &sum[2], &sum[1])
	return u
}

// lookupGeneric sets dst to r[index]. It reads the whole row, to keep index secret.
func (r *row) lookupGeneric(dst *addend, index uint64) {
	for part := range dst {
		var w0, w1, w2, w3 uint64
		for i := range r {
			x := &r[i][part]
			mask := ^field.Nonzero(uint64(i) ^ index)
			w0 |= x[0] & mask
			w1 |= x[1] & mask
			w2 |= x[2] & mask
			w3 |= x[3] & mask
		}
		dst[part] = element{w0, w1, w2, w3}
	}
}
