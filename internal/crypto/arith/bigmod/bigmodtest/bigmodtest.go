// Package bigmodtest checks a way of multiplying against math/big.
package bigmodtest

import (
	"math/big"
	"reflect"
	"testing"

	"github.com/keyrace/keyrace/internal/crypto/arith/bigmod"
	"github.com/keyrace/keyrace/internal/testenv"
)

var one = big.NewInt(1)

func powerOfTwo(bits int) *big.Int { return new(big.Int).Lsh(one, uint(bits)) }

// Random returns a number below 2^bits.
func Random(random *testenv.Stream, bits int) *big.Int {
	x := new(big.Int).SetBytes(random.Bytes((bits + 7) / 8))
	return x.Rsh(x, uint(-bits&7))
}

// Runs returns a number below 2^bits that is made of long runs of ones and of
// zeros, through which carries travel far.
func Runs(random *testenv.Stream, bits int) *big.Int {
	x := new(big.Int)
	for at := bits; at > 0; at -= 1 + random.IntN(200) {
		x.Xor(x, new(big.Int).Sub(powerOfTwo(at), one))
	}
	return x
}

// Moduli returns odd numbers of exactly so many bits: a random one, the
// greatest, the least, and one of long runs.
func Moduli(random *testenv.Stream, bits int) []*big.Int {
	moduli := []*big.Int{Random(random, bits), new(big.Int).Sub(powerOfTwo(bits), one), new(big.Int), Runs(random, bits)}
	for _, n := range moduli {
		n.SetBit(n, 0, 1)
		n.SetBit(n, bits-1, 1)
	}
	return moduli
}

// Operands returns numbers with as many limbs as n, not all of them below it.
func Operands(random *testenv.Stream, n *big.Int) []*big.Int {
	bits := (n.BitLen() + 63) &^ 63
	return []*big.Int{
		new(big.Int).Sub(powerOfTwo(bits), one), Random(random, bits), new(big.Int).Sub(n, one),
		Runs(random, bits), new(big.Int), one, n, powerOfTwo(bits - 1),
	}
}

// guardSlices moves the words that a multiplier keeps, such as its modulus and its
// scratch space, to guarded memory.
func guardSlices(t *testing.T, v reflect.Value) {
	switch {
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			guardSlices(t, v.Field(i))
		}
	case v.Kind() == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint64:
		words := (*[]uint64)(v.Addr().UnsafePointer())
		*words = testenv.GuardedCopy(t, *words)
	}
}

// CheckMultiplier checks products, squares and chains of both for moduli of so
// many bits, in buffers that end at an unmapped page.
func CheckMultiplier(t *testing.T, bits int, method func(bigmod.Nat) bigmod.Multiplier) {
	t.Helper()
	random := testenv.Random(t.Name())
	moduli := Moduli(random, bits)
	if testing.Short() {
		moduli = moduli[:2]
	}
	for _, n := range moduli {
		limbs := (bits + 63) / 64
		m := method(bigmod.FromBigVarTime(n))
		guardSlices(t, reflect.ValueOf(m).Elem())
		words, rBits := m.Shape()
		x := testenv.Guarded[uint64](t, words)
		y := testenv.Guarded[uint64](t, words)
		z := testenv.Guarded[uint64](t, words)
		value := func(residue []uint64) *big.Int {
			stored := make(bigmod.Nat, words+limbs)
			m.Store(stored, residue)
			return stored.BigVarTime()
		}
		multiply := func(z, x, y []uint64) {
			a, b := value(x), value(y)
			m.Mul(z, x, y)
			got := value(z)
			product := new(big.Int).Mul(a, b)
			bound := new(big.Int).Lsh(n, 1)
			product.Sub(product, new(big.Int).Lsh(got, uint(rBits)))
			product.Mod(product, n)
			congruent := product.Sign() == 0
			mustBeBounded := a.Cmp(n) < 0 || b.Cmp(n) < 0
			if !congruent || mustBeBounded && got.Cmp(bound) >= 0 {
				t.Fatalf("%x · %x / 2^%d mod %x: got %x", a, b, rBits, n, got)
			}
		}
		operands := Operands(random, n)
		if testing.Short() {
			operands = operands[:2]
		}
		for i, a := range operands {
			m.Load(x, bigmod.FromBigVarTime(a))
			if value(x).Cmp(a) != 0 {
				t.Fatalf("%x was stored as %x", a, value(x))
			}
			for _, b := range operands[i:] {
				m.Load(y, bigmod.FromBigVarTime(b))
				multiply(z, x, y)
			}
			multiply(x, x, x)
			multiply(z, x, z)
		}
	}
}
