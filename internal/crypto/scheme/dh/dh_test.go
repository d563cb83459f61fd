package dh

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"math/big"
	"slices"
	"testing"

	"github.com/keyrace/keyrace/internal/crypto/arith/bigmod"
	"github.com/keyrace/keyrace/internal/testenv"
)

func TestAgreesWithMathBig(t *testing.T) {
	sets := []*Params{Oakley1024, Fresh512, FFDHE2048, Fresh1024}
	if testing.Short() {
		sets = sets[:1]
	}
	for _, params := range sets {
		random := testenv.Random("dh")
		key, err := params.GenerateKey(random)
		if err != nil {
			t.Fatal(err)
		}
		p := key.group.p.Nat().BigVarTime()
		x := key.x.BigVarTime()
		size := params.Bits / 8
		if p.BitLen() != params.Bits || !p.ProbablyPrime(0) || !new(big.Int).Rsh(p, 1).ProbablyPrime(0) {
			t.Fatalf("%x is not a safe prime of %d bits", p, params.Bits)
		}
		want := new(big.Int).Exp(big.NewInt(2), x, p).FillBytes(make([]byte, size))
		if params.Prime == nil {
			want = append(p.Bytes(), want...)
		}
		if !bytes.Equal(key.PublicKey(), want) || x.BitLen() > params.ExponentBits || x.BitLen() < params.ExponentBits-16 {
			t.Errorf("%d bits: the key is wrong", params.Bits)
		}
		sent, ciphertext, err := params.Encapsulate(random, key.PublicKey())
		if err != nil {
			t.Fatal(err)
		}
		received, err := key.Decapsulate(ciphertext)
		want = new(big.Int).Exp(new(big.Int).SetBytes(ciphertext), x, p).FillBytes(make([]byte, size))
		if err != nil || !bytes.Equal(sent, want) || !bytes.Equal(received, want) {
			t.Errorf("%d bits: the secrets are wrong; %v", params.Bits, err)
		}
	}
}

func TestBadValuesAreRefused(t *testing.T) {
	key, err := Oakley1024.GenerateKey(nil)
	if err != nil {
		t.Fatal(err)
	}
	p := Oakley1024.Prime.Bytes(128)
	good := key.PublicKey()
	for i, value := range [][]byte{
		nil, good[1:], append([]byte{0}, good...), make([]byte, 128), bigmod.Nat{1}.Bytes(128),
		Oakley1024.Prime.Minus(bigmod.Nat{1}).Bytes(128), p, bytes.Repeat([]byte{0xff}, 128),
	} {
		_, _, errFixed := Oakley1024.Encapsulate(nil, value)
		_, _, errFresh := Fresh1024.Encapsulate(nil, slices.Concat(p, value))
		if _, err := key.Decapsulate(value); err == nil || errFixed == nil || errFresh == nil {
			t.Errorf("value %d was accepted", i)
		}
	}

	two := generator.Bytes(128)
	if _, _, err := Fresh1024.Encapsulate(nil, slices.Concat(p, two)); err != nil {
		t.Error(err)
	}
	for i, modulus := range []bigmod.Nat{nil, Oakley1024.Prime.Minus(bigmod.Nat{1}), Oakley1024.Prime.Half()} {
		if _, _, err := Fresh1024.Encapsulate(nil, slices.Concat(modulus.Bytes(128), two)); err == nil {
			t.Errorf("modulus %d was accepted", i)
		}
	}
	if _, err := new(PrivateKey).Decapsulate(good); err == nil {
		t.Error("an empty key was accepted")
	}
	if _, err := Oakley1024.GenerateKey(bytes.NewReader(make([]byte, 99))); err == nil {
		t.Error("the exponent 0 was accepted")
	}
}

func TestAccumulated(t *testing.T) {
	if testing.Short() {
		t.Skip("searches for primes")
	}
	random := testenv.Random("accumulated")
	hash := sha256.New()
	for _, params := range append(slices.Repeat([]*Params{Oakley1024, FFDHE2048}, 20), Fresh512) {
		key, err := params.GenerateKey(random)
		if err != nil {
			t.Fatal(err)
		}
		sent, ciphertext, _ := params.Encapsulate(random, key.PublicKey())
		received, _ := key.Decapsulate(ciphertext)
		hash.Write(slices.Concat(key.PublicKey(), ciphertext, sent, received))
	}
	if got := fmt.Sprintf("%.16x", hash.Sum(nil)); got != "3e68a40a12719198d4449deb2e210ab6" {
		t.Errorf("the digest is %s", got)
	}
}
