package ibe

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"testing"
	"testing/iotest"

	"github.com/keyrace/keyrace/internal/testenv"
)

var (
	plain = reference{new(big.Int).SetBytes(fp.AppendModulus(nil)), new(big.Int).SetBytes(order)}
	alice = []byte("alice@example.com")
)

func toPair(p *Point) pair {
	b := p.Bytes()
	return pair{new(big.Int).SetBytes(b[:PointSize/2]), new(big.Int).SetBytes(b[PointSize/2:])}
}

// The multiples 2, 2^142 + 1 and -1 are among the points of Miller's loop.
func TestPairingAgreesWithReference(t *testing.T) {
	random := testenv.Random("pairing")
	a := &testenv.Must(Setup(random, false)).public.Point
	multiples := []*big.Int{
		new(big.Int).SetBytes(random.Bytes(30)), big.NewInt(2), one, big.NewInt(-1), big.NewInt(-2),
		new(big.Int).SetBit(one, chordStep, 1),
	}
	if testing.Short() {
		multiples = multiples[:2]
	}
	for _, k := range multiples {
		k = new(big.Int).Mod(k, plain.q)
		wantPoint := plain.multiply(toPair(a), k)
		want := plain.pairing(toPair(a), wantPoint).bytes()
		testenv.EachLevel(t, func(t *testing.T) {
			b := testenv.Must(a.Mul(k.Bytes()))
			if !bytes.Equal(b.Bytes(), wantPoint.bytes()) {
				t.Fatalf("[%x]A = %x", k, b.Bytes())
			}
			for i, got := range [][]byte{a.Pair(b), a.Precompute().Pair(b), b.Pair(a)} {
				if !bytes.Equal(got, want) {
					t.Errorf("way %d: e(A, [%x]A) = %x, want %x", i, k, got, want)
				}
			}
		})
	}
}

func TestExtractAgreesWithReference(t *testing.T) {
	master := testenv.Must(Setup(testenv.Random("extract"), false))
	want := plain.multiply(plain.point(alice), new(big.Int).SetBytes(master.Bytes())).bytes()
	testenv.EachLevel(t, func(t *testing.T) {
		if got := master.Extract(alice).Bytes(); !bytes.Equal(got, want) {
			t.Errorf("got %x, want %x", got, want)
		}
	})
}

// Tables must change no byte, so all three ways give one digest.
func TestAccumulated(t *testing.T) {
	rounds, want := 40, "93e3eb5fe19a3ee071eb2394688015df47004d960c08dee5a80de87145e7d13b"
	if testing.Short() {
		rounds, want = 2, "b74e661b1798110c7112b2d2c1fcd39323c51f69dfcdaf62563cc1cc46c7ac81"
	}
	testenv.EachLevel(t, func(t *testing.T) {
		for _, way := range []string{"plain", "precomputed", "recipient"} {
			random := testenv.Random("ibe")
			digest := sha256.New()
			for i := range rounds {
				master := testenv.Must(Setup(random, way != "plain"))
				identity, message := random.Bytes(5*i), random.Bytes(3*i)
				public := master.PublicKey()
				private := master.Extract(identity)
				if way != "plain" {
					public = public.Precompute()
					private = private.Precompute()
				}
				var ciphertext []byte
				if way == "recipient" {
					ciphertext = testenv.Must(public.Recipient(identity).Encrypt(random, message))
				} else {
					ciphertext = testenv.Must(public.Encrypt(random, identity, message))
				}
				if got, err := private.Decrypt(ciphertext); err != nil || !bytes.Equal(got, message) {
					t.Fatalf("%s: decrypted %x, %v; want %x", way, got, err, message)
				}
				digest.Write(slices.Concat(master.Bytes(), public.Bytes(), private.Bytes(), ciphertext))
			}
			if got := fmt.Sprintf("%x", digest.Sum(nil)); got != want {
				t.Errorf("%s: digest %s", way, got)
			}
		}
	})
}

