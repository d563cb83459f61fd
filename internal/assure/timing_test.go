package assure

import (
	"bytes"
	"crypto"
	"math"
	"os"
	"slices"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/keyrace/keyrace/frodokem"
	"github.com/keyrace/keyrace/internal/crypto/scheme/x25519"
	"github.com/keyrace/keyrace/internal/testenv"
	"github.com/keyrace/keyrace/mlkem"
	"github.com/keyrace/keyrace/mlkem/mlkemtest"
	"github.com/keyrace/keyrace/tlshybrid"
	"github.com/keyrace/keyrace/xwing"
)

// leakThreshold is the t above which two classes of input take different times.
// Chance alone passes it less than once in 100,000 tries.
const leakThreshold = 4.5

// TestTiming times operations on two classes of input in random order, after Reparaz,
// Balasch and Verbauwhede's dudect. It sees the CPU as well as the code, and its
// verdict is statistical, so it is run by hand on a quiet machine.
func TestTiming(t *testing.T) {
	duration, err := time.ParseDuration(os.Getenv("KEYRACE_TIMING"))
	if err != nil {
		t.Skip("set KEYRACE_TIMING to the time for each comparison, such as 10s")
	}
	random := testenv.Random("timing")
	compare := func(name string, leaks bool, first, second func() []byte, op func([]byte)) {
		times := measure(duration, [2]func() []byte{first, second}, op)
		statistic := welch(times)
		t.Logf("%-46s %8d runs, |t| = %.1f", name, len(times[0])+len(times[1]), statistic)
		found := statistic > leakThreshold
		if found != leaks || math.IsNaN(statistic) {
			t.Errorf("%s: leak found: %t", name, found)
		}
	}
	zeros := func() []byte { return make([]byte, 32) }
	varied := func() []byte { return random.Bytes(32) }

	lattice := testenv.Must(mlkem.GenerateKey768())
	public := lattice.EncapsulationKey()
	compare("ML-KEM-768: zero or random message", false, zeros, varied, func(m []byte) { _, _, _ = mlkemtest.Encapsulate768(public, m) })
	compare("X25519: zero or random scalar", false, zeros, varied, func(k []byte) { (*x25519.Scalar)(k).PublicAndShared(&x25519.Point{9}) })

	for _, kem := range []struct {
		name string
		key  crypto.Decapsulator
	}{
		{"ML-KEM-768", lattice},
		{"X-Wing", testenv.Must(xwing.GenerateKey())},
		{"X25519MLKEM768", testenv.Must(tlshybrid.GenerateKey(tlshybrid.X25519MLKEM768()))},
		{"FrodoKEM-640-AES", testenv.Must(frodokem.GenerateKey(frodokem.FrodoKEM640AES()))},
	} {
		genuine := func() []byte { _, c := kem.key.Encapsulator().Encapsulate(); return c }
		forged := func() []byte {
			c := genuine()
			random.Shuffle(32, func(i, j int) { c[i], c[j] = c[j], c[i] })
			return c
		}
		compare(kem.name+": genuine or false ciphertext", false, genuine, forged, func(c []byte) { testenv.Must(kem.key.Decapsulate(c)) })
	}

	// The control adds a loop that stops at the first byte that is not zero.
	compare("ML-KEM-768 with a planted leak", true, zeros, varied, func(m []byte) {
		_, _, _ = mlkemtest.Encapsulate768(public, m)
		sink += len(bytes.TrimLeftFunc(m, func(r rune) bool { return r == 0 }))
	})
}

var sink int

// measure returns each class's times. Inputs are made ahead, in the order of use, and
// copied to one buffer, so that the classes differ in nothing but their bytes.
func measure(duration time.Duration, classes [2]func() []byte, op func([]byte)) (times [2][]float64) {
	random, buffer := testenv.Random("order"), classes[0]()
	for end := time.Now().Add(duration); time.Now().Before(end); {
		var order [256]int
		var inputs []byte
		for i := range order {
			order[i] = random.IntN(2)
			inputs = append(inputs, classes[order[i]]()...)
		}
		var elapsed [len(order)]time.Duration
		for i := range order {
			copy(buffer, inputs)
			inputs = inputs[len(buffer):]
			start := time.Now()
			op(buffer)
			elapsed[i] = time.Since(start)
		}
		for i, class := range order {
			times[class] = append(times[class], float64(elapsed[i]))
		}
	}
	return times
}

// welch returns the largest |t| of Welch's test, over several cuts of the slow tail.
func welch(times [2][]float64) (largest float64) {
	all := slices.Sorted(slices.Values(slices.Concat(times[:]...)))
	for _, kept := range []float64{0.25, 0.5, 0.75, 0.9, 0.99} {
		limit := stat.Quantile(kept, stat.Empirical, all, nil)
		var means [2]float64
		var variance float64
		for class := range times {
			fast := slices.DeleteFunc(slices.Clone(times[class]), func(x float64) bool { return x > limit })
			mean, spread := stat.MeanVariance(fast, nil)
			means[class], variance = mean, variance+spread/float64(len(fast))
		}
		largest = max(largest, math.Abs(means[0]-means[1])/math.Sqrt(variance))
	}
	return largest
}
