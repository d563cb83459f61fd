// Command keccakneon generates the arm64 kernels of internal/crypto/symmetric/keccak. Each equals
// permuteGeneric there, on one state or on some of four interleaved ones.
package main

import (
	"fmt"
	"slices"

	"github.com/keyrace/keyrace/asm/internal/keccakf"
	"github.com/keyrace/keyrace/asm/internal/neon"
)

//go:generate go run .

// The distance between a state's words, in bytes: alone, and as one of four lanes.
const (
	alone  = 8
	inLane = 4 * 8
)

// The integer unit leaves no register for anything but Keccak, so the rest is on
// the stack, above the return address.
const (
	integerConstant = "8(RSP)"  // the address of that unit's next round constant
	vectorConstant  = "16(RSP)" // the same for the vector unit
	constantsEnd    = "24(RSP)"
	integerLane     = "32(RSP)" // the address of the integer unit's state
	firstSpill      = 40
	frame           = 64
)

func spillOf(word slot) string {
	return fmt.Sprintf("%d(RSP)", firstSpill+8*slices.Index(spilled, word))
}

var file neon.File

func main() {
	integerKernel()

	c := new(neon.Code)
	sha3Kernel(c, c.LoadHalf, c.StoreHalf, alone)
	add("permuteSHA3", "*[25]uint64", 0, c, "permutes one state with the SHA-3 instructions.")

	c = new(neon.Code)
	sha3Kernel(c, plain{c}.loadPair, plain{c}.storePair, inLane)
	add("permutePairSHA3", "*uint64", 0, c, "permutes a lane, given by its first word, and the next lane.")

	hybridKernel("permuteLanesNEON", func(p plain) unit { return p })
	hybridKernel("permuteLanesSHA3", func(p plain) unit { return rotating{p} })
	file.Write("internal/crypto/symmetric/keccak", "permute")
}

func add(name, state string, frame int, c *neon.Code, doc string) {
	signature := "(state " + state + ", constants *[24]uint64)"
	file.Add(neon.Function{Name: name, Signature: signature, Doc: doc, Frame: frame, Arguments: 16}, *c)
}

func sha3Kernel(c *neon.Code, load, store func(neon.R, int, neon.V), stride int) {
	const state, constant, remaining neon.R = 0, 1, 2
	u := sha3{rotating{plain{c}}}
	c.Go("MOVD state+0(FP), %v", state)
	c.Go("MOVD constants+8(FP), %v", constant)
	c.Go("MOVD $%d, %v", keccakf.Rounds, remaining)
	eachWord(load, state, stride)
	c.Label("round")
	round(u)
	u.addConstant(constant)
	c.Go("SUB $1, %v", remaining)
	c.Go("CBNZ %v, round", remaining)
	eachWord(store, state, stride)
}

// rewind sets the given variables to the address of the first round constant.
func rewind(c *neon.Code, variables ...string) {
	c.Go("MOVD constants+8(FP), %v", scratch.r())
	for _, variable := range variables {
		c.Go("MOVD %v, %s", scratch.r(), variable)
	}
}

// markEnd follows rewind.
func markEnd(c *neon.Code) {
	c.Go("ADD $%d, %v", 8*keccakf.Rounds, scratch.r())
	c.Go("MOVD %v, %s", scratch.r(), constantsEnd)
}

// repeat jumps to a label unless the address in spare is past the last constant.
func repeat(c *neon.Code, label string) {
	c.Go("MOVD %s, %v", constantsEnd, scratch.r())
	c.Go("CMP %v, %v", scratch.r(), spare.r())
	c.Go("BNE %s", label)
}

func integerKernel() {
	c, u := new(neon.Code), newInteger()
	u.Code = c
	rewind(c, integerConstant)
	markEnd(c)
	c.Go("MOVD state+0(FP), %v", spare.r())
	u.load(alone)
	c.Label("round")
	u.round()
	repeat(c, "round")
	c.Go("MOVD state+0(FP), %v", spare.r())
	u.store(alone)
	add("permuteInteger", "*[25]uint64", frame, c, "permutes one state in the integer registers.")
}

// hybridKernel keeps both units busy. The vector unit has lanes 0 and 1. The
// integer unit runs two rounds for each of its one: of lane 2, and then of lane 3.
func hybridKernel(name string, vectorUnit func(plain) unit) {
	c, integers := new(neon.Code), newInteger()
	vectors := plain{c}
	var integerRounds, vectorRound neon.Code
	integers.Code = &integerRounds
	integers.round()
	integers.round()
	integers.Code = c
	round(vectorUnit(plain{&vectorRound}))

	rewind(c, vectorConstant)
	markEnd(c)
	c.Go("MOVD state+0(FP), %v", spare.r())
	eachWord(vectors.loadPair, spare.r(), inLane)
	c.Go("ADD $16, %v", spare.r())

	c.Label("lane")
	c.Go("MOVD %v, %s", spare.r(), integerLane)
	rewind(c, integerConstant)
	integers.load(inLane)

	c.Label("round")
	c.Interleave(integerRounds, vectorRound)
	c.Go("MOVD %s, %v", vectorConstant, scratch.r())
	vectors.addConstant(scratch.r())
	c.Go("MOVD %v, %s", scratch.r(), vectorConstant)
	repeat(c, "round")

	c.Go("MOVD %s, %v", integerLane, spare.r())
	integers.store(inLane)
	c.Go("ADD $8, %v", spare.r())
	c.Go("MOVD %s, R0", vectorConstant)
	c.Go("CMP %v, R0", scratch.r()) // It still holds the constants' end.
	c.Go("BNE lane")

	c.Go("MOVD state+0(FP), %v", spare.r())
	eachWord(vectors.storePair, spare.r(), inLane)
	add(name, "*[25][4]uint64", frame, c, "permutes two lanes in the vector registers, and two in the integer ones.")
}
