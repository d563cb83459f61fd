package slhdsa

import (
	"bytes"
	"crypto"
	"crypto/rsa"
	"strings"
	"sync"
	"testing"

	"github.com/keyrace/keyrace/internal/crypto/prehash"
	"github.com/keyrace/keyrace/internal/crypto/scheme/slhdsa"
	"github.com/keyrace/keyrace/internal/testenv"
	"github.com/keyrace/keyrace/internal/testenv/leak"
	"github.com/keyrace/keyrace/internal/testenv/stack"
)

var (
	_ crypto.Signer = (*PrivateKey)(nil)

	message = []byte("message")
)

func seededKey(params Parameters, label string) *PrivateKey {
	key := testenv.Must(params.set.Derive(testenv.Random(label).Bytes(params.set.SeedSize())))
	return testenv.Must(NewPrivateKey(params, key.Bytes()))
}

func needsManySignatures(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("takes long in an emulator")
	}
}

// The sizes are those of Table 2 in FIPS 205.
func TestParameters(t *testing.T) {
	sets := []Parameters{
		SHA2_128s(), SHA2_128f(), SHA2_192s(), SHA2_192f(), SHA2_256s(), SHA2_256f(),
		SHAKE_128s(), SHAKE_128f(), SHAKE_192s(), SHAKE_192f(), SHAKE_256s(), SHAKE_256f(),
	}
	for i, params := range AllParameters() {
		want := []struct {
			name              string
			public, signature int
		}{{"128s", 32, 7856}, {"128f", 32, 17088}, {"192s", 48, 16224}, {"192f", 48, 35664}, {"256s", 64, 29792}, {"256f", 64, 49856}}[i%6]
		name := "SLH-DSA-" + []string{"SHA2", "SHAKE"}[i/6] + "-" + want.name
		if params != sets[i] || params.String() != name || params.PreHash() != 0 {
			t.Errorf("set %d is %v, want %s", i, params, name)
		}
		if params.PublicKeySize() != want.public || params.PrivateKeySize() != 2*want.public || params.SignatureSize() != want.signature {
			t.Errorf("%v has a wrong size", params)
		}
	}
}

func TestSignAndVerify(t *testing.T) {
	needsManySignatures(t)
	sk, opts := testenv.Must(GenerateKey(SHA2_128f())), &Options{Context: strings.Repeat("c", 255)}
	pk := testenv.Must(NewPublicKey(SHA2_128f(), sk.PublicKey().Bytes()))
	signature := testenv.Must(sk.Sign(nil, message, opts))
	if err := Verify(pk, message, signature, opts); err != nil {
		t.Error(err)
	}
	otherSet := testenv.Must(NewPublicKey(SHAKE_128f(), pk.Bytes()))
	if Verify(pk, message, signature, nil) == nil || Verify(pk, nil, signature, opts) == nil || Verify(otherSet, message, signature, opts) == nil {
		t.Error("the signature passes in another context, for another message, or in another set")
	}
	if bytes.Equal(signature, testenv.Must(sk.Sign(nil, message, opts))) {
		t.Error("signatures are not hedged")
	}
	want := testenv.Must(sk.SignDeterministic(nil, nil))
	for _, empty := range []crypto.SignerOpts{crypto.Hash(0), &Options{}, (*Options)(nil)} {
		if !bytes.Equal(testenv.Must(sk.SignDeterministic(nil, empty)), want) {
			t.Errorf("%#v is not the empty context", empty)
		}
	}
}

