package catalog

import (
	"bytes"
	"testing"

	"github.com/cloudflare/circl/kem"
	"github.com/cloudflare/circl/kem/kyber/kyber768"
	fips203 "github.com/cloudflare/circl/kem/mlkem/mlkem768"
	"github.com/cloudflare/circl/sign"
	"github.com/cloudflare/circl/sign/dilithium/mode2"
	"github.com/cloudflare/circl/sign/mldsa/mldsa44"

	"github.com/keyrace/keyrace/internal/testenv"
)

var testSeed = [32]byte(bytes.Repeat([]byte{7}, 32))

func kemAnswer(scheme kem.Scheme) Answer {
	public, private := scheme.DeriveKeyPair(append(testSeed[:], bytes.Repeat([]byte{9}, 32)...))
	decapsulate := func(ciphertext []byte) ([]byte, error) { return scheme.Decapsulate(private, ciphertext) }
	return Answer{Seed: testSeed, Public: testenv.Must(public.MarshalBinary()), Decapsulate: decapsulate}
}

func signatureAnswer(scheme sign.Scheme) Answer {
	public, private := scheme.DeriveKey(testSeed[:])
	return Answer{Seed: testSeed, Public: testenv.Must(public.MarshalBinary()), Signature: scheme.Sign(private, answerMessage, nil)}
}

func TestKnownAnswersNameTheScheme(t *testing.T) {
	mlkem, kyber := kemAnswer(fips203.Scheme()), kemAnswer(kyber768.Scheme())
	mldsa, dilithium := signatureAnswer(mldsa44.Scheme()), signatureAnswer(mode2.Scheme())
	unseeded := func(a Answer) Answer {
		a.Seed = [32]byte{}
		return a
	}
	// The draft has Kyber's keys and the standard's secrets, so it interoperates.
	draft := kyber
	_, private := kyber768.NewKeyFromSeed(append(testSeed[:], testSeed[:]...))
	draft.Decapsulate = func(ciphertext []byte) ([]byte, error) {
		return mlkem768.decapsulateStored(testenv.Must(private.MarshalBinary()), ciphertext)
	}
	faulty := mlkem
	faulty.Decapsulate = kyber.Decapsulate

	const fails = "an error"
	for i, c := range []struct {
		name, sizesOf string
		answer        Answer
		want          string
	}{
		{"kyber768", "ml-kem-768", mlkem, "ml-kem-768"},
		{"mine", "ml-kem-768", mlkem, "ml-kem-768"},
		{"kyber768", "ml-kem-768", kyber, "kyber768"},
		{"kyber768", "ml-kem-768", faulty, "kyber768"},
		{"ml-kem-768", "ml-kem-768", kyber, "ml-kem-768@draft"},
		{"mlkem768", "ml-kem-768", draft, "ml-kem-768@draft"},
		{"ml-kem-768", "ml-kem-768", unseeded(mlkem), "ml-kem-768"},
		{"ml-kem-768", "ml-kem-768", unseeded(kyber), fails},
		{"ml-kem-768", "ml-kem-768", faulty, fails},
		{"dilithium2", "ml-dsa-44", mldsa, "ml-dsa-44"},
		{"dilithium2", "ml-dsa-44", dilithium, "dilithium2"},
		{"ml-dsa-44", "ml-dsa-44", dilithium, "ml-dsa-44@draft"},
		{"ml-dsa-44", "ml-dsa-44", unseeded(dilithium), fails},
		{"ml-dsa-44", "ml-dsa-44", Answer{}, fails},
		{"mine", "x-wing", mlkem, "mine"},
	} {
		entry, _ := Find(c.sizesOf)
		entry.Name = c.name
		got, err := Identify(entry.Scheme, func([]byte) (Answer, error) { return c.answer, nil })
		if err != nil {
			got.Name = fails
		}
		if got.Name != c.want {
			t.Errorf("case %d: %s is taken for %s, want %s", i, c.name, got.Name, c.want)
		}
	}
}
