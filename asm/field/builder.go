package main

import (
	"fmt"
	"slices"
	"strings"
)

// A value is an element, a product of two elements that is not yet reduced, or
// a mask: one word of all ones or all zeros.
type value struct {
	// name is the value in Go: a pointer, or for a mask the word.
	name  string
	words number
}

// A builder records a formula in two forms: as calls of the portable operations,
// and as instructions.
type builder struct {
	spec
	program
	parameters []parameter
	calls      []string
}

type parameter struct{ name, goType string }

func (b *builder) parameter(name, goType string) *variable {
	slot := fmt.Sprintf("%s+%d(FP)", name, 8*len(b.parameters))
	b.parameters = append(b.parameters, parameter{name, goType})
	return &variable{slot: slot}
}

func (b *builder) at(base *variable, element int) number {
	x := make(number, b.size())
	for i := range x {
		x[i] = memory{base, element*len(x) + i}
	}
	return x
}

// element declares the next parameter as a pointer to an element.
func (b *builder) element(name string) value {
	return value{name, b.at(b.parameter(name, "*Element"), 0)}
}

// elements declares the next parameter as a pointer to an array of elements.
func (b *builder) elements(name string, count int) []value {
	base := b.parameter(name, fmt.Sprintf("*[%d]Element", count))
	values := make([]value, count)
	for i := range values {
		values[i] = value{fmt.Sprintf("&%s[%d]", name, i), b.at(base, i)}
	}
	return values
}

// mask declares the next parameter as a mask.
func (b *builder) mask(name string) value {
	return value{name, number{b.parameter(name, "uint64")}}
}

// store writes x to a parameter. Parameters are read where they are used, so
// this comes after the last use of any that the caller may alias with it.
func (b *builder) store(to, x value) {
	dereference := strings.NewReplacer("*&", "")
	b.calls = append(b.calls, dereference.Replace(fmt.Sprintf("*%s = *%s", to.name, x.name)))
	for i, word := range x.words {
		b.save(to.words[i], word)
	}
}

// call records that words are the result of the portable operation op.
func (b *builder) call(op string, words number, arguments ...value) value {
	result := fmt.Sprintf("t%d", len(b.calls))
	goType := "Element"
	if len(words) > b.size() {
		goType = "wide"
	}
	names := []string{"&" + result}
	for _, argument := range arguments {
		names = append(names, argument.name)
	}
	b.calls = append(b.calls, fmt.Sprintf("var %s %s\n%sGeneric(%s)", result, goType, op, strings.Join(names, ", ")))
	return value{names[0], words}
}

// literal returns 0 or 1 as an element.
func (b *builder) literal(one bool) value {
	if one {
		return value{"&one", constants(b.split(b.radix(1)))}
	}
	return value{"&Element{}", constants(make([]uint64, b.size()))}
}

func (b *builder) add(x, y value) value {
	if b.folded {
		return b.call("add", b.fold(b.wrappingSum(x.words, y.words).widened()), x, y)
	}
	return b.call("add", b.modularSum(x.words, y.words), x, y)
}

func (b *builder) sub(x, y value) value {
	if b.folded {
		return b.call("sub", b.fold(b.wrappingDifference(x.words, y.words).widened()), x, y)
	}
	difference := b.minus(x.words, y.words)
	correction := b.masked(b.split(b.bound()), b.carryMask())
	return b.call("sub", b.plus(difference, correction), x, y)
}

// looseAdd is add for a result that is used only as a factor of a product, and so
// need not be fully reduced. In a lazy field it is below 4p.
func (b *builder) looseAdd(x, y value) value {
	if b.folded {
		return b.call("looseAdd", b.wrappingSum(x.words, y.words), x, y)
	}
	if !b.lazy {
		return b.add(x, y)
	}
	return b.call("looseAdd", b.plus(x.words, y.words), x, y)
}

// looseSub is sub for a result that is used only as a factor; see looseAdd.
func (b *builder) looseSub(x, y value) value {
	if b.folded {
		return b.call("looseSub", b.wrappingDifference(x.words, y.words), x, y)
	}
	if !b.lazy {
		return b.sub(x, y)
	}
	raised := b.plus(x.words, constants(b.split(b.bound())))
	return b.call("looseSub", b.minus(raised, y.words), x, y)
}

func (b *builder) half(x value) value {
	odd := b.apply("NEGQ", nil, b.apply("ANDQ", constant(1), x.words[0]))
	even := x.words
	if b.sumsCarry() {
		even = even.widened()
	}
	even = b.plus(even, b.masked(b.split(b.p), odd))
	return b.call("half", b.halved(padded(even, b.size()+1)), x)
}

func (b *builder) mul(x, y value) value {
	return b.call("mul", b.reduction(b.fullProduct(x.words, y.words)), x, y)
}

func (b *builder) square(x value) value {
	return b.call("square", b.reduction(b.fullSquare(x.words)), x)
}

// product returns x*y, not reduced.
func (b *builder) product(x, y value) value {
	if x.name == y.name {
		return b.call("product", b.fullSquare(x.words), x, y)
	}
	return b.call("product", b.fullProduct(x.words, y.words), x, y)
}

// wideSub returns the difference of two products, mod pR.
func (b *builder) wideSub(x, y value) value {
	n := b.size()
	difference := b.minus(x.words, y.words)
	high := b.plus(difference[n:], b.masked(b.split(b.p), b.carryMask()))
	return b.call("wideSub", slices.Concat(difference[:n], high), x, y)
}

// reduce returns the element that a product stands for.
func (b *builder) reduce(x value) value { return b.call("reduce", b.reduction(x.words), x) }

// nonzero returns a mask that is clear if all the elements are zero. It is not
// for lazy fields, where zero has two forms.
func (b *builder) nonzero(elements ...value) value {
	var words number
	var masks []string
	for _, x := range elements {
		words = append(words, x.words...)
		masks = append(masks, "nonzeroGeneric("+x.name+")")
	}
	union := words[0]
	for _, word := range words[1:] {
		union = b.apply("ORQ", word, union)
	}
	b.apply("NEGQ", nil, union)
	name := fmt.Sprintf("t%d", len(b.calls))
	b.calls = append(b.calls, name+" := "+strings.Join(masks, " | "))
	return value{name, number{b.carryMask()}}
}

// choose returns x if the mask is set, and else y.
func (b *builder) choose(mask, x, y value) value {
	b.apply("NEGQ", nil, mask.words[0])
	return b.call("choose", b.ifCarry(x.words, y.words), mask, x, y)
}
