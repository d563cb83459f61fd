package dsa

import (
	"bytes"
	stddsa "crypto/dsa" //nolint:staticcheck // It is deprecated, and the peer to agree with.
	"crypto/sha256"
	"encoding/asn1"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"testing"

	"github.com/keyrace/keyrace/internal/crypto/arith/bigmod"
	"github.com/keyrace/keyrace/internal/testenv"
)

type integers struct{ R, S *big.Int }

func encode(r, s *big.Int) []byte {
	der, _ := asn1.Marshal(integers{r, s})
	return der
}

func TestAgreesWithStandardLibrary(t *testing.T) {
	sets := []*Params{DSA1024, DSA2048}
	if testing.Short() {
		sets = sets[:1]
	}
	for _, params := range sets {
		p := params.P.BigVarTime()
		q := params.Q.BigVarTime()
		g := params.G.BigVarTime()
		if !p.ProbablyPrime(0) || !q.ProbablyPrime(0) || new(big.Int).Exp(g, q, p).BitLen() != 1 {
			t.Fatal("the group is not one")
		}
		random := testenv.Random("dsa")
		size := q.BitLen() / 8
		for range 4 {
			ours, err := params.GenerateKey(random)
			if err != nil {
				t.Fatal(err)
			}
			theirs := &stddsa.PrivateKey{X: ours.x.BigVarTime()}
			theirs.P, theirs.Q, theirs.G = p, q, g
			theirs.Y = new(big.Int).SetBytes(ours.PublicKey())
			message := random.Bytes(50)
			digest := sha256.Sum256(message)

			signature, err := ours.Sign(random, message)
			if err != nil {
				t.Fatal(err)
			}
			var pair integers
			if _, err := asn1.Unmarshal(signature, &pair); err != nil || !stddsa.Verify(&theirs.PublicKey, digest[:size], pair.R, pair.S) {
				t.Error("they refuse our signature")
			}
			pair.R, pair.S, err = stddsa.Sign(testenv.Random("nonce"), theirs, digest[:size])
			if err != nil {
				t.Fatal(err)
			}
			if err := params.Verify(ours.PublicKey(), message, encode(pair.R, pair.S)); err != nil {
				t.Error(err)
			}
		}
	}
}

func TestBadInputIsRefused(t *testing.T) {
	key, err := DSA1024.GenerateKey(nil)
	if err != nil {
		t.Fatal(err)
	}
	message := []byte("message")
	good, _ := key.Sign(nil, message)
	other, _ := key.Sign(nil, nil)
	var pair integers
	if _, err := asn1.Unmarshal(good, &pair); err != nil {
		t.Fatal(err)
	}
	r, s := pair.R, pair.S
	zero := new(big.Int)
	q := DSA1024.Q.BigVarTime()
	for i, signature := range [][]byte{
		nil, good[1:], append(slices.Clone(good), 0), other,
		encode(zero, s), encode(r, zero), encode(q, s), encode(r, q), encode(s, r), encode(r, new(big.Int).Add(s, q)),
	} {
		if err := DSA1024.Verify(key.PublicKey(), message, signature); !errors.Is(err, ErrVerification) {
			t.Errorf("signature %d: got %v", i, err)
		}
	}
	one := bigmod.Nat{1}
	for i, public := range [][]byte{nil, make([]byte, 128), one.Bytes(128), DSA1024.P.Minus(one).Bytes(128), DSA1024.P.Bytes(128)} {
		if err := DSA1024.Verify(public, message, good); err == nil || errors.Is(err, ErrVerification) {
			t.Errorf("public key %d: got %v", i, err)
		}
	}
	if _, err := new(PrivateKey).Sign(nil, message); err == nil {
		t.Error("an empty key was accepted")
	}
	if _, err := key.Sign(bytes.NewReader(make([]byte, 99)), message); err == nil {
		t.Error("the nonce 0 was accepted")
	}
}

func TestAccumulated(t *testing.T) {
	if testing.Short() {
		t.Skip("a long run")
	}
	random := testenv.Random("accumulated")
	hash := sha256.New()
	for _, params := range slices.Repeat([]*Params{DSA1024, DSA2048}, 50) {
		key, err := params.GenerateKey(random)
		if err != nil {
			t.Fatal(err)
		}
		signature, _ := key.Sign(random, random.Bytes(20))
		hash.Write(slices.Concat(key.PublicKey(), signature))
	}
	if got := fmt.Sprintf("%.16x", hash.Sum(nil)); got != "c21bbea9847e868c57ddd0ee242cd6c3" {
		t.Errorf("the digest is %s", got)
	}
}
