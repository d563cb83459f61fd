package mldsa

import (
	"bytes"
	"crypto"
	"crypto/sha3"
	"slices"
	"strings"
	"testing"

	"github.com/keyrace/keyrace/internal/crypto/prehash"
	"github.com/keyrace/keyrace/internal/testenv"
)

// μ is built here as Algorithm 4 of FIPS 204 has it.
func TestPreHashed(t *testing.T) {
	sk, opts := seededKey(MLDSA44(), "pre-hash"), &Options{Context: "abc"}
	pk := sk.PublicKey()
	tr := sha3.SumSHAKE256(pk.Bytes(), 64)
	for _, f := range prehash.Functions {
		digest := testenv.Random(f.Name).Bytes(f.Size)
		encoded := testenv.Must(prehash.Encode(f.Hash, digest))
		mu := sha3.SumSHAKE256(slices.Concat(tr, []byte("\x01\x03abc"), encoded), MuSize)
		signature := testenv.Must(sk.SignPreHashedDeterministic(f.Hash, digest, opts))
		if !bytes.Equal(signature, testenv.Must(sk.SignMuDeterministic(mu))) {
			t.Errorf("%s: the signature is of another μ", f.Name)
		}
		hedged := testenv.Must(sk.SignPreHashed(f.Hash, digest, opts))
		if err := pk.VerifyPreHashed(f.Hash, digest, hedged, opts); err != nil || bytes.Equal(hedged, signature) {
			t.Errorf("%s: the hedged signature is not hedged, or gives %v", f.Name, err)
		}
		if pk.VerifyPreHashed(f.Hash, digest, signature, nil) == nil || Verify(pk, encoded, signature, opts) == nil {
			t.Errorf("%s: the signature passes in another context, or as a pure one", f.Name)
		}
	}
}

func TestPreHashOnly(t *testing.T) {
	params, digest := MLDSA65().PreHashOnly(), make([]byte, 64)
	free, sk := seededKey(MLDSA65(), "only"), seededKey(params, "only")
	expanded := testenv.Must(NewExpandedPrivateKey(params, sk.ExpandedBytes()))
	pk := testenv.Must(NewPublicKey(params, free.PublicKey().Bytes()))
	for _, key := range []*PublicKey{pk, sk.PublicKey(), expanded.PublicKey(), testenv.Must(GenerateKey(params)).PublicKey()} {
		if key.Parameters() != params {
			t.Errorf("a key has the parameters %v", key.Parameters())
		}
	}
	if params.String() != "HashML-DSA-65-with-SHA512" || params.PreHash() != crypto.SHA512 || MLDSA65().PreHash() != 0 {
		t.Errorf("%v has the pre-hash %v", params, params.PreHash())
	}
	if sk.Equal(free) || pk.Equal(free.Public()) || !pk.Equal(sk.Public()) {
		t.Error("Equal does not tell what a key is for")
	}
	signature := testenv.Must(sk.SignPreHashed(crypto.SHA512, digest, nil))
	if err := pk.VerifyPreHashed(crypto.SHA512, digest, signature, nil); err != nil {
		t.Error(err)
	}

	const tied = "only for messages that are pre-hashed with SHA2-512"
	for i, test := range []struct {
		err  error
		want string
	}{
		{testenv.ErrorOf(sk.Sign(nil, message, nil)), tied},
		{testenv.ErrorOf(expanded.SignMu(digest)), tied},
		{testenv.ErrorOf(sk.SignPreHashed(SHAKE256, digest, nil)), tied},
		{Verify(pk, message, testenv.Must(free.Sign(nil, message, nil)), nil), tied},
		{pk.VerifyMu(digest, testenv.Must(free.SignMu(digest))), tied},
		{pk.VerifyPreHashed(SHAKE256, digest, testenv.Must(free.SignPreHashed(SHAKE256, digest, nil)), nil), tied},
		{testenv.ErrorOf(free.SignPreHashed(0, digest, nil)), "is no pre-hash"},
		{testenv.ErrorOf(free.SignPreHashed(SHAKE128, digest, nil)), "has 32 bytes, not 64"},
		{testenv.ErrorOf(free.SignPreHashed(SHAKE256, digest, &Options{strings.Repeat("c", 256)})), "longer than 255"},
		{pk.VerifyPreHashed(crypto.SHA1, digest[:20], signature, nil), "is no pre-hash"},
		{new(PublicKey).VerifyPreHashed(SHAKE256, digest, signature, nil), "key is a zero value"},
		{testenv.ErrorOf(GenerateKey(Parameters{}.PreHashOnly())), "parameters are a zero value"},
	} {
		if test.err == nil || !strings.Contains(test.err.Error(), test.want) {
			t.Errorf("case %d: got %v, want %q", i, test.err, test.want)
		}
	}
}
