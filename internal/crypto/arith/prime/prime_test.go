package prime

import (
	"bytes"
	"math/big"
	"strings"
	"testing"

	"github.com/keyrace/keyrace/internal/crypto/arith/bigmod"
	"github.com/keyrace/keyrace/internal/crypto/arith/bigmod/bigmodtest"
	"github.com/keyrace/keyrace/internal/testenv"
)

func TestSecret(t *testing.T) {
	random := testenv.Random("secret")
	for _, bits := range []int{256, 301, 512} {
		m, err := Secret(random, bits)
		if err != nil {
			t.Fatal(err)
		}
		if p := m.Nat().BigVarTime(); p.BitLen() != bits || p.Bit(bits-2) != 1 || p.Bit(1) != 1 || !p.ProbablyPrime(1) {
			t.Errorf("%x is not a %d-bit prime of the promised form", p, bits)
		}
	}
}

func TestSafe(t *testing.T) {
	m, err := SafeVarTime(testenv.Random("safe"), 257)
	if err != nil {
		t.Fatal(err)
	}
	p := m.Nat().BigVarTime()
	q := m.Nat().Half().BigVarTime()
	if p.BitLen() != 257 || remainder(m.Nat(), step) != step-1 || !p.ProbablyPrime(1) || !q.ProbablyPrime(1) {
		t.Errorf("%x is not a safe prime of the promised form", p)
	}
}

// productOf returns the product of primes.
func productOf(primes []uint32) *big.Int {
	product := big.NewInt(1)
	for _, p := range primes {
		product.Mul(product, big.NewInt(int64(p)))
	}
	return product
}

func sharesFactor(a, b *big.Int) bool { return new(big.Int).GCD(nil, nil, a, b).BitLen() > 1 }

func TestSmallFactorsAreFoundExactly(t *testing.T) {
	tried := 0
	for _, b := range batches()[:2*4*4] {
		tried += len(b.divisors)
	}
	product := productOf(oddPrimes(trialLimit)[:tried])
	random := testenv.Random("trial")
	for range 300 {
		n := bigmodtest.Runs(random, 256)
		if got := hasSmallFactor(bigmod.FromBigVarTime(n)); got != sharesFactor(n, product) {
			t.Fatalf("%x: got %v", n, got)
		}
	}
}

func TestSieveStrikesExactly(t *testing.T) {
	product := productOf(sievePrimes()[:40*2*2*2])
	p := new(big.Int).Lsh(big.NewInt(3), 100)
	p.Sub(p, big.NewInt(1))
	for k, struck := range sieve(bigmod.FromBigVarTime(p), 500) {
		if struck != (sharesFactor(p, product) || sharesFactor(new(big.Int).Rsh(p, 1), product)) {
			t.Fatalf("step %d: struck is %v", k, struck)
		}
		p.Add(p, big.NewInt(step))
	}
}

func TestPseudoprimeFails(t *testing.T) {
	// 2²⁵⁷ - 1 is composite, and a strong probable prime to base 2.
	m, _ := bigmod.NewModulus(bigmod.MustHex("01" + strings.Repeat("ff", 32)))
	if passed, err := millerRabin(testenv.Random("pseudoprime"), m); passed || err != nil {
		t.Errorf("got %v, %v", passed, err)
	}
}

func TestBadRequests(t *testing.T) {
	for _, bits := range []int{-1, 0, MinBits - 1, bigmod.MaxBits + 1} {
		if _, err := Secret(nil, bits); err == nil {
			t.Errorf("Secret accepts %d bits", bits)
		}
		if _, err := SafeVarTime(nil, bits); err == nil {
			t.Errorf("SafeVarTime accepts %d bits", bits)
		}
	}
	// 2²⁵⁶ - 1 is a multiple of 3.
	if _, err := Secret(bytes.NewReader(bytes.Repeat([]byte{0xff}, 1<<20)), 256); err != errNotRandom { //nolint:errorlint // It is not wrapped.
		t.Errorf("a constant source gives %v", err)
	}
	if _, err := Secret(strings.NewReader("short"), 256); err == nil {
		t.Error("an exhausted source gives no error")
	}
}
