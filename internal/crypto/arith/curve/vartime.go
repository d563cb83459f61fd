package curve

import "slices"

// addVarTime is addComplete with a branch.
func (c *Curve[E]) addVarTime(p *Point[E], q *Affine[E], negate uint64) {
	before := *p
	c.add(p, p, q, negate)
	if c.Field.IsZero(&p[2]) != 0 && c.Field.IsZero(&p[0]) != 0 {
		c.double(p, &before)
	}
}

// appendNAF appends k's non-adjacent form of the window's width, lowest digit
// first. A digit is zero or odd, and about one in window + 1 is not zero.
func appendNAF(form []int8, k []byte) []int8 {
	var carry uint64
	for len(form) < 8*len(k) || carry != 0 {
		value := bitsAt(k, len(form), window) + carry
		if value%2 == 0 {
			form = append(form, 0)
			continue
		}
		carry = value >> (window - 1)
		form = append(form, int8(value-(carry<<window)))
		form = append(form, make([]int8, window-1)...)
	}
	for len(form) > 0 && form[len(form)-1] == 0 {
		form = form[:len(form)-1]
	}
	return form
}

// MulVarTime returns [k]p, for a public k of any size. p's order must be above 16.
func (c *Curve[E]) MulVarTime(p *Affine[E], k []byte) (r Point[E]) {
	var table [1<<(window-1) - 1]Affine[E]
	c.multiples(table[:], p)
	const usualDigits = 512 // So many stay on the stack.
	digits := appendNAF(make([]int8, 0, usualDigits), k)
	for _, d := range slices.Backward(digits) {
		c.double(&r, &r)
		if d != 0 {
			magnitude := max(d, -d)
			negative := uint64(d >> 7)
			c.addVarTime(&r, &table[magnitude-1], negative)
		}
	}
	return r
}

// AddMulVarTime adds to r the table's point times a public k below the order.
func (t *Table[E]) AddMulVarTime(r *Point[E], k []byte) {
	for i := range t.rows {
		if magnitude, negative := Digit(k, i, tableWindow); magnitude != 0 {
			t.curve.addVarTime(r, &t.rows[i][magnitude-1], negative)
		}
	}
}

// Annihilates reports whether [k]p is infinity, for any point of the curve. Its
// time depends on k, but not on p.
func (c *Curve[E]) Annihilates(k []byte, p *Affine[E]) bool {
	var r Point[E]
	for i := 8*len(k) - 1; i >= 0; i-- {
		c.double(&r, &r)
		if bitsAt(k, i, 1) == 1 {
			c.addComplete(&r, p, 0)
		}
	}
	return c.Field.IsZero(&r[2]) != 0
}
