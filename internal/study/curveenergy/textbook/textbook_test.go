package textbook

import (
	"bytes"
	"crypto/ecdh"
	"math/big"
	"slices"
	"testing"

	"github.com/keyrace/keyrace/internal/crypto/arith/field"
	"github.com/keyrace/keyrace/internal/crypto/arith/fp2"
	"github.com/keyrace/keyrace/internal/crypto/scheme/sidh"
	"github.com/keyrace/keyrace/internal/testenv"
	"github.com/keyrace/keyrace/internal/testenv/damage"
)

func TestPrimeCurvesAgreeWithTheStandardLibrary(t *testing.T) {
	testenv.EachLevel(t, func(t *testing.T) {
		compare(t, P256(), ecdh.P256())
		compare(t, P384(), ecdh.P384())
	})
}

func compare[E field.Element](t *testing.T, c *Curve[E], theirs ecdh.Curve) {
	size, chains := c.f.Size(), c.Chains()
	// Ten additions give 233, the thirteenth Fibonacci number.
	for multiple, pair := range map[int64][2]Chain{
		233: {chains.AffineAdd, chains.ProjectiveAdd}, 1024: {chains.AffineDouble, chains.ProjectiveDouble},
	} {
		scalar := big.NewInt(multiple).FillBytes(make([]byte, size))
		point := testenv.Must(theirs.NewPrivateKey(scalar)).PublicKey().Bytes()
		want := point[1 : 1+size]
		for i, chain := range pair {
			for range 10 {
				chain.Step()
			}
			if !bytes.Equal(chain.Value(), want) {
				t.Errorf("%v, chain %d: %d times the generator is wrong", theirs, i, multiple)
			}
		}
	}

	random := testenv.Random("textbook")
	key := testenv.Must(c.GenerateKey(random))
	shared, point, err := c.Encapsulate(random, key.PublicKey())
	if err != nil {
		t.Fatal(err)
	}
	theirKey := testenv.Must(theirs.NewPrivateKey(key.scalar))
	if !bytes.Equal(theirKey.PublicKey().Bytes(), key.PublicKey()) {
		t.Errorf("%v: the public key is wrong", theirs)
	}
	theirPoint := testenv.Must(theirs.NewPublicKey(point))
	if !bytes.Equal(shared, testenv.Must(theirKey.ECDH(theirPoint))) {
		t.Errorf("%v: the shared secret is wrong", theirs)
	}
	offCurve := slices.Clone(point)
	offCurve[size] ^= 1
	for _, bad := range [][]byte{nil, point[:size], offCurve} {
		if _, err := key.Decapsulate(bad); err == nil {
			t.Errorf("%v: accepted %x", theirs, bad)
		}
	}
}

// FuzzPoints checks that the points accepted are those of crypto/ecdh.
func FuzzPoints(f *testing.F) {
	key := testenv.Must(P256().GenerateKey(testenv.Random("fuzz")))
	f.Add(uint16(0), []byte{}, int8(0))
	f.Add(uint16(1), bytes.Repeat([]byte{0xff}, 32), int8(0))
	f.Fuzz(func(t *testing.T, at uint16, patch []byte, grow int8) {
		point := damage.Bytes(key.PublicKey(), at, patch, grow)
		ours := testenv.ErrorOf(key.Decapsulate(point))
		theirs := testenv.ErrorOf(ecdh.P256().NewPublicKey(point))
		if (ours == nil) != (theirs == nil) {
			t.Errorf("%x gives %v, and in crypto/ecdh %v", point, ours, theirs)
		}
	})
}

// SIDH's basis of the 2^e-torsion lies on the curve a = 6, and comes with P - Q.
func TestKummerLineAgreesWithSIDHsBasis(t *testing.T) {
	for e, params := range map[int]*sidh.Params{250: sidh.P503, 372: sidh.P751} {
		f, basis := newLine(params.Field), params.Two.Basis()
		sum := xz{f.affine.Add(basis[0], basis[1], basis[2]), f.one}
		if !f.IsZero(f.Sub(f.affine.Add(basis[0], basis[1], sum.x), basis[2])) {
			t.Errorf("2^%d: the sum does not lead back to the difference", e)
		}
		for i := range e {
			if f.IsZero(sum.z) {
				t.Fatalf("P + Q has order 2^%d, want 2^%d", i, e)
			}
			sum = f.double(&sum)
		}
		if !f.IsZero(sum.z) {
			t.Errorf("the order of P + Q does not divide 2^%d", e)
		}
	}
}

func TestChainsAgreeAndNeverReachInfinity(t *testing.T) {
	for i, chains := range []Chains{P256().Chains(), P384().Chains(), KummerChains(fp2.P503), KummerChains(fp2.P751)} {
		if err := chains.Check(); err != nil {
			t.Error(i, err)
		}
		for range 400 { // past any power of two in the order
			chains.ProjectiveDouble.Step()
		}
		if slices.Max(chains.ProjectiveDouble.Value()) == 0 {
			t.Error(i, "the doublings reached infinity")
		}
		if chains.Check() == nil {
			t.Error(i, "chains that are out of step passed the check")
		}
		allocations := testing.AllocsPerRun(2, func() {
			chains.AffineAdd.Step()
			chains.ProjectiveAdd.Step()
		})
		if allocations > 0 {
			t.Error(i, "a step allocates")
		}
	}
}
