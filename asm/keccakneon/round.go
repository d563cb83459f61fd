package main

import (
	"slices"

	"github.com/keyrace/keyrace/asm/internal/keccakf"
)

// A slot is one of a unit's registers. Between rounds, word i of the state is in
// slot i, and the slots after those are free.
type slot int

const (
	words        = 25
	spare   slot = words     // holds one input of χ
	scratch slot = words + 1 // holds one of θ's sums, and is then χ's to use
)

// A unit is the instructions of the integer or the vector unit.
type unit interface {
	// parity sets dst, which may be one of the first two, to the sum of a column.
	parity(dst slot, column []slot)
	// theta sets dst, which may be left, to what θ adds to column x:
	// left ^ (right rotated left by one).
	theta(x int, dst, left, right slot)
	// rho sets dst, which may be a or b, to a ^ b rotated left.
	rho(dst, a, b slot, rotation int)
	// chi sets dst, which may be b0, to b0 ^ b2&^b1. It may overwrite scratch.
	chi(dst, b0, b1, b2 slot)
}

// A spiller is a unit that has no slots after scratch. To make room for θ, it
// keeps some words of the state on the stack.
type spiller interface {
	spill(word slot)
	reload(dst, word slot)
}

// π costs nothing if each result of ρ is written straight to the slot where χ
// wants it, which must be free by then. These choices, found by search, are ones
// with which some slot always is.
var (
	rowOrder = []int{1, 3, 0, 4, 2}
	spilled  = []slot{4, 8, 12, 21} // no two in one column
)

const (
	firstTheta = 1 // the column whose sum is made first
	displaced  = 3 // the column that χ does not compute in place
)

// round writes a round without ι, which leaves every word in its own slot.
func round(u unit) {
	inputs := chiInputs()
	rhoPi(u, theta(u), inputs)

	// Of b2&^b1, only the bits where b2 is set matter, and there χ leaves b1 as it
	// was. So only b2 must still be an input: in steps of two, a row needs one
	// slot more than its own.
	for _, y := range rowOrder {
		b := inputs[5*y:]
		for step := range 5 {
			x := (displaced + 2*step) % 5
			u.chi(slot(x+5*y), b[x], b[(x+1)%5], b[(x+2)%5])
		}
	}
}

// chiInputs returns the slot of each input of χ. A row's displaced word borrows
// the slot of the next row's.
func chiInputs() (inputs [words]slot) {
	for i := range inputs {
		inputs[i] = slot(i)
	}
	borrowed := spare
	for _, y := range slices.Backward(rowOrder) {
		inputs[displaced+5*y] = borrowed
		borrowed = slot(displaced + 5*y)
	}
	return inputs
}

// theta computes what θ adds to each column, and returns where that is.
func theta(u unit) (sums [5]slot) {
	stack, spills := u.(spiller)
	free := []slot{spare, scratch + 1, scratch + 2, scratch + 3, scratch + 4}
	var parities [5]slot
	for x := range slot(5) {
		column := []slot{x, x + 5, x + 10, x + 15, x + 20}
		if y := slices.IndexFunc(column, isSpilled); spills && y >= 0 {
			parities[x] = column[y]
			stack.spill(column[y])
			if y > 1 {
				column[1], column[y] = column[y], column[1]
			}
		} else {
			parities[x] = free[0]
			free = free[1:]
		}
		u.parity(parities[x], column)
	}

	// In steps of two, each sum but the first is the last use of the parity on its left.
	for step := range 5 {
		x := (firstTheta + 2*step) % 5
		left := parities[(x+4)%5]
		sums[x] = left
		if step == 0 {
			sums[x] = scratch
		}
		u.theta(x, sums[x], left, parities[(x+1)%5])
	}
	return sums
}

func isSpilled(word slot) bool { return slices.Contains(spilled, word) }

// rhoPi adds θ's sums to the words, rotates them, and moves them to χ's inputs.
func rhoPi(u unit, sums [5]slot, inputs [words]slot) {
	type move struct {
		dst, word, sum slot
		onStack        bool
	}
	stack, spills := u.(spiller)
	var waiting []move
	for i, dst := range inputs {
		word := slot(keccakf.Source(i))
		waiting = append(waiting, move{dst, word, sums[word%5], spills && isSpilled(word)})
	}
	ready := func(m move) bool {
		return !slices.ContainsFunc(waiting, func(other move) bool {
			if other == m {
				return m.onStack && m.sum == m.dst
			}
			return other.sum == m.dst || other.word == m.dst && !other.onStack
		})
	}
	for len(waiting) > 0 {
		i := slices.IndexFunc(waiting, ready)
		if i < 0 {
			panic("every word waits for a slot that is in use")
		}
		m := waiting[i]
		waiting = slices.Delete(waiting, i, i+1)
		from := m.word
		if m.onStack {
			from = m.dst
			stack.reload(from, m.word)
		}
		u.rho(m.dst, from, m.sum, keccakf.Rotation(int(m.word)))
	}
}