// What is signed is built here as Algorithm 23 of FIPS 205 has it.
func TestPreHashed(t *testing.T) {
	needsManySignatures(t)
	sk, opts := seededKey(SHA2_128f(), "pre-hash"), &Options{Context: "abc"}
	pk := sk.PublicKey()
	for _, f := range prehash.Functions {
		digest := testenv.Random(f.Name).Bytes(f.Size)
		encoded := testenv.Must(prehash.Encode(f.Hash, digest))
		signature := testenv.Must(sk.SignPreHashedDeterministic(f.Hash, digest, opts))
		if err := pk.key.Verify(slhdsa.Internal(append([]byte("\x01\x03abc"), encoded...)), signature); err != nil {
			t.Errorf("%s: %v", f.Name, err)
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

func TestEqual(t *testing.T) {
	sk, same, other := seededKey(SHA2_128f(), "a"), seededKey(SHA2_128f(), "a"), seededKey(SHA2_128f(), "b")
	if !sk.Equal(same) || !sk.PublicKey().Equal(same.Public()) {
		t.Error("a key differs from its copy")
	}
	for _, other := range []*PrivateKey{other, seededKey(SHA2_128f().PreHashOnly(), "a"), new(PrivateKey), nil} {
		if sk.Equal(other) || other.Equal(sk) || sk.PublicKey().Equal(other.Public()) {
			t.Error("different keys are equal")
		}
	}
	encoding := sk.Bytes()
	encoding[16] ^= 1 // SK.prf, on which the public key does not depend
	if sk.Equal(testenv.Must(NewPrivateKey(SHA2_128f(), encoding))) || !sk.Equal(same) {
		t.Error("Equal leaves out SK.prf, or Bytes gives no copy")
	}
}

func TestErrors(t *testing.T) {
	params, digest, long := SHA2_128f(), make([]byte, 32), &Options{strings.Repeat("c", 256)}
	sk, tied := seededKey(params, "errors"), seededKey(params.PreHashOnly(), "errors")
	pk, signature := sk.PublicKey(), make([]byte, params.SignatureSize())
	const onlySHA256 = "only for messages that are pre-hashed with SHA2-256"
	for i, test := range []struct {
		err  error
		want string
	}{
		{testenv.ErrorOf(GenerateKey(Parameters{}.PreHashOnly())), "parameters are a zero value"},
		{testenv.ErrorOf(NewPrivateKey(Parameters{}, sk.Bytes())), "parameters are a zero value"},
		{testenv.ErrorOf(NewPublicKey(Parameters{}, pk.Bytes())), "parameters are a zero value"},
		{testenv.ErrorOf(NewPrivateKey(params, nil)), "has 0 bytes; it must have 64"},
		{testenv.ErrorOf(NewPrivateKey(params, make([]byte, 64))), "root does not follow"},
		{testenv.ErrorOf(NewPublicKey(params, sk.Bytes())), "has 64 bytes; it must have 32"},
		{testenv.ErrorOf(new(PrivateKey).Sign(nil, message, nil)), "key is a zero value"},
		{testenv.ErrorOf(sk.Sign(nil, message, long)), "longer than 255"},
		{testenv.ErrorOf(sk.Sign(nil, digest, crypto.SHA256)), "pass its digest to SignPreHashed"},
		{testenv.ErrorOf(sk.Sign(nil, message, new(rsa.PSSOptions))), "are not known"},
		{testenv.ErrorOf(sk.SignPreHashed(0, digest, nil)), "is no pre-hash"},
		{testenv.ErrorOf(sk.SignPreHashed(SHAKE256, digest, nil)), "has 64 bytes, not 32"},
		{testenv.ErrorOf(sk.SignPreHashed(SHAKE128, digest, long)), "longer than 255"},
		{testenv.ErrorOf(tied.Sign(nil, message, nil)), onlySHA256},
		{testenv.ErrorOf(tied.SignPreHashed(SHAKE128, digest, nil)), onlySHA256},
		{Verify(tied.PublicKey(), message, signature, nil), onlySHA256},
		{tied.PublicKey().VerifyPreHashed(SHAKE128, digest, signature, nil), onlySHA256},
		{pk.VerifyPreHashed(crypto.SHA1, digest[:20], signature, nil), "is no pre-hash"},
		{Verify(nil, message, signature, nil), "key is a zero value"},
		{Verify(pk, message, signature, long), "longer than 255"},
		{Verify(pk, message, signature[1:], nil), "has 17087 bytes; it must have 17088"},
		{Verify(pk, message, signature, nil), "invalid signature"},
	} {
		if test.err == nil || !strings.HasPrefix(test.err.Error(), "slhdsa: ") || !strings.Contains(test.err.Error(), test.want) {
			t.Errorf("case %d: got %v, want %q", i, test.err, test.want)
		}
	}
	if new(PrivateKey).Bytes() != nil || new(PublicKey).Bytes() != nil || new(PublicKey).Parameters().String() != "" {
		t.Error("a zero key has contents")
	}
}

func TestKeyIsNotPrinted(t *testing.T) { leak.Check(t, seededKey(SHA2_128f(), "leak")) }

// Workspaces pass between keys and sets here.
func TestGoroutinesShareKeys(t *testing.T) {
	needsManySignatures(t)
	var group sync.WaitGroup
	for _, params := range []Parameters{SHA2_128f(), SHA2_192f(), SHAKE_128f()} {
		sk := seededKey(params, "shared")
		want := testenv.Must(sk.SignDeterministic(message, nil))
		for range 2 {
			group.Go(func() {
				got := testenv.Must(sk.SignDeterministic(message, nil))
				if err := Verify(sk.PublicKey(), message, got, nil); err != nil || !bytes.Equal(got, want) {
					t.Errorf("%v: the signature differs, or gives %v", params, err)
				}
			})
		}
	}
	group.Wait()
}

// SHAKE-128s has the frames of SHAKE-256s, and trees almost as deep.
func TestStack(t *testing.T) {
	needsManySignatures(t)
	for _, params := range []Parameters{SHA2_256s(), SHAKE_128s()} {
		stack.Check(t, params.String(), func() {
			sk := testenv.Must(GenerateKey(params))
			if err := Verify(sk.PublicKey(), message, testenv.Must(sk.Sign(nil, message, nil)), nil); err != nil {
				t.Error(err)
			}
		})
	}
}

// FuzzVerify checks that nothing panics, and that no signature is found by chance.
func FuzzVerify(f *testing.F) {
	f.Add(uint8(0), []byte("key"), message, []byte("signature"))
	f.Add(uint8(6), []byte{0xff}, message, []byte{0xff})
	testenv.Fuzz(f, func(t *testing.T, set uint8, key, message, signature []byte) {
		params := AllParameters()[set%12]
		stretch := func(b []byte, size int) []byte { return bytes.Repeat(append(b, 1), size/(len(b)+1)+1)[:size] }
		pk := testenv.Must(NewPublicKey(params, stretch(key, params.PublicKeySize())))
		if Verify(pk, message, signature, nil) == nil || Verify(pk, message, stretch(signature, params.SignatureSize()), nil) == nil {
			t.Error("a made-up signature passes")
		}
	})
}
