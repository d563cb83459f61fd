package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

const (
	// first and second are where a packed word has its two entries of the matrix.
	first, second = packedSteps, 2*packedSteps + 2
	// half is half the range of the packed bits.
	half = 1 << (packedSteps - 1)
)

// A matrix has the rows (u, v) and (q, r).
type matrix [2][2]Op

// step is one turn of packedBatch's loop. It returns the new g.
func step(zeta, f, g Op) Op {
	next, difference, odd := GP64(), copied(g), copied(g)
	LEAQ(Mem{Base: g.(Register), Index: f.(Register), Scale: 1}, next)
	SUBQ(f, difference)
	SHLQ(U8(63), odd)
	CMOVQPL(g, next)
	TESTQ(zeta, odd) // The sign is set if g is odd and delta is positive.
	CMOVQMI(difference, next)
	CMOVQMI(g, f)
	complement := copied(zeta)
	NOTQ(complement)
	CMOVQMI(complement, zeta)
	SARQ(U8(1), next)
	DECQ(zeta)
	return next
}

// raised returns x + half. Its low packedSteps bits, less half, are the packed
// bits of x as a signed number, and the others are what x has beyond those.
func raised(x Op) Op {
	x = copied(x)
	ADDQ(U32(half), x)
	return x
}

// pack returns the packed word of f or g, as index says, given its raised low word.
func (s *frame) pack(x Op, index int) Op {
	ANDQ(U32(1<<packedSteps-1), x)
	ADDQ(s.identityRows[index], x)
	return x
}

// repack ends a run, for f or for g. It saves the packed word's row of the matrix
// and the number's new low word, and returns the packed word for the next run.
func (s *frame) repack(x Op, row [2]Op, index int) Op {
	low := raised(x)
	u, v := copied(low), x
	ADDQ(s.roundSecond, v)
	SHLQ(U8(64-second), u)
	SARQ(U8(second), v)
	SARQ(U8(64-second+first), u)
	// The steps have already multiplied the packed bits by the row.
	ANDQ(U32(1<<packedSteps-1), low)
	MOVQ(v, row[1])
	IMULQ(s.upper[1], v)
	ADDQ(v, low)
	MOVQ(u, row[0])
	IMULQ(s.upper[0], u)
	ADDQ(u, low)
	MOVQ(low, s.low[index])
	return s.pack(low, index)
}

func (s *frame) upperFromLow() {
	for i, low := range s.low {
		upper := copied(low)
		SARQ(U8(packedSteps), upper)
		MOVQ(upper, s.upper[i])
	}
}

func (s *frame) upperFromDigits() {
	for lane := range s.upper {
		upper := raised(s.digit(0, lane))
		SARQ(U8(packedSteps), upper)
		for i := 1; i <= 2; i++ {
			digit := copied(s.digit(i, lane))
			SHLQ(U8(i*digitBits-packedSteps), digit)
			ADDQ(digit, upper)
		}
		MOVQ(upper, s.upper[lane])
	}
}

// dot returns the low word of x[0]·y[0] + x[1]·y[1].
func dot(x, y [2]Op) Op {
	sum, product := copied(y[0]), copied(y[1])
	IMULQ(x[0], sum)
	IMULQ(x[1], product)
	ADDQ(product, sum)
	return sum
}

// compose returns the pieces that set z to x·y, row by row.
func compose(z, x, y matrix) (pieces []piece) {
	for row := range z {
		for column := range z[row] {
			pieces = append(pieces, func() { MOVQ(dot(x[row], [2]Op{y[0][column], y[1][column]}), z[row][column]) })
		}
	}
	return pieces
}

// copied returns a new register that holds x.
func copied(x Op) Op {
	register := GP64()
	MOVQ(x, register)
	return register
}

// saved returns a new word of the frame that holds a register's value.
func saved(x Op) Op {
	slot := AllocLocal(8)
	MOVQ(x, slot)
	return slot
}

func newWords() [2]Op { return [2]Op{AllocLocal(8), AllocLocal(8)} }

func newMatrix() matrix { return matrix{newWords(), newWords()} }

// identity returns the matrix of steps that change nothing.
func identity(steps int) matrix {
	return matrix{{constant(1 << steps), constant(0)}, {constant(0), constant(1 << steps)}}
}

func constant(word uint64) Op { return saved(copied(U64(word))) }
