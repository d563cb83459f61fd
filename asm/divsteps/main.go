// Command divsteps generates the division steps of internal/crypto/arith/field,
// for primes of about 256 bits. invert.go there describes the method.
//
// The steps (steps.go) are one chain of scalar instructions. Meanwhile the vector
// unit, which they leave idle, applies the last batch's matrix to the long
// numbers (numbers.go). Its instructions are spread between the steps.
package main

import (
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"

	"github.com/keyrace/keyrace/asm/internal/emit"
	"github.com/keyrace/keyrace/asm/internal/loops"
	"github.com/keyrace/keyrace/asm/internal/vec"
)

//go:generate go run .

const (
	packedSteps = 20
	limbBits    = 3 * packedSteps
	limbs       = 5
)

// A piece emits a few instructions. It leaves nothing in the flags for the next.
type piece func()

// A frame is the kernel's variables in memory.
type frame struct {
	*numbers
	// parts are the matrices of a batch's three runs of packed steps. firstTwo is
	// the product of two of them, and pending that of all.
	parts             [3]matrix
	firstTwo, pending matrix
	// low has the raised low words of f and g, and upper what they have beyond their packed bits.
	low, upper [2]Op
	// identityRows are the rows that a run starts with, in place, less half.
	identityRows [2]Op
	// roundSecond rounds a packed word to its second entry.
	roundSecond Op
}

func main() {
	loops.Kernel("divideAVX2", "func(dLimbs, eLimbs, gLimbs, pLimbs *[5]int64, negInverse uint64, batches int) (negative int64)",
		"equals divideGeneric.")
	zeta := GP64()
	MOVQ(I32(-1), zeta)
	s := frame{
		numbers:  loadNumbers(),
		parts:    [3]matrix{newMatrix(), newMatrix(), identity(packedSteps)},
		firstTwo: identity(2 * packedSteps), pending: newMatrix(),
		low: newWords(), upper: newWords(),
		identityRows: [2]Op{constant(1<<(first+packedSteps) - half), constant(1<<(second+packedSteps) - half)},
		roundSecond:  constant(1 << (second - 1)),
	}
	packed := [2]Op{s.pack(raised(vec.Pointer("pLimbs")), 0), s.pack(raised(vec.Pointer("gLimbs")), 1)}
	batches := saved(Load(Param("batches"), GP64()))

	Label("batch")
	for i, next := range s.batch(zeta, packed) {
		MOVQ(next, packed[i])
	}
	DECQ(batches)
	JNZ(LabelRef("batch"))

	run(compose(s.pending, s.parts[2], s.firstTwo))
	run(s.apply(s.pending))
	s.storeD()
	negative := GP64()
	MOVQ(s.low[0], negative)
	SHLQ(U8(62), negative)
	SARQ(U8(63), negative)
	Store(negative, Return("negative"))
	loops.End()
	emit.AMD64("internal/crypto/arith/field", "divide")
}

func run(pieces []piece) {
	for _, emitPiece := range pieces {
		emitPiece()
	}
}

// batch runs limbBits steps, and returns the packed words for the next. Meanwhile
// it applies the matrix of the batch before.
//
// The first run ends with the low words of f and g, from the long numbers. Each
// run uses up packedSteps of their bits, which leaves enough for the next batch to
// start on.
func (s *frame) batch(zeta Op, packed [2]Op) [2]Op {
	apply := s.apply(s.pending)
	// The first run needs three digits of the results.
	const urgent = 6
	// Each run has fewer pieces than steps.
	for i, background := range [][]piece{
		slices.Concat(compose(s.pending, s.parts[2], s.firstTwo), apply[:urgent]),
		slices.Concat([]piece{s.upperFromLow}, apply[urgent:]),
		slices.Concat([]piece{s.upperFromLow}, compose(s.firstTwo, s.parts[1], s.parts[0])),
	} {
		for done := range packedSteps {
			packed[1] = step(zeta, packed[0], packed[1])
			if done < len(background) {
				background[done]()
			}
		}
		if i == 0 {
			s.upperFromDigits()
		}
		for j := range packed {
			packed[j] = s.repack(packed[j], s.parts[i][j], j)
		}
	}
	return packed
}
