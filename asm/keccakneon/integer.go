package main

import (
	"fmt"

	"github.com/keyrace/keyrace/asm/internal/neon"
)

// integer is the integer unit, on one state. It defers every rotation, and
// folds it into the instructions that read the word: they can rotate one operand.
type integer struct {
	*neon.Code
	// The pending rotation of each slot: its value is its register, rotated left by so many bits.
	pending, pendingOnStack [scratch + 1]int
}

func (s slot) r() neon.R { return neon.Free[s] }

// newInteger returns a unit whose pending rotations are the same after a round as before.
func newInteger() *integer {
	u := &integer{Code: new(neon.Code)}
	for range 2 * 5 { // Each round fixes the rotation of one more of θ's sums.
		before := [words]int(u.pending[:])
		round(u)
		if [words]int(u.pending[:]) == before {
			return u
		}
	}
	panic("the rotations do not converge")
}

// logic sets dst to a op b, of which b is rotated left by extra bits.
func (u *integer) logic(op string, dst, a, b slot, extra int) {
	operand := b.r().String()
	if right := (u.pending[a] - u.pending[b] - extra) & 63; right != 0 {
		operand += fmt.Sprint("@>", right)
	}
	u.Go("%s %s, %v, %v", op, operand, a.r(), dst.r())
	u.pending[dst] = u.pending[a]
}

func (u *integer) rotateRight(s slot, bits int) {
	if bits&63 != 0 {
		u.Go("ROR $%d, %v", bits&63, s.r())
	}
}

func (u *integer) parity(dst slot, column []slot) {
	sum := column[0]
	for _, word := range column[1:] {
		u.logic("EOR", dst, sum, word, 0)
		sum = dst
	}
}

// Each sum takes its pending rotation from the column to its left, through that column's
// first word. Carrying out that of column 0 keeps them from changing with every round.
func (u *integer) theta(x int, dst, left, right slot) {
	u.logic("EOR", dst, left, right, 1)
	if x == 0 {
		u.rotateRight(dst, -u.pending[dst])
		u.pending[dst] = 0
	}
}

func (u *integer) rho(dst, a, b slot, rotation int) {
	u.logic("EOR", dst, b, a, 0)
	u.pending[dst] = (u.pending[dst] + rotation) & 63
}

func (u *integer) chi(dst, b0, b1, b2 slot) {
	u.logic("BIC", scratch, b2, b1, 0)
	u.logic("EOR", dst, b0, scratch, 0)
}

func (u *integer) spill(word slot) {
	u.Go("MOVD %v, %s", word.r(), spillOf(word))
	u.pendingOnStack[word] = u.pending[word]
}

func (u *integer) reload(dst, word slot) {
	u.Go("MOVD %s, %v", spillOf(word), dst.r())
	u.pending[dst] = u.pendingOnStack[word]
}

// round writes a whole round, and leaves the address of the next constant in spare.
// Word 0 has no pending rotation, so its constant needs no rotation.
func (u *integer) round() {
	round(u)
	u.Go("MOVD %s, %v", integerConstant, spare.r())
	u.Go("MOVD.P 8(%v), %v", spare.r(), scratch.r())
	u.Go("MOVD %v, %s", spare.r(), integerConstant)
	u.Go("EOR %v, %v", scratch.r(), slot(0).r())
}

// load reads the state at the address in spare, whose words are stride bytes apart.
func (u *integer) load(stride int) {
	for i := range slot(words) {
		u.Go("MOVD %d(%v), %v", int(i)*stride, spare.r(), i.r())
		u.rotateRight(i, u.pending[i])
	}
}

// store undoes load.
func (u *integer) store(stride int) {
	for i := range slot(words) {
		u.rotateRight(i, -u.pending[i])
		u.Go("MOVD %v, %d(%v)", i.r(), int(i)*stride, spare.r())
	}
}