// badPoints returns encodings that are no point of order q, some made from one that is.
func badPoints(good *Point) map[string][]byte {
	zero := new(big.Int)
	g := toPair(good)
	orderTwo := pair{plain.sub(zero, one), zero}
	mixed, _ := plain.chord(g, orderTwo)
	return map[string][]byte{
		"zeros":         pair{zero, zero}.bytes(),
		"off the curve": pair{g[0], plain.add(g[1], one)}.bytes(),
		"x = p":         pair{plain.p, one}.bytes(),
		"order 2":       orderTwo.bytes(),
		"order 3":       pair{zero, one}.bytes(),
		"order 6":       pair{big.NewInt(2), three}.bytes(),
		"order 2q":      mixed.bytes(),
	}
}

func TestBadKeys(t *testing.T) {
	good := &Point{affine: group.Generator}
	bad := badPoints(good)
	bad["empty"], bad["short"], bad["long"] = nil, good.Bytes()[1:], append(good.Bytes(), 0)
	for name, encoding := range bad {
		if _, err := NewPoint(encoding); err == nil {
			t.Errorf("the point %q is accepted", name)
		}
	}
	if _, err := NewPoint(good.Bytes()); err != nil {
		t.Error(err)
	}
	if _, err := good.Mul(order); err == nil {
		t.Error("[q]P is a point")
	}
	for _, secret := range [][]byte{nil, {2}, make([]byte, ScalarSize), one.FillBytes(make([]byte, ScalarSize)), order} {
		if _, err := NewMasterKey(secret); err == nil {
			t.Errorf("the master key %x is accepted", secret)
		}
	}
}

func TestBadCiphertexts(t *testing.T) {
	random := testenv.Random("ciphertexts")
	master := testenv.Must(Setup(random, false))
	good := testenv.Must(master.PublicKey().Encrypt(random, alice, []byte("a key")))
	bad := [][]byte{
		nil, good[:Overhead-1], good[:len(good)-1], append(slices.Clone(good), 0),
		append(slices.Clone(good), make([]byte, MaxMessage)...),
		testenv.Must(master.PublicKey().Encrypt(random, []byte("bob"), []byte("a key"))),
	}
	for _, at := range []int{0, PointSize - 1, PointSize, Overhead - 1, Overhead, len(good) - 1} {
		altered := slices.Clone(good)
		altered[at] ^= 1
		bad = append(bad, altered)
	}
	u := testenv.Must(NewPoint(good[:PointSize]))
	for _, point := range badPoints(u) {
		bad = append(bad, slices.Concat(point, good[PointSize:]))
	}
	key := master.Extract(alice)
	for _, key := range []*PrivateKey{key, key.Precompute()} {
		for _, ciphertext := range bad {
			if message, err := key.Decrypt(ciphertext); message != nil || !errors.Is(err, errDecrypt) {
				t.Errorf("%.160x gives %x, %v", ciphertext, message, err)
			}
		}
	}
}

func TestLimitsAndBrokenRandomness(t *testing.T) {
	master := testenv.Must(Setup(nil, false))
	if _, err := master.PublicKey().Encrypt(nil, alice, make([]byte, MaxMessage+1)); err == nil {
		t.Error("an overlong message is encrypted")
	}
	if _, err := master.PublicKey().Encrypt(iotest.ErrReader(iotest.ErrTimeout), alice, nil); err == nil {
		t.Error("a message is encrypted without randomness")
	}
	if _, err := Setup(bytes.NewReader(make([]byte, 1<<16)), false); err == nil {
		t.Error("a master key is made from zeros")
	}
}

func BenchmarkPairing(b *testing.B) {
	p := &testenv.Must(Setup(nil, false)).public.Point
	q := &testenv.Must(Setup(nil, false)).public.Point
	for name, first := range map[string]*Point{"plain": p, "precomputed": p.Precompute()} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				first.Pair(q)
			}
		})
	}
}
