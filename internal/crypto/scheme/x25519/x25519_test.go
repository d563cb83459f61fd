package x25519

import (
	"bytes"
	"crypto/ecdh"
	"encoding/hex"
	"math/big"
	"slices"
	"testing"

	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/testenv"
)

var prime = new(big.Int).Sub(new(big.Int).Lsh(big.NewInt(1), 255), big.NewInt(19))

func rounds(full int) int {
	if testing.Short() {
		return 1 + full/100
	}
	return full
}

func littleEndian(x *big.Int) (u Point) {
	slices.Reverse(x.FillBytes(u[:]))
	return u
}

// eachKernel adds to the levels their forms without ADX.
func eachKernel(t *testing.T, test func(*testing.T)) {
	testenv.EachLevel(t, func(t *testing.T) {
		test(t)
		if cpu.ADX {
			cpu.ADX = false
			t.Run("no-adx", test)
		}
	})
}

// compare checks every function against crypto/ecdh, and returns whether that refuses u.
func compare(t *testing.T, k Scalar, u Point) (refused bool) {
	t.Helper()
	private, err := ecdh.X25519().NewPrivateKey(k[:])
	if err != nil {
		t.Fatal(err)
	}
	other, err := ecdh.X25519().NewPublicKey(u[:])
	if err != nil {
		t.Fatal(err)
	}
	var wantShared Point
	secret, err := private.ECDH(other)
	copy(wantShared[:], secret)
	wantPublic, refused := Point(private.PublicKey().Bytes()), err != nil

	public, shared := k.PublicAndShared(&u)
	if public != wantPublic || shared != wantShared || k.Public() != wantPublic || k.Shared(&u) != wantShared {
		t.Fatalf("k = %x, u = %x: public %x, shared %x; want %x, %x", k, u, public, shared, wantPublic, wantShared)
	}
	_, _, encapsulateErr := Params{}.Encapsulate(bytes.NewReader(k[:]), u[:])
	_, decapsulateErr := (&PrivateKey{scalar: k}).Decapsulate(u[:])
	if (encapsulateErr != nil) != refused || (decapsulateErr != nil) != refused {
		t.Fatalf("u = %x: errors %v and %v, but crypto/ecdh has %v", u, encapsulateErr, decapsulateErr, err)
	}
	return refused
}

func TestEqualsECDH(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		random := testenv.Random("x25519")
		for range rounds(300) {
			compare(t, Scalar(random.Bytes(Size)), Point(random.Bytes(Size)))
		}
		// Repeated bytes give the extreme digits, and long carries in the field.
		for b := 0; b < 256; b += 255 / rounds(255) {
			same := bytes.Repeat([]byte{byte(b)}, Size)
			compare(t, Scalar(same), Point(same))
		}
	})
}

func TestEdgePoints(t *testing.T) {
	order8 := func(digits string) *big.Int {
		x, _ := new(big.Int).SetString(digits, 10)
		return x
	}
	near := func(offset int64) *big.Int { return new(big.Int).Add(prime, big.NewInt(offset)) }
	low := []*big.Int{
		big.NewInt(0), big.NewInt(1), near(-1), near(0), near(1),
		order8("325606250916557431795983626356110631294008115727848805560023387167927233504"),
		order8("39382357235489614581723060781553021112529911719440698176882885853963445705823"),
	}
	others := []*big.Int{big.NewInt(2), big.NewInt(9), near(-2), near(2), near(9), near(18)}
	eachKernel(t, func(t *testing.T) {
		random := testenv.Random("edges")
		for i, x := range slices.Concat(low, others) {
			for _, topBit := range []byte{0x80, 0}[:min(2, rounds(2))] {
				u := littleEndian(x)
				u[Size-1] |= topBit
				if refused := compare(t, Scalar(random.Bytes(Size)), u); refused != (i < len(low)) {
					t.Errorf("u = %x: refused is %t", u, refused)
				}
			}
		}
	})
}

// TestIterated is the second test of RFC 7748, section 5.2.
func TestIterated(t *testing.T) {
	count, want := 1000, "684cf59ba83309552800ef566f2f4d3c1c3887c49360e3875f2eb94d99532c51"
	if testing.Short() {
		count, want = 1, "422c8e7a6227d7bca1350b3e2bb7279f7897b87bb6854b783c60e80311ae3079"
	}
	testenv.EachLevel(t, func(t *testing.T) {
		k, u := Scalar{9}, Point{9}
		for range count {
			k, u = Scalar(k.Shared(&u)), Point(k)
		}
		if got := hex.EncodeToString(k[:]); got != want {
			t.Errorf("after %d rounds: %s, want %s", count, got, want)
		}
	})
}

func TestNothingAllocates(t *testing.T) {
	if n := testing.AllocsPerRun(1, func() {
		var k Scalar
		u := k.Public()
		u, _ = k.PublicAndShared(&u)
		if !u.LowOrder() {
			k.Shared(&u)
		}
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkX25519(b *testing.B) {
	testenv.EachLevel(b, func(b *testing.B) {
		k, u := Scalar{1, 2, 3}, Point{9}
		for name, op := range map[string]func(){
			"Public":          func() { k.Public() },
			"Shared":          func() { k.Shared(&u) },
			"PublicAndShared": func() { k.PublicAndShared(&u) },
		} {
			b.Run(name, func(b *testing.B) {
				for b.Loop() {
					op()
				}
			})
		}
	})
}
