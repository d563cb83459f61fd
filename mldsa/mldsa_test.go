package mldsa

import (
	"bytes"
	"crypto"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/keyrace/keyrace/internal/testenv"
	"github.com/keyrace/keyrace/internal/testenv/damage"
	"github.com/keyrace/keyrace/internal/testenv/leak"
)

var (
	_ crypto.Signer = (*PrivateKey)(nil)
	_ crypto.Signer = (*ExpandedPrivateKey)(nil)

	sets    = []Parameters{MLDSA44(), MLDSA65(), MLDSA87()}
	message = []byte("message")
)

func seededKey(params Parameters, label string) *PrivateKey {
	return testenv.Must(NewPrivateKey(params, testenv.Random(label).Bytes(PrivateKeySize)))
}

func TestParameters(t *testing.T) {
	for params, want := range map[Parameters]string{
		MLDSA44(): fmt.Sprint("ML-DSA-44", MLDSA44PublicKeySize, MLDSA44SignatureSize),
		MLDSA65(): fmt.Sprint("ML-DSA-65", MLDSA65PublicKeySize, MLDSA65SignatureSize),
		MLDSA87(): fmt.Sprint("ML-DSA-87", MLDSA87PublicKeySize, MLDSA87SignatureSize),
		{}:        "0 0",
	} {
		if got := fmt.Sprint(params.String(), params.PublicKeySize(), params.SignatureSize()); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestHedgedAndDeterministic(t *testing.T) {
	sk, mu := testenv.Must(GenerateKey(MLDSA44())), make([]byte, MuSize)
	expanded := testenv.Must(NewExpandedPrivateKey(MLDSA44(), sk.ExpandedBytes()))
	if bytes.Equal(testenv.Must(sk.Sign(nil, message, nil)), testenv.Must(sk.Sign(nil, message, nil))) || bytes.Equal(testenv.Must(sk.SignMu(mu)), testenv.Must(sk.SignMu(mu))) {
		t.Error("hedged signatures repeat")
	}
	want := testenv.Must(sk.SignDeterministic(message, nil))
	for _, opts := range []crypto.SignerOpts{crypto.Hash(0), (*Options)(nil), &Options{}} {
		if !bytes.Equal(testenv.Must(expanded.SignDeterministic(message, opts)), want) {
			t.Errorf("the signature differs with %#v", opts)
		}
	}
	if !bytes.Equal(testenv.Must(sk.SignMuDeterministic(mu)), testenv.Must(expanded.SignMuDeterministic(mu))) {
		t.Error("deterministic signatures of μ differ")
	}
}

func TestAnyChangeIsRefused(t *testing.T) {
	for _, params := range sets {
		sk, opts := seededKey(params, "change"), &Options{strings.Repeat("c", 255)}
		public, signature := sk.PublicKey().Bytes(), testenv.Must(sk.SignDeterministic(message, opts))
		check := func() error { return Verify(testenv.Must(NewPublicKey(params, public)), message, signature, opts) }
		if err := check(); err != nil {
			t.Fatal(err)
		}
		if Verify(sk.PublicKey(), message, signature, nil) == nil || Verify(sk.PublicKey(), message[1:], signature, opts) == nil {
			t.Errorf("%v: another context or message passes", params)
		}
		step := map[bool]int{false: 3, true: 997}[testing.Short()]
		for _, data := range [][]byte{public, signature} {
			for i := len(data) - 1; i >= 0; i -= step {
				data[i] ^= 1 << (i % 8)
				if check() == nil {
					t.Errorf("%v: a change to byte %d of %d passes", params, i, len(data))
				}
				data[i] ^= 1 << (i % 8)
			}
		}
	}
}

func TestBadInput(t *testing.T) {
	params := MLDSA65()
	sk, long := seededKey(params, "bad"), &Options{strings.Repeat("c", 256)}
	pk, signature := sk.PublicKey(), testenv.Must(sk.Sign(nil, message, nil))
	changed := func(at int, mask byte) error {
		encoded := sk.ExpandedBytes()
		encoded[at] ^= mask
		return testenv.ErrorOf(NewExpandedPrivateKey(params, encoded))
	}
	for i, test := range []struct {
		err  error
		want string
	}{
		{testenv.ErrorOf(GenerateKey(Parameters{})), "parameters are a zero value"},
		{testenv.ErrorOf(NewPublicKey(Parameters{}, nil)), "parameters are a zero value"},
		{testenv.ErrorOf(NewExpandedPrivateKey(Parameters{}, nil)), "parameters are a zero value"},
		{testenv.ErrorOf(NewPrivateKey(params, make([]byte, 33))), "has 33 bytes; it must have 32"},
		{testenv.ErrorOf(NewPublicKey(MLDSA44(), pk.Bytes())), "has 1952 bytes; it must have 1312"},
		{testenv.ErrorOf(NewExpandedPrivateKey(params, sk.Bytes())), "has 32 bytes; it must have 4032"},
		{changed(0, 1), "do not belong together"},                      // ρ
		{changed(64, 1), "do not belong together"},                     // tr
		{changed(4031, 1), "do not belong together"},                   // t₀
		{changed(128, sk.ExpandedBytes()[128]^9), "out of range"},      // s₁
		{changed(1535, sk.ExpandedBytes()[1535]^0xf0), "out of range"}, // s₂
		{testenv.ErrorOf(sk.Sign(nil, message, crypto.SHA256)), "must return 0"},
		{testenv.ErrorOf(sk.Sign(nil, message, long)), "longer than 255"},
		{testenv.ErrorOf(sk.SignMu(nil)), "has 0 bytes; it must have 64"},
		{Verify(pk, message, signature, long), "longer than 255"},
		{Verify(pk, message, nil, nil), "has 0 bytes; it must have 3309"},
		{Verify(pk, message, append(signature, 0), nil), "has 3310 bytes"},
		{pk.VerifyMu(make([]byte, 65), signature), "has 65 bytes"},
		{Verify(nil, message, signature, nil), "key is a zero value"},
		{new(PrivateKey).PublicKey().VerifyMu(make([]byte, MuSize), signature), "key is a zero value"},
		{testenv.ErrorOf(new(PrivateKey).Sign(nil, message, nil)), "key is a zero value"},
		{testenv.ErrorOf(new(ExpandedPrivateKey).SignMu(make([]byte, MuSize))), "key is a zero value"},
	} {
		if test.err == nil || !strings.Contains(test.err.Error(), test.want) {
			t.Errorf("case %d: got %v, want %q", i, test.err, test.want)
		}
	}
	if new(PrivateKey).Bytes() != nil || new(PrivateKey).ExpandedBytes() != nil || new(ExpandedPrivateKey).Bytes() != nil ||
		new(PublicKey).Bytes() != nil || new(PublicKey).Parameters() != (Parameters{}) {
		t.Error("a zero key has contents")
	}
}

func TestEqual(t *testing.T) {
	keys := func(params Parameters, label string) []any {
		sk := seededKey(params, label)
		return []any{sk, testenv.Must(NewExpandedPrivateKey(params, sk.ExpandedBytes())), sk.Public()}
	}
	equal := func(a, b any) bool {
		if pk, ok := a.(*PublicKey); ok {
			return pk.Equal(b)
		}
		return a.(interface{ Equal(crypto.PrivateKey) bool }).Equal(b)
	}
	zeros := []any{new(PrivateKey), new(ExpandedPrivateKey), new(PublicKey)}
	others := append(keys(MLDSA44(), "a"), keys(MLDSA44(), "b")...)
	others = append(append(others, keys(MLDSA65(), "a")...), zeros...)
	others = append(others, nil, (*PrivateKey)(nil), (*ExpandedPrivateKey)(nil), (*PublicKey)(nil))
	for i, key := range keys(MLDSA44(), "a") {
		for j, other := range others {
			if equal(key, other) != (i == j) || equal(zeros[i], other) {
				t.Errorf("key %d against key %d", i, j)
			}
		}
	}
}

func TestKeysShareNoMemoryWithCallers(t *testing.T) {
	want := seededKey(MLDSA44(), "copy")
	seed, expanded, public := want.Bytes(), want.ExpandedBytes(), want.PublicKey().Bytes()
	sk, xk, pk := testenv.Must(NewPrivateKey(MLDSA44(), seed)), testenv.Must(NewExpandedPrivateKey(MLDSA44(), expanded)), testenv.Must(NewPublicKey(MLDSA44(), public))
	for _, b := range [][]byte{seed, expanded, public, sk.Bytes(), sk.ExpandedBytes(), xk.Bytes(), pk.Bytes()} {
		clear(b)
	}
	want = seededKey(MLDSA44(), "copy")
	if !bytes.Equal(sk.Bytes(), want.Bytes()) || !sk.Equal(want) || !bytes.Equal(xk.Bytes(), want.ExpandedBytes()) || !pk.Equal(want.Public()) {
		t.Error("a key changed")
	}
}

func TestKeysAreNotPrinted(t *testing.T) {
	sk := testenv.Must(GenerateKey(MLDSA44()))
	leak.Check(t, sk)
	leak.Check(t, seededKey(MLDSA44(), "print"))
	leak.Check(t, testenv.Must(NewExpandedPrivateKey(MLDSA44(), sk.ExpandedBytes())))
}

type (
	foreignOptions struct{ Context string }
	wrappedOptions struct{ *Options }
)

func (foreignOptions) HashFunc() crypto.Hash { return 0 }

func TestUnknownOptionsAreRefused(t *testing.T) {
	sk := seededKey(MLDSA44(), "options")
	for _, opts := range []crypto.SignerOpts{foreignOptions{"c"}, (*foreignOptions)(nil), wrappedOptions{&Options{"c"}}} {
		for _, err := range []error{testenv.ErrorOf(sk.Sign(nil, message, opts)), testenv.ErrorOf(sk.SignDeterministic(message, opts))} {
			if err == nil || !strings.Contains(err.Error(), fmt.Sprintf("%T", opts)) {
				t.Errorf("%T: got %v", opts, err)
			}
		}
	}
}

func TestSharedKeys(t *testing.T) {
	sk := testenv.Must(GenerateKey(MLDSA44())) // The goroutines race to make it ready.
	pk := testenv.Must(NewPublicKey(MLDSA44(), sk.PublicKey().Bytes()))
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			for range 3 {
				if err := Verify(pk, message, testenv.Must(sk.Sign(nil, message, nil)), nil); err != nil {
					t.Error(err)
				}
			}
		})
	}
	group.Wait()
}

