package main

// An operand is a *variable, a constant or a memory. In a number, nil is a word
// known to be zero.
type operand any

// A variable is a word that one instruction, or the caller, sets once.
type variable struct {
	// uses lists the instructions that have yet to read the variable.
	uses []int
	// register and slot are where it now is. Either may be empty.
	register, slot string
}

type constant uint64

// A memory is the word at an index from a pointer.
type memory struct {
	base  *variable
	index int
}

// An instruction prints as "op source, results...".
type instruction struct {
	op     string
	source operand
	// initial, if any, is what the first result's register holds beforehand.
	initial operand
	results []*variable
	// target, if any, is a last operand that is no variable: DX or a memory.
	target operand
}

// The operands that need no allocation.
type (
	// multiplier is DX, which is kept for MULX.
	multiplier struct{}
	// itself is the instruction's own result, as in XOR r, r.
	itself struct{}
)

// A program is straight-line code. The allocator adds only moves to it, so the
// flags pass from each instruction to the next.
type program struct{ code []instruction }

// apply returns what the two-operand instruction "op source, x" leaves in x.
// x itself keeps its value. source is nil if op has one operand.
func (p *program) apply(op string, source, x operand) operand {
	result := new(variable)
	p.code = append(p.code, instruction{op: op, source: source, initial: x, results: []*variable{result}})
	return result
}

// zero returns a zero word, and clears the carry and overflow flags.
func (p *program) zero() operand { return p.apply("XORQ", itself{}, nil) }

// carryMask returns all ones if the carry flag is set, and else zero.
func (p *program) carryMask() operand { return p.apply("SBBQ", itself{}, nil) }

// multiplyBy sets the factor of the products that follow.
func (p *program) multiplyBy(m operand) {
	p.code = append(p.code, instruction{op: "MOVQ", source: m, target: multiplier{}})
}

// times returns the product of x and that factor. It keeps the flags.
func (p *program) times(x operand) (low, high operand) {
	results := []*variable{{}, {}}
	p.code = append(p.code, instruction{op: "MULXQ", source: x, results: results})
	return results[0], results[1]
}

// save writes x to a memory.
func (p *program) save(to, x operand) {
	p.code = append(p.code, instruction{op: "MOVQ", source: p.apply("", nil, x), target: to})
}
