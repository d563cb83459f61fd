package main

import (
	"slices"

	. "github.com/mmcloughlin/avo/operand"

	"github.com/keyrace/keyrace/asm/internal/keccakf"
)

// A unit is the instructions of the integer or the vector unit, on one word of
// each state that it holds.
type unit interface {
	size() int
	move(from, to Op)
	// xor sets dst to a ^ b. Only a may be memory, unless dst is neither.
	xor(a, b, dst Op)
	// andNot sets dst to a &^ b.
	andNot(a, b, dst Op)
	// rotate sets dst to src rotated left. It may overwrite spare, which may be src.
	rotate(n int, src, dst, spare Op)
	// addConstant adds a round constant to dst. It may overwrite spare.
	addConstant(constant func(spare Op) Mem, dst, spare Op)
}

// A machine runs rounds with too few registers for the state. A round reads one
// buffer and writes another, a row at a time, and sums the new columns as it
// goes, so that the next round's θ need not read them again.
type machine struct {
	unit
	parity [5]Op // of each column of the current state
	theta  [5]Op // what θ adds to each column; may be memory
	row    [5]Op // the inputs of χ
	spare  Op
}

func (m *machine) word(state Mem, i int) Mem { return state.Offset(i * m.size()) }

// sumColumns sets the parities for the first round.
func (m *machine) sumColumns(state Mem) {
	for i := range 25 {
		if i < 5 {
			m.move(m.word(state, i), m.parity[i])
		} else {
			m.xor(m.word(state, i), m.parity[i%5], m.parity[i%5])
		}
	}
}

// round sets out to one round of in, with every word rotated left by extra bits more.
// Every step but ι commutes with that, so the constant must be rotated as the words are.
// constant returns its address, and may use the register that it is given.
func (m *machine) round(in, out Mem, extra int, constant func(spare Op) Mem) {
	m.setTheta()
	for y := range 3 {
		m.loadRow(in, y, extra, m.row)
		m.storeRow(out, y, m.row, constant)
	}

	// The last row is θ's last use, so it takes θ's registers. If that is all of them, it
	// is loaded a row ahead. The next round, which waits for it, can then start sooner.
	last := m.row
	for x := range last {
		if theta := m.theta[keccakf.Source(x+5*4)%5]; !IsMem(theta) {
			last[x] = theta
		}
	}
	m.loadRow(in, 3, extra, m.row)
	if slices.ContainsFunc(m.theta[:], IsMem) {
		m.storeRow(out, 3, m.row, constant)
		m.loadRow(in, 4, extra, last)
	} else {
		m.loadRow(in, 4, extra, last)
		m.storeRow(out, 3, m.row, constant)
	}
	m.storeRow(out, 4, last, constant)
}

// setTheta computes what θ adds, from the parities.
func (m *machine) setTheta() {
	for x, theta := range m.theta {
		sum := theta
		if IsMem(theta) {
			sum = m.row[x]
		}
		m.rotate(1, m.parity[(x+1)%5], sum, m.spare)
		m.xor(m.parity[(x+4)%5], sum, sum)
		if IsMem(theta) {
			m.move(sum, theta)
		}
	}
}

// loadRow applies θ, ρ and π to the words that make row y.
func (m *machine) loadRow(in Mem, y, extra int, row [5]Op) {
	for x := range row {
		from := keccakf.Source(x + 5*y)
		m.xor(m.word(in, from), m.theta[from%5], row[x])
		m.rotate((keccakf.Rotation(from)+extra)%64, row[x], row[x], m.spare)
	}
}

// storeRow applies χ and ι to row y, and adds it to the parities.
func (m *machine) storeRow(out Mem, y int, row [5]Op, constant func(spare Op) Mem) {
	for x := range row {
		word := m.spare
		if y == 0 {
			word = m.parity[x]
		}
		m.andNot(row[(x+2)%5], row[(x+1)%5], word)
		m.xor(row[x], word, word)
		if x == 0 && y == 0 {
			m.addConstant(constant, word, m.spare)
		}
		m.move(word, m.word(out, x+5*y))
		if y > 0 {
			m.xor(word, m.parity[x], m.parity[x])
		}
	}
}
