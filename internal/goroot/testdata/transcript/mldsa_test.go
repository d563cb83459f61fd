//go:build go1.27

package transcript

import (
	"crypto"
	"crypto/mldsa"
	"reflect"
	"strings"
	"testing"
	"testing/cryptotest"
)

func TestMLDSA(t *testing.T) {
	cryptotest.SetGlobalRandom(t, 3)
	for _, p := range []mldsa.Parameters{mldsa.MLDSA44(), mldsa.MLDSA65(), mldsa.MLDSA87()} {
		showSignatures(p)
	}
	var sk mldsa.PrivateKey
	show(sk.Bytes(), sk.PublicKey().Bytes(), sk.Equal(&sk), sk.PublicKey().Equal(new(mldsa.PublicKey)))
	show(sk.Sign(nil, nil, nil))
	show(mldsa.Verify(sk.PublicKey(), nil, nil, nil))
	showPanic(func() { sk.PublicKey().Parameters() })
}

func showSignatures(p mldsa.Parameters) {
	sk, err := mldsa.GenerateKey(p)
	public := sk.PublicKey().Bytes()
	show(sk.Bytes(), public, sk.PublicKey().Parameters(), err)
	show(mldsa.NewPrivateKey(p, filled(31, 0)))
	show(mldsa.NewPublicKey(p, public[1:]))

	message := filled(64, 5)
	context, longContext := &mldsa.Options{Context: "context"}, &mldsa.Options{Context: strings.Repeat("c", 256)}
	for _, options := range []crypto.SignerOpts{nil, context, longContext, crypto.MLDSAMu, crypto.SHA256} {
		for _, m := range [][]byte{message, nil} {
			show(sk.Sign(nil, m, options))
			show(sk.SignDeterministic(m, options))
		}
	}

	again, err := mldsa.NewPrivateKey(p, sk.Bytes())
	show(sk.Equal(again), reflect.DeepEqual(sk, again), err)
	pk, err := mldsa.NewPublicKey(p, public)
	signature, _ := again.Sign(nil, message, context)
	for _, s := range [][]byte{signature, signature[1:], filled(len(signature), 0), filled(len(signature), 0xff)} {
		for _, options := range []*mldsa.Options{nil, context, longContext} {
			show(mldsa.Verify(pk, message, s, options))
		}
	}
	show(pk.Equal(sk.Public()), *pk == *sk.PublicKey(), reflect.DeepEqual(pk, sk.Public()), err)
}
