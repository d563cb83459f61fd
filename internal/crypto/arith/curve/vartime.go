package curve

import "slices"

// addVartime is addAny with a branch.
func (c *Curve[E]) addVartime(p *Point[E], q *Affine[E], negate uint64) {
	before := *p
	c.add(p, p, q, negate)
	if c.Field.IsZero(&p[2]) != 0 && c.Field.IsZero(&p[0]) != 0 {
		c.double(p, &before)
	}
}

// sparseDigits appends k's non-adjacent form of the window's width, lowest digit
// first. A digit is zero or odd, and about one in window + 1 is not zero.
func sparseDigits(form []int8, k []byte) []int8 {
	var carry uint64
	for len(form) < 8*len(k) || carry != 0 {
		value := bitsAt(k, len(form), window) + carry
		if value%2 == 0 {
			form = append(form, 0)
			continue
		}
		carry = value >> (window - 1)
		form = append(form, int8(value-carry<<window))
		form = append(form, make([]int8, window-1)...)
	}
	for len(form) > 0 && form[len(form)-1] == 0 {
		form = form[:len(form)-1]
	}
	return form
}

// MulVartime returns [k]p, for a public k of any size. p's order must be above 16.
func (c *Curve[E]) MulVartime(p *Affine[E], k []byte) (r Point[E]) {
	var table [1<<(window-1) - 1]Affine[E]
	c.multiples(table[:], p)
	for _, d := range slices.Backward(sparseDigits(make([]int8, 0, 512), k)) {
		c.double(&r, &r)
		if d != 0 {
			c.addVartime(&r, &table[max(d, -d)-1], uint64(d>>7))
		}
	}
	return r
}

// AddMulVartime adds to r the table's point times a public k below the order.
func (t *Table[E]) AddMulVartime(r *Point[E], k []byte) {
	for i := range t.rows {
		if size, negative := Digit(k, i, tableWindow); size != 0 {
			t.curve.addVartime(r, &t.rows[i][size-1], negative)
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
			c.addAny(&r, p, 0)
		}
	}
	return c.Field.IsZero(&r[2]) != 0
}
