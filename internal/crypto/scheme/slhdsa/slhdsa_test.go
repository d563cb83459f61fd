package slhdsa

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"testing"

	"github.com/keyrace/keyrace/internal/testenv"
)

func seededKey(p *Params) *PrivateKey {
	return testenv.Must(p.Derive(testenv.Random(p.name).Bytes(p.SeedSize())))
}

var message = testenv.Must(Text([]byte("message"), "context"))

// signedDigest makes a key and a deterministic signature, verifies that, and sums them up.
func signedDigest(t *testing.T, p *Params) string {
	t.Helper()
	sk := seededKey(p)
	signature := testenv.Must(sk.Sign(message, nil))
	if err := sk.PublicKey().Verify(message, testenv.GuardedCopy(t, signature)); err != nil {
		t.Errorf("%v: %v", p, err)
	}
	sum := sha256.Sum256(append(sk.Bytes(), signature...))
	return hex.EncodeToString(sum[:8])
}

// The digests were made by code whose signatures were equal to OpenSSL's and CIRCL's.
func TestEverySet(t *testing.T) {
	if testing.Short() {
		t.Skip("takes millions of hashes")
	}
	for i, want := range [len(Sets)]string{
		"f149350c47d2b689", "528fd31f93c0673e", "9cf565451824c452", "732d1e343bd9c6ae", "e87a50ff9b9643eb", "c3a2aa013728a074",
		"900e37450efc1e79", "b4cb34ebad197d8b", "a19e0da117b1e7b8", "9bfa7cd34e4d4e26", "5d52b0be1f1812ba", "6336f717221c5fee",
	} {
		if got := signedDigest(t, Sets[i]); got != want {
			t.Errorf("%v: got %s, want %s", Sets[i], got, want)
		}
	}
}

// Small sets take every path of the real ones, in few enough hashes for an emulator. The
// first has an XMSS tree of more than one batch, and the second such a FORS tree.
func TestSmallSetsOnEveryLevel(t *testing.T) {
	small := []*Params{
		{"a", shape{false, 16, 1, 4, 2, 35}}, {"b", shape{false, 24, 2, 1, 7, 2}}, {"c", shape{false, 32, 1, 1, 3, 5}},
		{"d", shape{true, 16, 2, 1, 3, 5}}, {"e", shape{true, 32, 1, 1, 3, 5}},
	}
	first := map[*Params]string{}
	eachKernel(t, func(t *testing.T) {
		for _, p := range small {
			got := signedDigest(t, p)
			if first[p] == "" {
				first[p] = got
			}
			if got != first[p] {
				t.Errorf("set %v differs from generic Go", p)
			}
		}
	})
}

var tiny = &Params{"tiny", shape{false, 16, 2, 1, 2, 3}}

func TestEveryNodeOfASignatureCounts(t *testing.T) {
	sk := seededKey(tiny)
	signature := testenv.Must(sk.Sign(message, nil))
	step := tiny.n + 1
	if testing.Short() {
		step *= 10
	}
	for at := 0; at < len(signature); at += step {
		signature[at] ^= 1
		if err := sk.PublicKey().Verify(message, signature); !errors.Is(err, errSignature) {
			t.Errorf("altered at byte %d: got %v", at, err)
		}
		signature[at] ^= 1
	}
}

func TestADamagedKeyGivesNoSignature(t *testing.T) {
	sk := seededKey(tiny)
	sk.seed[0] ^= 1
	if signature, err := sk.Sign(message, nil); signature != nil || !errors.Is(err, errFault) {
		t.Errorf("got %v", err)
	}
}

// A verifier goes back to its pool as it is, so what it held must have no effect.
func TestUsedVerifier(t *testing.T) {
	sk := seededKey(tiny)
	signature := testenv.Must(sk.Sign(message, nil))
	v := verifiers.Get()
	random := testenv.Random("used")
	copy(v.pairs[:], random.Bytes(len(v.pairs)))
	copy(v.long[:], random.Bytes(len(v.long)))
	v.start(SHA2_256f, random.Bytes(maxN))
	verifiers.PutWiped(v)
	if err := sk.PublicKey().Verify(message, signature); err != nil {
		t.Error(err)
	}
}

func TestSignerIsWiped(t *testing.T) {
	testenv.Must(seededKey(tiny).Sign(message, bytes.Repeat([]byte{1}, tiny.n)))
	s := signers.Get()
	defer signers.Put(s)
	if *s != (signer{}) {
		t.Error("a signer in the pool is not all zero")
	}
}

func BenchmarkSets(b *testing.B) {
	for _, p := range Sets {
		b.Run(p.name, func(b *testing.B) {
			sk := seededKey(p)
			pk, signature := sk.PublicKey(), testenv.Must(sk.Sign(message, nil))
			b.Run("sign", func(b *testing.B) {
				for b.Loop() {
					testenv.Must(sk.Sign(message, nil))
				}
			})
			b.Run("verify", func(b *testing.B) {
				for b.Loop() {
					if err := pk.Verify(message, signature); err != nil {
						b.Fatal(err)
					}
				}
			})
		})
	}
}
