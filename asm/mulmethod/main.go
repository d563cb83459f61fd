// Command mulmethod generates the integer products of internal/study/bignum/mulmethod.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"

	"github.com/keyrace/keyrace/asm/internal/emit"
)

//go:generate go run .

func main() {
	classicProduct()
	classicReduce()
	for _, size := range []int{4, 8, 16, 32} {
		combaProduct(size)
		combaReduce(size)
	}
	for _, size := range []int{4, 8, 16} {
		combaLow(size)
	}
	carryChain("addLimbs", "x + y and returns the carry", ADCQ)
	carryChain("subLimbs", "x - y and returns the borrow", SBBQ)
	emit.AMD64("internal/study/bignum/mulmethod", "integer")
}

// function begins a function of the generated file. doc follows its name.
func function(name, signature, doc string) {
	TEXT(name, NOSPLIT, signature)
	Doc(name + " " + doc)
	Pragma("noescape")
}

// pointer loads a pointer argument into a given register.
func pointer(name string, r Register) Mem { return Mem{Base: Load(Param(name), r)} }

func limb(number Mem, i int) Mem { return number.Offset(8 * i) }

func returnCarry() {
	SETCS(AL)
	MOVBQZX(AL, RAX)
	Store(RAX, ReturnIndex(0))
	RET()
}

// carryChain emits a loop that applies an instruction with carry to each pair of limbs.
func carryChain(name, what string, instruction func(from, to Op)) {
	function(name, "func(z, x, y *uint64, limbs int) uint64", "sets z to "+what+". limbs is a multiple of 4.")
	z, x, y := pointer("z", RDI), pointer("x", RSI), pointer("y", RBX)
	Load(Param("limbs"), RCX)
	SHRQ(U8(2), RCX)
	XORL(EAX, EAX)
	Label("loop")
	for i := range 4 {
		MOVQ(limb(x, i), RAX)
		instruction(limb(y, i), RAX)
		MOVQ(RAX, limb(z, i))
	}
	for _, number := range []Mem{z, x, y} {
		LEAQ(limb(number, 4), number.Base)
	}
	DECQ(RCX)
	JNZ(LabelRef("loop"))
	returnCarry()
}
