package bigmod_test

import (
	"bytes"
	"fmt"
	"math/big"
	"testing"

	"github.com/keyrace/keyrace/internal/crypto/arith/bigmod"
	"github.com/keyrace/keyrace/internal/crypto/arith/bigmod/bigmodtest"
	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/testenv"
)

var nat = bigmod.FromBigVarTime

func expect(t *testing.T, what string, n *big.Int, got bigmod.Nat, want *big.Int) {
	t.Helper()
	if got.BigVarTime().Cmp(want.Mod(want, n)) != 0 {
		t.Fatalf("%s mod %x: got %x, want %x", what, n, got.BigVarTime(), want)
	}
}

func checkEverySize(t *testing.T) {
	// These reach every kernel, and both lengths of AVX2's digits.
	sizes := []int{3, 8, 12, 16, 24, 32, 38, 48, 64, 77, 96, 128}
	if !testing.Short() {
		sizes = append(sizes, 1, 2, 4, 5, 6, 7, 9, 13, 17, 18, 19, 20, 21, 22, 23, 25, 33, 55, 56, 65, 127)
	}
	for _, limbs := range sizes {
		bigmodtest.CheckMultiplier(t, 64*limbs, bigmod.Fastest)
		if !testing.Short() {
			bigmodtest.CheckMultiplier(t, 64*limbs-62, bigmod.Fastest)
		}
	}
}

func TestMultipliers(t *testing.T) { testenv.EachLevel(t, checkEverySize) }

func TestMultipliersWithoutADX(t *testing.T) {
	if !cpu.AVX2 {
		t.Skip("needs AVX2")
	}
	defer cpu.Use(cpu.Current())
	cpu.Use(cpu.LevelAVX2)
	cpu.ADX = false
	for limbs := 4; limbs <= 32; limbs++ {
		bigmodtest.CheckMultiplier(t, 64*limbs, bigmod.Fastest)
	}
}

func TestArithmetic(t *testing.T) {
	sizes := []int{2, 64, 65, 160, 256, 521, 1024, 1025, 2048, 4095, 8192}
	if testing.Short() {
		sizes = []int{160, 1025}
	}
	testenv.EachLevel(t, func(t *testing.T) {
		random := testenv.Random("arithmetic")
		for _, bits := range sizes {
			for _, n := range bigmodtest.Moduli(random, bits) {
				m, err := bigmod.NewModulus(nat(n).Resized(bits/64 + 2))
				if err != nil {
					t.Fatal(err)
				}
				operands := bigmodtest.Operands(random, n)
				for i, x := range operands {
					a := new(big.Int).Mod(x, n)
					b := new(big.Int).Mod(operands[(i+1)%len(operands)], n)
					wide := bigmodtest.Runs(random, random.IntN(4*bits))
					expect(t, "Reduce", n, m.Reduce(nat(wide)), wide)
					expect(t, "Mul", n, m.Mul(nat(x), nat(b)), new(big.Int).Mul(x, b))
					expect(t, "Add", n, m.Add(nat(a), nat(b)), new(big.Int).Add(a, b))
					expect(t, "Sub", n, m.Sub(nat(a), nat(b)), new(big.Int).Sub(a, b))
				}
			}
		}
	})
}

func TestExp(t *testing.T) {
	sizes := [][2]int{{2, 2}, {61, 0}, {160, 160}, {256, 17}, {512, 512}, {768, 33}, {1024, 1024}, {2048, 400}, {3072, 70}, {8192, 12}, {70, 9000}}
	if testing.Short() {
		sizes = [][2]int{{61, 0}, {160, 390}, {1100, 20}}
	}
	testenv.EachLevel(t, func(t *testing.T) {
		random := testenv.Random("exp")
		for _, size := range sizes {
			bits := size[1]
			for i, n := range bigmodtest.Moduli(random, size[0]) {
				m, err := bigmod.NewModulusVarTime(nat(n))
				if err != nil {
					t.Fatal(err)
				}
				x := bigmodtest.Operands(random, n)[i]
				y := bigmodtest.Random(random, 2*size[0])
				exponents := []*big.Int{bigmodtest.Random(random, bits), bigmodtest.Runs(random, bits), new(big.Int)}
				comb := m.NewFixedBase(nat(x), bits)
				for j, e := range exponents {
					want := new(big.Int).Exp(x, e, n)
					f := exponents[(i+j)%len(exponents)]
					expect(t, "Exp", n, m.Exp(nat(x), nat(e), bits), want)
					expect(t, "ExpVarTime", n, m.ExpVarTime(nat(x), nat(e)), want)
					expect(t, "FixedBase.Exp", n, comb.Exp(nat(e)), want)
					want.Mul(want, new(big.Int).Exp(y, f, n))
					expect(t, "DoubleExpVarTime", n, m.DoubleExpVarTime(nat(x), nat(e), nat(y), nat(f)), want)
				}
			}
		}
	})
}

