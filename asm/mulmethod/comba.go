package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// A column is a sum of products in three registers, the lowest first. Between
// its methods, the carry and overflow flags are clear.
type column struct {
	limbs    [3]GPPhysical
	products int
}

func newColumn(low, middle, high GPPhysical) *column {
	for _, r := range []GPPhysical{low, middle, high} {
		XORL(r.As32(), r.As32())
	}
	return &column{limbs: [3]GPPhysical{low, middle, high}}
}

func (c *column) add(other *column) {
	ADDQ(other.limbs[0], c.limbs[0])
	ADCQ(other.limbs[1], c.limbs[1])
	ADCQ(other.limbs[2], c.limbs[2])
}

// addProduct adds ab to the column. Products alternate between the carry and overflow
// flags, because each flag allows only one addition a cycle.
func (c *column) addProduct(a, b Op) {
	MOVQ(a, RDX)
	MULXQ(b, RAX, R15)
	add := ADCXQ
	if c.products%2 == 1 {
		add = ADOXQ
	}
	for i, r := range []Register{RAX, R15, zero} {
		add(r, c.limbs[i])
	}
	c.products++
}

// next drops the lowest limb, which leaves the carry into the next column.
func (c *column) next() {
	XORL(c.limbs[0].As32(), c.limbs[0].As32())
	c.limbs = [3]GPPhysical{c.limbs[1], c.limbs[2], c.limbs[0]}
}

// operands loads three pointer arguments, and clears the register zero. Decoding limits
// the speed of long unrolled code, so instructions must be short. Each pointer is moved
// to limb 16, from where a one-byte offset reaches all 32 limbs.
func operands(first, second, third string) (Mem, Mem, Mem) {
	XORL(zero.As32(), zero.As32())
	centred := func(name string, r Register) Mem {
		number := pointer(name, r)
		SUBQ(I8(-128), r) // -128 fits in a byte, and +128 does not.
		return number.Offset(-128)
	}
	return centred(first, RDI), centred(second, RSI), centred(third, RBX)
}

// store writes the finished column's limb, and moves on to the next column.
func (c *column) store(to Mem) {
	MOVQ(c.limbs[0], to)
	c.next()
}

// combaProduct emits a product that is summed column by column, with no loop.
func combaProduct(size int) {
	function(fmt.Sprint("combaProduct", size), "func(z, x, y *uint64)",
		fmt.Sprintf("sets z to xy, for %d limbs. It squares if x and y are the same pointer.", size))
	z, x, y := operands("z", "x", "y")
	CMPQ(x.Base, y.Base)
	JEQ(LabelRef("square"))
	sum := newColumn(R8, RCX, R10)
	for k := range 2 * size {
		for i := max(0, k-size+1); i <= min(k, size-1); i++ {
			sum.addProduct(limb(x, i), limb(y, k-i))
		}
		sum.store(limb(z, k))
	}
	RET()

	Label("square")
	sum = newColumn(R8, RCX, R10)
	for k := range 2 * size {
		if first := max(0, k-size+1); 2*first < k {
			twice := newColumn(R11, R12, R13)
			for i := first; 2*i < k; i++ {
				twice.addProduct(limb(x, i), limb(x, k-i))
			}
			twice.add(twice)
			sum.add(twice)
		}
		if k%2 == 0 {
			sum.addProduct(limb(x, k/2), RDX)
		}
		sum.store(limb(z, k))
	}
	RET()
}

func combaLow(size int) {
	function(fmt.Sprint("combaLow", size), "func(z, x, y *uint64)", fmt.Sprintf("sets z to the low %d limbs of xy.", size))
	z, x, y := operands("z", "x", "y")
	sum := newColumn(R8, RCX, R10)
	for k := range size {
		for i := range k + 1 {
			sum.addProduct(limb(x, i), limb(y, k-i))
		}
		sum.store(limb(z, k))
	}
	RET()
}

func combaReduce(size int) {
	function(fmt.Sprint("combaReduce", size), "func(z, t, n *uint64, negInverse uint64) uint64",
		fmt.Sprintf("sets z to t/R mod n, for %d limbs, and returns the bit above z. It overwrites t.", size))
	z, t, n := operands("z", "t", "n")
	negInverse := Load(Param("negInverse"), R14)
	sum := newColumn(R8, RCX, R10)
	for k := range 2 * size {
		// The quotient's limbs take the places of t's low ones. The products are summed
		// in a new column, so that they need not wait for the previous column's carry.
		fresh := newColumn(R11, R12, R13)
		MOVQ(limb(t, k), fresh.limbs[0])
		for i := max(0, k-size+1); i < min(k, size); i++ {
			fresh.addProduct(limb(t, i), limb(n, k-i))
		}
		sum.add(fresh)
		if k >= size {
			sum.store(limb(z, k-size))
			continue
		}
		MOVQ(sum.limbs[0], RDX)
		MULXQ(negInverse, R11, RAX)
		MOVQ(R11, limb(t, k))
		sum.addProduct(R11, n)
		sum.next()
	}
	Store(sum.limbs[0], ReturnIndex(0))
	RET()
}
