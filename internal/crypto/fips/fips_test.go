//go:build (amd64 || arm64) && !purego && !asan && !openbsd && !boringcrypto

// Go's FIPS 140 mode does not start in some other builds.

//go:debug fips140=only

package fips_test

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/fips140"
	"crypto/rand"
	"crypto/x509"
	"errors"
	"strings"
	"testing"

	"github.com/keyrace/keyrace/frodokem"
	"github.com/keyrace/keyrace/hpkekey"
	"github.com/keyrace/keyrace/internal/testenv"
	"github.com/keyrace/keyrace/keyfile"
	"github.com/keyrace/keyrace/mldsa"
	"github.com/keyrace/keyrace/mlkem"
	"github.com/keyrace/keyrace/mlkem/mlkemtest"
	"github.com/keyrace/keyrace/research/bcns15"
	"github.com/keyrace/keyrace/research/frodo"
	"github.com/keyrace/keyrace/research/ibe"
	"github.com/keyrace/keyrace/research/ln16"
	"github.com/keyrace/keyrace/research/newhope"
	"github.com/keyrace/keyrace/research/ntru"
	"github.com/keyrace/keyrace/research/sidh"
	"github.com/keyrace/keyrace/research/sike"
	"github.com/keyrace/keyrace/slhdsa"
	"github.com/keyrace/keyrace/tlshybrid"
	"github.com/keyrace/keyrace/xwing"
)

func expectRefusal(t *testing.T, err error) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), "keyrace's cryptography is not allowed in FIPS 140-only mode") {
		t.Errorf("got %v", err)
	}
}

// refused checks that f is refused, and returns what it gives without enforcement.
func refused[T any](t *testing.T, f func() (T, error)) (value T) {
	t.Helper()
	expectRefusal(t, testenv.ErrorOf(f()))
	fips140.WithoutEnforcement(func() { value = testenv.Must(f()) })
	return value
}

// refusedFor is refused for a function of one argument.
func refusedFor[A, T any](t *testing.T, f func(A) (T, error), argument A) T {
	t.Helper()
	return refused(t, func() (T, error) { return f(argument) })
}

// refusedIn is refused for a function of a parameter set and an encoding.
func refusedIn[P, T any](t *testing.T, f func(P, []byte) (T, error), params P, encoding []byte) T {
	t.Helper()
	return refused(t, func() (T, error) { return f(params, encoding) })
}

func panicOf(f func()) (err error) {
	defer func() { err, _ = recover().(error) }()
	f()
	return nil
}

func checkExchange(t *testing.T, dk crypto.Decapsulator) {
	t.Helper()
	refusedFor(t, dk.Decapsulate, refused(t, func() (ciphertext []byte, err error) {
		err = panicOf(func() { _, ciphertext = dk.Encapsulator().Encapsulate() })
		return ciphertext, err
	}))
}

func TestMLKEM(t *testing.T) {
	checkExchange(t, refused(t, mlkem.GenerateKey512))
	checkExchange(t, refused(t, mlkem.GenerateKey1024))
	dk := refused(t, mlkem.GenerateKey768)
	checkExchange(t, refusedFor(t, mlkem.NewDecapsulationKey768, dk.Bytes()))
	checkExchange(t, refusedFor(t, mlkem.NewExpandedDecapsulationKey768, dk.ExpandedBytes()))
	ek := refusedFor(t, mlkem.NewEncapsulationKey768, dk.EncapsulationKey().Bytes())
	_, _, err := mlkemtest.Encapsulate768(ek, make([]byte, 32))
	expectRefusal(t, err)
	expectRefusal(t, panicOf(dk.Generate))
	expectRefusal(t, dk.SetBytes(dk.Bytes()))
	if dk.Bytes() != nil {
		t.Error("a key outlives a failed SetBytes")
	}
}

func TestOtherKEMs(t *testing.T) {
	x := refused(t, xwing.GenerateKey)
	checkExchange(t, refusedFor(t, xwing.NewDecapsulationKey, x.Bytes()))
	refusedFor(t, xwing.NewEncapsulationKey, x.EncapsulationKey().Bytes())
	refusedFor(t, hpkekey.New, crypto.Decapsulator(x))

	params := frodokem.FrodoKEM640AES()
	f := refusedFor(t, frodokem.GenerateKey, params)
	checkExchange(t, refusedIn(t, frodokem.NewDecapsulationKey, params, f.Bytes()))
	refusedIn(t, frodokem.NewEncapsulationKey, params, f.EncapsulationKey().Bytes())

	for _, group := range []tlshybrid.Group{tlshybrid.X25519MLKEM768(), tlshybrid.SecP256r1MLKEM768()} {
		dk := refusedFor(t, tlshybrid.GenerateKey, group)
		checkExchange(t, dk)
		refusedIn(t, tlshybrid.NewEncapsulationKey, group, dk.EncapsulationKey().Bytes())
	}
}

