package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	. "github.com/mmcloughlin/avo/operand"

	"github.com/keyrace/keyrace/asm/internal/loops"
)

// workspaceSize is the length of workspaceMemory.
const workspaceSize = 27 << 10

// withMemory passes its own frame to a function. Go would zero a local array first, which costs
// about 3 % of an exchange.
func withMemory() {
	loops.Kernel("withMemory", fmt.Sprintf("func(f func(*[%d]byte))", workspaceSize),
		"calls f with memory on the stack that is not zeroed. f must not keep it, or put a pointer in it.")
	arguments, memory, r := AllocLocal(16), AllocLocal(workspaceSize), GP64()
	Instruction(&ir.Instruction{Opcode: `#include "funcdata.h"`}) // avo has no call for either.
	Instruction(&ir.Instruction{Opcode: "NO_LOCAL_POINTERS"})
	MOVQ(NewParamAddr("f", 0), r)
	MOVQ(r, arguments)
	LEAQ(memory, r)
	MOVQ(r, arguments.Offset(8))
	CALL(LabelRef("·callWithMemory(SB)"))
	RET()
}
