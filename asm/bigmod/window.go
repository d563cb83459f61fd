package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// The registers that are not the window's. RDX holds a row's multiplier.
var (
	low, high, zero = RAX, RBX, RCX
	// A row adds one limb of rows, times a strip of columns, to sums.
	rows, columns, sums = Mem{Base: RSI}, Mem{Base: RDI}, Mem{Base: RBP}
)

func limb(number Mem, i int) Mem { return number.Offset(8 * i) }

// A window is a run of the limbs of sums that is held in registers. It slides up
// as rows are added, so that a row loads and stores only one limb.
type window struct {
	start       int // the place of limbs[0]
	limbs, free []GPPhysical
}

// newWindow returns a window at the start of sums, with undefined contents. After
// as many rows as it is wide, its limbs are in the same registers again.
func newWindow(width int) *window {
	return &window{limbs: []GPPhysical{R8, R9, R10, R11, R12, R13, R14, R15}[:width]}
}

func (w *window) clear() {
	for _, r := range w.limbs {
		XORL(r.As32(), r.As32())
	}
}

// drop forgets the lowest limb.
func (w *window) drop() {
	w.free = append(w.free, w.limbs[0])
	w.limbs = w.limbs[1:]
	w.start++
}

// store moves the lowest limb to memory.
func (w *window) store() {
	MOVQ(w.limbs[0], limb(sums, w.start))
	w.drop()
}

func (w *window) storeAll() {
	for len(w.limbs) > 0 {
		w.store()
	}
}

// addRow adds RDX times as many limbs of b as the window has, and slides it up by
// one. retire disposes of the lowest limb. With absorb, the row also adds what
// memory holds in that place. Nothing carries out, for
// (Bʷ-1) + (B-1)(Bʷ-1) + (B-1) < Bʷ⁺¹.
func (w *window) addRow(b Mem, absorb bool, retire func()) {
	XORL(zero.As32(), zero.As32())
	limbs := w.limbs
	if absorb {
		ADOXQ(limb(sums, w.start), limbs[0])
	}
	for j, r := range limbs {
		last := j == len(limbs)-1
		upper := high
		if last {
			upper = w.free[0]
			w.free = w.free[1:]
			w.limbs = append(w.limbs, upper)
		}
		MULXQ(limb(b, j), low, upper)
		ADCXQ(low, r)
		if j == 0 {
			retire()
		}
		if last {
			ADOXQ(zero, upper)
			ADCXQ(zero, upper)
		} else {
			ADOXQ(upper, limbs[j+1])
		}
	}
}

// advance moves pointers up by so many limbs, and leaves the flags unchanged.
func advance(limbs int, numbers ...Mem) {
	for _, number := range numbers {
		LEAQ(limb(number, limbs), number.Base)
	}
}

// addRows adds every row up to the address in end, and leaves the window at the
// start of sums again.
func (w *window) addRows(name string, end Op) {
	width := len(w.limbs)
	CMPQ(rows.Base, end)
	JEQ(LabelRef(name + "Done"))
	Label(name)
	for i := range width {
		MOVQ(limb(rows, i), RDX)
		w.addRow(columns, true, w.store)
	}
	advance(width, rows, sums)
	w.start = 0
	CMPQ(rows.Base, end)
	JNE(LabelRef(name))
	Label(name + "Done")
}
