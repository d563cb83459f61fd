// Command ntru generates NTRUEncrypt's polynomial kernels, on 16-bit lanes. The
// 128-bit ones are the baseline of the study of wider vectors.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"

	"github.com/keyrace/keyrace/asm/internal/emit"
	"github.com/keyrace/keyrace/asm/internal/vec"
)

//go:generate go run .

const qBits = 11

func main() {
	for _, w := range []vec.Width{vec.X, vec.Y, vec.Z} {
		addSparse(w)
		addDense(w)
		split(w)
		for _, bits := range []int{2, qBits} {
			pack(w, bits)
			addUnpacked(w, bits)
		}
	}
	emit.AMD64("internal/crypto/scheme/ntru", "ring")
}

// lanes returns the number of coefficients in a vector.
func lanes(w vec.Width) int { return int(w) / 2 }

func begin(w vec.Width, name, parameters, doc string) {
	TEXT(name+w.Suffix(), NOSPLIT, "func("+parameters+", n int)")
	Doc(name + w.Suffix() + " " + doc)
	Pragma("noescape")
}

// eachVector repeats body until it has covered n coefficients, and returns.
func eachVector(w vec.Width, body func()) {
	left := Load(Param("n"), GP64())
	Label("vector")
	body()
	SUBQ(U8(lanes(w)), left)
	JG(LabelRef("vector"))
	VZEROUPPER()
	RET()
}

func split(w vec.Width) {
	begin(w, "split", "e, te *uint16", "equals splitGeneric.")
	e, te := vec.Pointer("e"), vec.Pointer("te")
	constant := func(value uint16) Op { return w.Load(vec.Splat(w, value)) }
	// Below q, x·⌈2^16/3⌉ mod 2^16 is a little over the fraction of x/3.
	centre := constant(1<<qBits/2 - 1)
	mask := constant(1<<qBits - 1)
	third := constant(1<<16/3 + 1)
	three := constant(3)
	eachVector(w, func() {
		cipher := w.Load(e)
		m := w.Reg()
		VPMULLW(te, three, m)
		VPADDW(cipher, m, m)
		VPADDW(centre, m, m)
		w.And(mask, m, m)
		VPMULLW(third, m, m)
		VPMULHUW(three, m, m)
		VPSUBW(m, cipher, cipher)
		w.Move(m, te)
		w.Move(cipher, e)
		ADDQ(U8(w), e.Base)
		ADDQ(U8(w), te.Base)
	})
}
