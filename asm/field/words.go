package main

import "slices"

// A number is words, lowest first.
type number []operand

func constants(words []uint64) number {
	x := make(number, len(words))
	for i, word := range words {
		x[i] = constant(word)
	}
	return x
}

// widened returns x with one more word, for a carry.
func (x number) widened() number { return append(slices.Clone(x), nil) }

func orZero(x operand) operand {
	if x == nil {
		return constant(0)
	}
	return x
}

// plus returns x + y in as many words as x has, and leaves the carry in the
// flag. Low words where one side is nil cost nothing.
func (p *program) plus(x, y number) number {
	z := slices.Clone(x)
	op := "ADDQ"
	for i, word := range padded(y, len(x)) {
		switch {
		case op == "ADDQ" && word == nil:
		case op == "ADDQ" && x[i] == nil:
			z[i] = word
		default:
			z[i] = p.apply(op, orZero(word), orZero(x[i]))
			op = "ADCQ"
		}
	}
	return z
}

// minus returns x - y likewise, and leaves the borrow in the flag.
func (p *program) minus(x, y number) number {
	z := slices.Clone(x)
	op := "SUBQ"
	for i, word := range padded(y, len(x)) {
		if op != "SUBQ" || word != nil {
			z[i] = p.apply(op, orZero(word), orZero(x[i]))
			op = "SBBQ"
		}
	}
	return z
}

// padded returns x cut or extended to n words.
func padded(x number, n int) number { return slices.Concat(x, make(number, n))[:n] }

// ifCarry returns x if the carry flag is set, and else y.
func (p *program) ifCarry(x, y number) number {
	z := make(number, len(x))
	for i := range z {
		z[i] = p.apply("CMOVQCS", x[i], y[i])
	}
	return z
}

// masked returns the constant if mask is all ones, and zero if it is zero.
func (p *program) masked(words []uint64, mask operand) number {
	known := map[uint64]operand{0: nil, 1<<64 - 1: mask}
	z := make(number, len(words))
	for i, word := range words {
		if _, ok := known[word]; !ok {
			known[word] = p.apply("ANDQ", constant(word), mask)
		}
		z[i] = known[word]
	}
	return z
}

// halved returns x/2, without its top word.
func (p *program) halved(x number) number {
	z := make(number, len(x)-1)
	for i := range z {
		z[i] = p.apply("SHRQ", constant(1), x[i])
		if x[i+1] != nil {
			z[i] = p.apply("ORQ", p.apply("SHLQ", constant(63), x[i+1]), z[i])
		}
	}
	return z
}

// firstRow returns m*x.
func (p *program) firstRow(x number, m operand) number {
	p.multiplyBy(m)
	z := make(number, len(x)+1)
	op := "ADDQ"
	z[0], z[1] = p.times(x[0])
	for i := 1; i < len(x); i++ {
		low, high := p.times(x[i])
		z[i] = p.apply(op, low, z[i])
		z[i+1] = high
		op = "ADCQ"
	}
	z[len(x)] = p.apply("ADCQ", constant(0), z[len(x)])
	return z
}

// addRow returns t + m*x, one word longer than t and x. Low halves of the
// products are added with the carry flag, and high halves with the overflow flag.
func (p *program) addRow(t, x number, m operand) number {
	p.multiplyBy(m)
	z := append(slices.Clone(t), p.zero())
	for i, word := range x {
		low, high := p.times(word)
		z[i] = p.apply("ADCXQ", low, z[i])
		z[i+1] = p.apply("ADOXQ", high, z[i+1])
	}
	z[len(x)] = p.apply("ADCQ", constant(0), z[len(x)])
	return z
}

// fullProduct returns x*y.
func (p *program) fullProduct(x, y number) number {
	z := p.firstRow(x, y[0])
	for i := 1; i < len(y); i++ {
		z = append(z[:i], p.addRow(z[i:], x, y[i])...)
	}
	return z
}

// fullSquare returns x*x, for three words or more: twice the products of
// different words, and the squares.
func (p *program) fullSquare(x number) number {
	z := append(number{nil}, p.firstRow(x[1:], x[0])...)
	for i := 1; i < len(x)-1; i++ {
		z = append(z[:2*i+1], p.addRow(z[2*i+1:], x[i+1:], x[i])...)
	}
	z = append(z, p.zero())
	twicePlus := func(word, addend operand) operand {
		if word == nil {
			return addend
		}
		word = p.apply("", nil, word)
		return p.apply("ADOXQ", addend, p.apply("ADCXQ", word, word))
	}
	for i, word := range x {
		p.multiplyBy(word)
		low, high := p.times(multiplier{})
		z[2*i] = twicePlus(z[2*i], low)
		z[2*i+1] = twicePlus(z[2*i+1], high)
	}
	return z
}
