//go:build !purego

package mulmethod

import (
	"github.com/keyrace/keyrace/internal/crypto/arith/bigmod"
	"github.com/keyrace/keyrace/internal/crypto/cpu"
)

// integer is what the integer methods share. R is Montgomery's radix, 2⁶⁴ to the
// number of limbs, and residues are kept below R, not below n.
type integer struct {
	bigmod.Limbs
	n          bigmod.Nat
	negInverse uint64   // -1/n mod 2⁶⁴
	product    []uint64 // twice as long as n
}

func newInteger(n bigmod.Nat) integer {
	return integer{
		Limbs:      bigmod.Limbs(len(n)),
		n:          n,
		negInverse: -bigmod.InverseLimb(n[0]),
		product:    make([]uint64, 2*len(n)),
	}
}

func add(z, x, y []uint64) (carry uint64)  { return addLimbs(&z[0], &x[0], &y[0], len(z)) }
func sub(z, x, y []uint64) (borrow uint64) { return subLimbs(&z[0], &x[0], &y[0], len(z)) }

// finish brings z below R, if a bit was carried out of it.
func (m *integer) finish(z []uint64, carry uint64) {
	if carry != 0 {
		sub(z, z, m.n)
	}
}

type classic struct{ integer }

func newClassic(n bigmod.Nat) bigmod.Multiplier {
	if !cpu.ADX || len(n)%4 != 0 {
		return nil
	}
	return &classic{newInteger(n)}
}

func (m *classic) Mul(z, x, y []uint64) {
	low, high := m.product[:len(z)], m.product[len(z):]
	clear(low)
	classicProduct(&low[0], &x[0], &y[0], len(z))
	classicReduce(&low[0], &m.n[0], m.negInverse, len(z))
	carry := add(z, low, high)
	m.finish(z, carry)
}

// combaKernels are the unrolled routines for one length.
type combaKernels struct {
	product, low func(z, x, y *uint64)
	reduce       func(z, t, n *uint64, negInverse uint64) uint64
}

var combaByLimbs = map[int]combaKernels{
	4:  {combaProduct4, combaLow4, combaReduce4},
	8:  {combaProduct8, combaLow8, combaReduce8},
	16: {combaProduct16, combaLow16, combaReduce16},
	32: {combaProduct32, nil, combaReduce32}, // Only KCM needs low, and at most of baseLimbs.
}

type comba struct {
	integer
	kernels combaKernels
}

func newComba(n bigmod.Nat) bigmod.Multiplier {
	kernels, ok := combaByLimbs[len(n)]
	if !cpu.ADX || !ok {
		return nil
	}
	return &comba{newInteger(n), kernels}
}

func (m *comba) Mul(z, x, y []uint64) {
	m.kernels.product(&m.product[0], &x[0], &y[0])
	carry := m.kernels.reduce(&z[0], &m.product[0], &m.n[0], m.negInverse)
	m.finish(z, carry)
}
