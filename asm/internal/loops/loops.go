// Package loops emits counted loops over the arrays of a kernel.
package loops

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// A Walk is an array that a loop moves along, by Step bytes in each iteration.
type Walk struct {
	Mem
	Step int
}

// Over is the walk along m in steps of step bytes.
func Over[T ~int](m Mem, step T) Walk { return Walk{m, int(step)} }

// Repeat emits a loop of at least one iteration, which runs body and then advances
// each walk's base register. The label must be new in its function.
func Repeat(label string, iterations int, body func(), walks ...Walk) {
	left := GP32()
	MOVL(U32(iterations), left)
	Label(label)
	body()
	for _, walk := range walks {
		ADDQ(U32(walk.Step), walk.Base)
	}
	DECL(left)
	JNZ(LabelRef(label))
}

// Kernel starts a function whose pointer arguments can stay on the stack.
func Kernel(name, signature, doc string) {
	TEXT(name, 0, signature)
	Pragma("noescape")
	Doc(name + " " + doc)
}

// End ends a function that has used the wide registers.
func End() {
	VZEROUPPER()
	RET()
}