func FuzzVerify(f *testing.F) {
	sk := seededKey(MLDSA44(), "fuzz")
	valid := testenv.Must(sk.SignDeterministic(message, nil))
	f.Add(uint16(0), []byte{}, int8(0))
	for _, at := range []int{0, 32, len(valid) - 84, len(valid) - 4} { // c̃, z, the hint and its counts
		f.Add(uint16(at), []byte{0xff, 0xff}, int8(0))
	}
	f.Fuzz(func(t *testing.T, at uint16, patch []byte, grow int8) {
		signature := damage.Bytes(valid, at, patch, grow)
		if err := Verify(sk.PublicKey(), message, signature, nil); (err == nil) != bytes.Equal(signature, valid) {
			t.Errorf("Verify gives %v", err)
		}
	})
}

// FuzzExpandedPrivateKey checks that a damaged key is refused, or else is a whole key.
func FuzzExpandedPrivateKey(f *testing.F) {
	var valid [][]byte
	for set, params := range sets {
		valid = append(valid, seededKey(params, "fuzz").ExpandedBytes())
		for _, at := range []uint16{0, 32, 64, 128, 2000} { // ρ, K, tr, s₁ and t₀
			f.Add(uint8(set), at, []byte{0}, int8(0))
		}
	}
	f.Fuzz(func(t *testing.T, set uint8, at uint16, patch []byte, grow int8) {
		i := int(set) % len(sets)
		encoded := damage.Bytes(valid[i], at, patch, grow)
		sk, err := NewExpandedPrivateKey(sets[i], encoded)
		if err != nil {
			return
		}
		pk := testenv.Must(NewPublicKey(sets[i], sk.PublicKey().Bytes()))
		err = Verify(pk, message, testenv.Must(sk.SignDeterministic(message, nil)), nil)
		if err != nil || !bytes.Equal(sk.Bytes(), encoded) {
			t.Errorf("%x is accepted, and then changes or gives %v", encoded, err)
		}
	})
}

func Benchmark(b *testing.B) {
	for _, params := range sets {
		sk := seededKey(params, "benchmark")
		pk, signature := sk.PublicKey(), testenv.Must(sk.Sign(nil, message, nil))
		public := pk.Bytes()
		run := func(name string, op func() error) {
			b.Run(params.String()+"/"+name, func(b *testing.B) {
				for b.Loop() {
					if err := op(); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
		run("keygen", func() error { return testenv.ErrorOf(GenerateKey(params)) })
		run("sign", func() error { return testenv.ErrorOf(sk.Sign(nil, message, nil)) })
		run("verify", func() error { return Verify(testenv.Must(NewPublicKey(params, public)), message, signature, nil) })
		run("verify-again", func() error { return Verify(pk, message, signature, nil) })
	}
}
