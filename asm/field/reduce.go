package main

import (
	"math/bits"
	"slices"
)

// reduction returns the element that a product stands for.
func (b *builder) reduction(t number) number {
	if b.folded {
		return b.foldProduct(t)
	}
	return b.montgomery(t)
}

// montgomery returns t/R mod p, below the field's bound, for t < pR.
//
// It reduces the low half alone, which gives at most p and so never carries,
// and then adds the high half, which is below p.
func (b *builder) montgomery(t number) number {
	n := b.size()
	low := t[:n]
	form, sparse := b.sparseForm()
	for range n {
		if sparse {
			low = b.sparseStep(low, form)
		} else {
			low = b.denseStep(low)
		}
	}
	if b.lazy {
		return b.plus(low, t[n:])
	}
	return b.modularSum(low, t[n:])
}

// modularSum returns x + y, less the field's bound if it reaches that.
func (b *builder) modularSum(x, y number) number {
	if b.sumsCarry() {
		x = x.widened()
	}
	total := b.plus(x, y)
	reduced := b.minus(total, constants(b.split(b.bound())))
	return b.ifCarry(total[:b.size()], reduced)
}

// quotient returns the m for which t + m*p is a multiple of 2^64.
func (b *builder) quotient(t number) operand {
	switch factor := b.negInverse(); {
	case !b.general && factor == 1:
		return t[0]
	case !b.general && factor == 1<<64-1:
		return b.apply("NEGQ", nil, t[0])
	default:
		return b.apply("IMULQ", constant(factor), t[0])
	}
}

// denseStep returns (t + m*p)/2^64 by one row of products.
func (b *builder) denseStep(t number) number {
	words, skip := b.rowWords()
	m := b.quotient(t)
	high := b.addRow(t[skip:], constants(words[skip:]), m)
	return slices.Concat(t[:skip], high)[1:]
}

// A signedForm is p as a difference of two numbers of n + 1 words. At each
// place, one of them has a zero.
type signedForm struct{ plus, minus []uint64 }

// sparseStep returns (t + m*p)/2^64 by shifts and sums, where it can.
func (b *builder) sparseStep(t number, form signedForm) number {
	m := b.quotient(t)
	b.multiplyBy(m)
	z := b.plus(t.widened(), b.multiple(m, form.plus))
	// If the low word is subtracted, it cancels t's without a borrow.
	return b.minus(z[1:], b.multiple(m, form.minus)[1:])
}

// multiple returns m times the constant, where m is already the multiplier.
func (b *builder) multiple(m operand, words []uint64) number {
	for len(words) > 0 && words[len(words)-1] == 0 {
		words = words[:len(words)-1]
	}
	low := make(number, len(words)+1)
	high := make(number, len(words)+1)
	for i, word := range words {
		switch shift := constant(bits.TrailingZeros64(word)); {
		case word == 0:
		case word == 1:
			low[i] = m
		case bits.OnesCount64(word) == 1:
			low[i], high[i+1] = b.apply("SHLQ", shift, m), b.apply("SHRQ", 64-shift, m)
		default:
			low[i], high[i+1] = b.times(constant(word))
		}
	}
	return b.plus(low, high)
}

// sparseForm tries each sign for each word of p. It returns the cheapest form,
// and whether that beats a row of products.
func (s spec) sparseForm() (best signedForm, ok bool) {
	n := s.size()
	words := s.split(s.p)
	_, skip := s.rowWords()
	least := productCost*(n-skip) + 2
	for signs := range 1 << n {
		form := signedForm{make([]uint64, n+1), make([]uint64, n+1)}
		var carry uint64
		for i, word := range words {
			word, carry = bits.Add64(word, 0, carry)
			if (signs>>i)&1 == 1 && word != 0 {
				form.minus[i], carry = -word, 1
			} else {
				form.plus[i] = word
			}
		}
		form.plus[n] = carry
		// Subtracting a low word of 1 takes no instruction.
		minus := form.minus
		if minus[0] == 1 {
			minus = minus[1:]
		}
		if cost := multipleCost(form.plus) + multipleCost(minus); cost < least {
			best, least, ok = form, cost, true
		}
	}
	return best, ok && !s.general
}

// productCost is the micro-operations of a MULX and of adding its two halves.
const productCost = 4

// multipleCost estimates the micro-operations of adding a multiple of words.
func multipleCost(words []uint64) (cost int) {
	carrying := false
	for _, word := range words {
		carrying = carrying || word != 0
		if carrying {
			cost++
		}
		if bits.OnesCount64(word) > 1 {
			cost += productCost
		} else if word > 1 {
			cost += 2
		}
	}
	return cost
}