func TestLookup(t *testing.T) {
	testenv.EachLevel(t, func(t *testing.T) {
		for _, words := range []int{3, 4, 8, 16, 32, 92} {
			z := testenv.Guarded[uint64](t, words)
			table := testenv.Guarded[uint64](t, 16*words)
			copy(table, bigmod.FromBytes(testenv.Random("lookup").Bytes(8*len(table))))
			for index := range 16 {
				bigmod.Lookup(z, table, index)
				if !bigmod.Nat(z).Equal(table[index*words:][:words]) {
					t.Fatalf("entry %d of %d words is wrong", index, words)
				}
			}
		}
	})
}

func TestNat(t *testing.T) {
	random := testenv.Random("nat")
	for range 200 {
		x := bigmodtest.Runs(random, 1+random.IntN(400))
		y := bigmodtest.Runs(random, random.IntN(400))
		above := new(big.Int).Lsh(big.NewInt(1), 1000)
		expect(t, "MulAdd", above, bigmod.MulAdd(nat(x), nat(y), nat(x)), new(big.Int).Add(x, new(big.Int).Mul(x, y)))
		expect(t, "Half", above, nat(x).Half(), new(big.Int).Rsh(x, 1))
		expect(t, "Minus", above, nat(new(big.Int).Add(x, y)).Minus(nat(y)), x)
		d := random.Uint64() | 1
		expect(t, "DivideExact", above, bigmod.MulAdd(nat(x), bigmod.Nat{d}, nil).DivideExact(d), x)
		if nat(x).Less(nat(y)) != (x.Cmp(y) < 0) || nat(x).Equal(nat(y)) != (x.Cmp(y) == 0) ||
			nat(x).Less(nat(x)) || !nat(x).Equal(nat(x).Resized(9)) {
			t.Fatalf("%x and %x compare wrongly", x, y)
		}
		if size := 50 + random.IntN(20); !bytes.Equal(nat(x).Bytes(size), x.FillBytes(make([]byte, size))) {
			t.Fatalf("%x is written wrongly", x)
		}
	}
}

func TestBadModuliAreRefused(t *testing.T) {
	tooLong := make(bigmod.Nat, bigmod.MaxBits/64+1)
	tooLong[0], tooLong[len(tooLong)-1] = 1, 1
	for _, n := range []bigmod.Nat{nil, {0}, {1}, {1, 0}, {2}, {0, 1}, tooLong} {
		for _, prepare := range []func(bigmod.Nat) (*bigmod.Modulus, error){bigmod.NewModulus, bigmod.NewModulusVarTime} {
			if _, err := prepare(n); err == nil {
				t.Errorf("%x was accepted", n.BigVarTime())
			}
		}
	}
}

func BenchmarkExp(b *testing.B) {
	for _, bits := range []int{512, 1024, 1536, 2048, 3072, 4096, 8192} {
		random := testenv.Random("benchmark")
		n := bigmodtest.Moduli(random, bits)[0]
		x := nat(bigmodtest.Random(random, bits-1))
		e := nat(bigmodtest.Random(random, bits))
		b.Run(fmt.Sprint(bits), func(b *testing.B) {
			testenv.EachLevel(b, func(b *testing.B) {
				m, _ := bigmod.NewModulus(nat(n))
				for b.Loop() {
					m.Exp(x, e, bits)
				}
			})
		})
	}
}