func TestMLDSA(t *testing.T) {
	params, mu := mldsa.MLDSA44(), make([]byte, mldsa.MuSize)
	sk := refusedFor(t, mldsa.GenerateKey, params)
	refusedIn(t, mldsa.NewPrivateKey, params, sk.Bytes())
	refusedIn(t, mldsa.NewExpandedPrivateKey, params, sk.ExpandedBytes())
	pk := refusedIn(t, mldsa.NewPublicKey, params, sk.PublicKey().Bytes())
	expectRefusal(t, pk.VerifyMu(mu, refusedFor(t, sk.SignMu, mu)))
	refusedFor(t, pk.NewMuHash, nil)
	preHashed := refused(t, func() ([]byte, error) { return sk.SignPreHashed(crypto.SHA512, mu, nil) })
	expectRefusal(t, pk.VerifyPreHashed(crypto.SHA512, mu, preHashed, nil))
	signature := refused(t, func() ([]byte, error) { return sk.Sign(nil, mu, nil) })
	expectRefusal(t, mldsa.Verify(pk, mu, signature, nil))
}

func TestSLHDSA(t *testing.T) {
	params, digest := slhdsa.SHA2_128f(), make([]byte, 32)
	sk := refusedFor(t, slhdsa.GenerateKey, params)
	refusedIn(t, slhdsa.NewPrivateKey, params, sk.Bytes())
	pk := refusedIn(t, slhdsa.NewPublicKey, params, sk.PublicKey().Bytes())
	signature := refused(t, func() ([]byte, error) { return sk.Sign(nil, digest, nil) })
	expectRefusal(t, slhdsa.Verify(pk, digest, signature, nil))
	signature = refused(t, func() ([]byte, error) { return sk.SignPreHashed(crypto.SHA256, digest, nil) })
	expectRefusal(t, pk.VerifyPreHashed(crypto.SHA256, digest, signature, nil))
}

func TestKeyFiles(t *testing.T) {
	dk := refused(t, mlkem.GenerateKey768)
	refusedFor(t, keyfile.ParsePublicKey, refusedFor(t, keyfile.MarshalPublicKeyPEM, any(dk.EncapsulationKey())))
	for _, form := range []keyfile.Form{keyfile.Seed, keyfile.Expanded, keyfile.Both} {
		refusedFor(t, keyfile.ParsePrivateKey, refused(t, func() ([]byte, error) { return keyfile.MarshalPrivateKey(dk, form) }))
	}
	// A caller must still learn that crypto/x509 may read a file.
	approved := testenv.Must(x509.MarshalPKCS8PrivateKey(testenv.Must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))))
	if _, err := keyfile.ParsePrivateKey(approved); !errors.Is(err, keyfile.ErrUnsupported) {
		t.Errorf("got %v", err)
	}
}

type researchKey interface {
	PublicKey() []byte
	Decapsulate(ciphertext []byte) ([]byte, error)
}

func checkResearch[K researchKey](t *testing.T, generate func() (K, error), encapsulate func([]byte) ([]byte, []byte, error)) K {
	t.Helper()
	key := refused(t, generate)
	refusedFor(t, key.Decapsulate, refused(t, func() ([]byte, error) {
		_, ciphertext, err := encapsulate(key.PublicKey())
		return ciphertext, err
	}))
	return key
}

func TestResearch(t *testing.T) {
	checkResearch(t, bcns15.GenerateKey, bcns15.Encapsulate)
	checkResearch(t, frodo.GenerateKey, frodo.Encapsulate)
	checkResearch(t, ln16.GenerateKey, ln16.Encapsulate)
	checkResearch(t, newhope.AES.GenerateKey, newhope.AES.Encapsulate)
	checkResearch(t, sidh.P503.GenerateKey, sidh.P503.Encapsulate)
	checkResearch(t, sike.P503.GenerateKey, sike.P503.Encapsulate)

	text, scheme := []byte("text"), ntru.EES401EP2
	key := checkResearch(t, scheme.GenerateKey, scheme.Encapsulate)
	refusedIn(t, scheme.NewPrivateKey, key.Bytes(), key.PublicKey())
	refusedFor(t, key.Decrypt, refusedIn(t, scheme.Encrypt, key.PublicKey(), text))

	master := refusedFor(t, ibe.NewMasterKey, refused(t, ibe.Setup).Bytes())
	public := refusedFor(t, ibe.NewPublicKey, master.PublicKey().Bytes())
	private := refusedFor(t, ibe.NewPrivateKey, refusedFor(t, master.Extract, text).Bytes())
	refusedFor(t, private.Decrypt, refusedIn(t, public.Encrypt, text, text))
}
