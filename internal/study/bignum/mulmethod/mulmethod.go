// Package mulmethod holds the ways of computing a Montgomery product that
// M. Scott compared for MIRACL in 1996, written for today's x86 processors. It
// is for that study only: like the originals, the integer methods are not
// constant-time.
package mulmethod

import (
	"github.com/keyrace/keyrace/internal/crypto/arith/bigmod"
	"github.com/keyrace/keyrace/internal/crypto/cpu"
)

// A Method is one way of multiplying.
type Method struct {
	Name string
	// Level is the lowest level of kernels at which it runs. The integer methods need ADX too.
	Level cpu.Level
	// New returns nil if the processor or the length of n does not suit it. The
	// result is for one goroutine.
	New func(n bigmod.Nat) bigmod.Multiplier
}

// Supports reports whether the method has a kernel for so many bits on this processor.
func (m Method) Supports(bits int) bool {
	n := make(bigmod.Nat, (bits+63)/64)
	n.SetBit(0)
	n.SetBit(bits - 1)
	return m.New(n) != nil
}

// Each method supports 256 bits times a power of two. The two that have no loop
// stop at 2048 bits. IFMA is not in Scott's paper.
var (
	// Classic adds one row at a time, in two nested loops, and reduces likewise.
	Classic = Method{"classic", cpu.LevelAVX2, newClassic}
	// Comba sums one column at a time in three registers, with no loop at all.
	Comba = Method{"comba", cpu.LevelAVX2, newComba}
	// KCM is Karatsuba's method above Comba's, with Montgomery's whole-number reduction.
	KCM = Method{"kcm", cpu.LevelAVX2, newKCM}
	// FloatUnrolled keeps short digits in doubles, whose sums are exact, and has no loop.
	FloatUnrolled = Method{"float-unrolled", cpu.LevelAVX2, newFloatUnrolled}
	// FloatLooped is the same with loops.
	FloatLooped = Method{"float-looped", cpu.LevelAVX2, newFloatLooped}
	// IFMA uses AVX-512's 52-bit multiplier.
	IFMA = Method{"ifma", cpu.LevelAVX512, bigmod.NewIFMA}
)

// All lists the methods, in the study's order.
var All = []Method{Classic, Comba, KCM, FloatUnrolled, FloatLooped, IFMA}
