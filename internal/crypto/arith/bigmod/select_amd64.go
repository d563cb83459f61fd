//go:build !purego

package bigmod

import "github.com/keyrace/keyrace/internal/crypto/cpu"

// Level returns the level of the kernels that serve a modulus of so many bits.
func Level(bits int) cpu.Level {
	switch {
	case cpu.AVX512 && bits > 512:
		return cpu.LevelAVX512
	case cpu.ADX || cpu.AVX2 && bits > 256:
		return cpu.LevelAVX2
	}
	return cpu.LevelGeneric
}

// fastest picks the kernel for a modulus. AVX2 overtakes MULX near 1024 bits on
// an idle core, but needs more instructions, so it falls behind while the core's
// other thread is busy. Above 2048 bits it keeps up even then.
func fastest(n Nat) Multiplier {
	switch level := Level(64 * len(n)); {
	case level == cpu.LevelGeneric:
		return newClassic(n, len(n))
	case level == cpu.LevelAVX512:
		return NewIFMA(n)
	case cpu.ADX && len(n) <= 32:
		return newADX(n)
	}
	return newAVX2(n)
}

type adx struct{ classic }

func newADX(n Nat) Multiplier {
	if len(n) <= 4 {
		return &adx{*newClassic(n, 4)}
	}
	return &adx{*newClassic(n, roundUp(len(n), 8))}
}

func (a *adx) Mul(z, x, y []uint64) {
	if len(a.n) == 4 {
		montgomery4ADX(&z[0], &x[0], &y[0], &a.n[0], a.negInverse, 4)
	} else {
		montgomery8ADX(&z[0], &x[0], &y[0], &a.n[0], a.negInverse, len(a.n))
	}
}

type avx2 struct {
	ShortDigits
	radix [3]uint64 // a digit's mask, its bits, and half the radix
}

func newAVX2(n Nat) Multiplier {
	s := NewShortDigits(n, 64)
	return &avx2{s, [3]uint64{1<<s.Bits - 1, uint64(s.Bits), 1 << (s.Bits - 1)}}
}

func (a *avx2) Mul(z, x, y []uint64) {
	montgomeryAVX2(&z[0], &x[0], &y[0], &a.N[4], &a.NegInverse[4], &a.radix, a.Size, a.Span)
}

type ifmaKernel func(z, x, y, n *uint64, negInverse uint64, digits int)

// ifmaKernels is indexed by the number of vectors.
var ifmaKernels = [...]ifmaKernel{
	2: montgomery2IFMA, 3: montgomery3IFMA, 4: montgomery4IFMA, 5: montgomery5IFMA, 6: montgomery6IFMA,
	8: montgomery8IFMA, 10: montgomery10IFMA, 12: montgomery12IFMA, 15: montgomery15IFMA, 20: montgomery20IFMA,
}

type ifma struct {
	Digits
	n          []uint64
	negInverse uint64
	kernel     ifmaKernel
}

// NewIFMA returns the AVX-512 multiplier for an odd n of at most [MaxBits], or
// nil below that level.
func NewIFMA(n Nat) Multiplier {
	if !cpu.AVX512 {
		return nil
	}
	const digitBits, perVector = 52, 8
	count := digitsFor(len(n), digitBits)
	vectors := (count + perVector - 1) / perVector
	for ifmaKernels[vectors] == nil {
		vectors++
	}
	m := &ifma{
		Digits:     Digits{Bits: digitBits, Count: count, Words: perVector * vectors},
		n:          aligned(perVector * vectors),
		negInverse: -InverseLimb(n[0]),
		kernel:     ifmaKernels[vectors],
	}
	m.Load(m.n, n)
	return m
}

func (m *ifma) Mul(z, x, y []uint64) {
	m.kernel(&z[0], &x[0], &y[0], &m.n[0], m.negInverse, m.Count)
}

func lookup(z, table []uint64, index int) {
	if cpu.AVX2 && len(z)%4 == 0 {
		lookupAVX2(&z[0], &table[0], len(z), len(table)/len(z), index)
	} else {
		lookupGeneric(z, table, index)
	}
}
