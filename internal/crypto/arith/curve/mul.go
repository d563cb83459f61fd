package curve

import "github.com/keyrace/keyrace/internal/crypto/arith/field"

// The widths of signed digits. Digits of width w lie in [-2^(w-1), 2^(w-1)], and
// need a table of the multiples from 1 to 2^(w-1).
const (
	window       = 5
	tableWindow  = 6
	maxMultiples = 1 << (tableWindow - 1)
)

// bitsAt returns count bits of k, from bit number low upwards. count is at most 8,
// and low at least -8. Bits outside k are zero.
func bitsAt(k []byte, low, count int) uint64 {
	var pair uint64
	for i := range 2 {
		if at := len(k) - 1 - ((low >> 3) + i); at >= 0 && at < len(k) {
			pair |= uint64(k[at]) << (8 * i)
		}
	}
	return (pair >> (low & 7)) & (1<<count - 1)
}

// Digit returns digit number i of k in Booth's recoding: the window's bits in
// two's complement, plus the bit below them. negative is a mask.
func Digit(k []byte, i, width int) (magnitude, negative uint64) {
	b := bitsAt(k, i*width-1, width+1)
	negative = -(b >> width)
	folded := (b ^ negative) & (1<<width - 1) // b, or its complement if negative
	return (folded + 1) >> 1, negative
}

// Digits returns how many digits a scalar of the given bits has.
func Digits(bits, width int) int { return bits/width + 1 }

// multiples sets table[i] = [i+1]p. p's order must be above len(table), which
// is at most maxMultiples.
func (c *Curve[E]) multiples(table []Affine[E], p *Affine[E]) {
	// The table holds each X and Y until its Z is inverted, which keeps the stack small.
	var z, scratch [maxMultiples]E
	point := c.Jacobian(p)
	table[0], z[0] = *p, point[2]
	for i := 1; i < len(table); i++ {
		if i%2 == 1 {
			point = Point[E]{table[i/2][0], table[i/2][1], z[i/2]}
			c.double(&point, &point)
		} else {
			c.add(&point, &point, p, 0)
		}
		table[i][0], table[i][1], z[i] = point[0], point[1], point[2]
	}
	c.Field.InvertAll(z[1:len(table)], scratch[1:len(table)])
	for i := 1; i < len(table); i++ {
		point[0], point[1] = table[i][0], table[i][1]
		c.Scale(&table[i], &point, &z[i])
	}
}

// Mul returns [k]p, for p in the subgroup and k below its order.
func (c *Curve[E]) Mul(p *Affine[E], k []byte) (r Point[E]) {
	var table [1 << (window - 1)]Affine[E]
	var term Affine[E]
	c.multiples(table[:], p)
	top := Digits(c.OrderBits, window) - 1
	magnitude, _ := Digit(k, top, window)
	Lookup(&term, table[:], magnitude)
	r = c.Jacobian(&term)
	for i := top - 1; i >= 0; i-- {
		magnitude, negative := Digit(k, i, window)
		Lookup(&term, table[:], magnitude)
		for range window {
			c.double(&r, &r)
		}
		// r is now [2^window * j]p. It can equal the term only by wrapping
		// round the order, and so only at the last digit.
		if i > 0 {
			c.add(&r, &r, &term, negative)
		} else {
			c.addComplete(&r, &term, negative)
		}
	}
	return r
}

// A Table holds multiples of a fixed point for every digit of a scalar, so that
// a multiplication needs no doubling.
type Table[E field.Element] struct {
	curve *Curve[E]
	rows  [][maxMultiples]Affine[E]
}

// NewTable returns the table of p, a finite point of the subgroup.
func (c *Curve[E]) NewTable(p *Affine[E]) *Table[E] {
	t := &Table[E]{c, make([][maxMultiples]Affine[E], Digits(c.OrderBits, tableWindow))}
	rowBase := *p
	for i := range t.rows {
		c.multiples(t.rows[i][:], &rowBase)
		next := c.Jacobian(&t.rows[i][maxMultiples-1])
		c.double(&next, &next)
		rowBase = c.Normalize(&next)
	}
	return t
}

// Mul returns the table's point times k, for k below the order.
func (t *Table[E]) Mul(k []byte) (r Point[E]) {
	c := t.curve
	var term Affine[E]
	for i := range t.rows {
		magnitude, negative := Digit(k, i, tableWindow)
		Lookup(&term, t.rows[i][:], magnitude)
		// The sum so far is a smaller multiple than any term of this row, so
		// they can be equal only where the row reaches the order.
		if tableWindow*(i+1) < c.OrderBits {
			c.add(&r, &r, &term, negative)
		} else {
			c.addComplete(&r, &term, negative)
		}
	}
	return r
}
