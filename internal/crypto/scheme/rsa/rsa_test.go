package rsa

import (
	"bytes"
	"crypto"
	stdrsa "crypto/rsa"
	"crypto/sha256"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/keyrace/keyrace/internal/crypto/arith/bigmod"
	"github.com/keyrace/keyrace/internal/testenv"
)

func generate(p *Params) *PrivateKey {
	return testenv.Must(p.GenerateKey(testenv.Random("rsa key")))
}

// standard returns the same key as crypto/rsa's, which validates it.
func standard(t *testing.T, k *PrivateKey) *stdrsa.PrivateKey {
	p := k.p.Nat().BigVarTime()
	q := k.q.Nat().BigVarTime()
	order := new(big.Int).Mul(new(big.Int).SetBit(p, 0, 0), new(big.Int).SetBit(q, 0, 0))
	key := &stdrsa.PrivateKey{
		PublicKey: stdrsa.PublicKey{N: new(big.Int).SetBytes(k.PublicKey()), E: publicExponent},
		D:         new(big.Int).ModInverse(big.NewInt(publicExponent), order), Primes: []*big.Int{p, q},
	}
	key.Precompute()
	if err := key.Validate(); err != nil {
		t.Fatal(err)
	}
	return key
}

func TestAgreesWithStandardLibrary(t *testing.T) {
	sizes := []*Params{RSA1024, RSA2048, RSA3072, RSA4096}
	if testing.Short() {
		sizes = sizes[:1]
	}
	for _, p := range sizes {
		t.Run(fmt.Sprint(p.bits), func(t *testing.T) {
			found := generate(p)
			theirs := standard(t, found)
			testenv.EachLevel(t, func(t *testing.T) {
				ours := testenv.Must(p.newPrivateKey(testenv.Must(bigmod.NewModulus(found.p.Nat())), testenv.Must(bigmod.NewModulus(found.q.Nat()))))
				random := testenv.Random("rsa")
				shared, ciphertext, err := p.Encapsulate(random, ours.PublicKey())
				if err != nil || !bytes.Equal(testenv.Must(stdrsa.DecryptOAEP(sha256.New(), nil, theirs, ciphertext, nil)), shared) {
					t.Errorf("they decrypt another secret; %v", err)
				}
				ciphertext = testenv.Must(stdrsa.EncryptOAEP(sha256.New(), random, &theirs.PublicKey, shared, nil))
				if !bytes.Equal(testenv.Must(ours.Decapsulate(ciphertext)), shared) {
					t.Error("we decrypt another secret")
				}
				message := random.Bytes(100)
				digest := sha256.Sum256(message)
				signature := testenv.Must(stdrsa.SignPKCS1v15(nil, theirs, crypto.SHA256, digest[:]))
				if !bytes.Equal(testenv.Must(ours.Sign(message)), signature) || p.Verify(ours.PublicKey(), message, signature) != nil {
					t.Error("the signatures differ, or theirs is refused")
				}
			})
		})
	}
}

func flipped(b []byte, bit int) []byte {
	b = slices.Clone(b)
	b[bit/8] ^= 1 << (bit % 8)
	return b
}

func TestEveryBadCiphertextGetsOneError(t *testing.T) {
	key := generate(RSA1024)
	_, good, _ := RSA1024.Encapsulate(testenv.Random("bad"), key.PublicKey())
	bad := [][]byte{nil, good[1:], append([]byte{0}, good...), key.PublicKey(), make([]byte, 128), flipped(good, 500)}
	// Spoil the leading zero, the label's hash, the run of zeros and the 1 in turn.
	root, _ := key.privateOperation(bigmod.FromBytes(good))
	for _, at := range []int{0, 33, 64, 65, 94, 95} {
		encoded := root.Bytes(128)
		seed, block := split(encoded)
		mask(seed, block)
		mask(block, seed)
		encoded[at] ^= 1
		mask(block, seed)
		mask(seed, block)
		bad = append(bad, key.public.publicOperation(bigmod.FromBytes(encoded)).Bytes(128))
	}
	for i, ciphertext := range bad {
		if shared, err := key.Decapsulate(ciphertext); shared != nil || !errors.Is(err, ErrDecryption) {
			t.Errorf("case %d: got %x, %v", i, shared, err)
		}
	}
}

func TestBadSignaturesAndKeys(t *testing.T) {
	key := generate(RSA1024)
	message := []byte("message")
	public := key.PublicKey()
	good := testenv.Must(key.Sign(message))
	for i, signature := range [][]byte{nil, good[1:], append([]byte{0}, good...), public, flipped(good, 77), testenv.Must(key.Sign(nil))} {
		if err := RSA1024.Verify(public, message, signature); !errors.Is(err, ErrVerification) {
			t.Errorf("signature %d: got %v", i, err)
		}
	}
	for i, public := range [][]byte{nil, public[1:], flipped(public, 7), flipped(public, 1016), make([]byte, 128)} {
		if _, _, err := RSA1024.Encapsulate(nil, public); err == nil || RSA1024.Verify(public, message, good) == nil {
			t.Errorf("public key %d was accepted", i)
		}
	}

	var empty PrivateKey
	_, errDecapsulate := empty.Decapsulate(good)
	_, errSign := empty.Sign(message)
	_, _, errEncapsulate := new(PublicKey).Encapsulate(nil)
	_, errGenerate := RSA1024.GenerateKey(strings.NewReader("short"))
	if slices.Contains([]error{errDecapsulate, errSign, errEncapsulate, errGenerate}, nil) || empty.PublicKey() != nil {
		t.Error("an empty key or an exhausted source was accepted")
	}
}

func TestValidation(t *testing.T) {
	key := generate(RSA1024)
	next := func(start, step *big.Int) *bigmod.Modulus {
		start.Add(start, step)
		for !start.ProbablyPrime(0) {
			start.Add(start, step)
		}
		return testenv.Must(bigmod.NewModulus(bigmod.FromBigVarTime(start)))
	}
	twiceE := big.NewInt(2 * publicExponent)
	oneModE := key.q.Nat().BigVarTime()
	oneModE.Div(oneModE, twiceE).Mul(oneModE, twiceE).SetBit(oneModE, 0, 1)
	for name, q := range map[string]*bigmod.Modulus{
		"equal":     key.p,
		"close":     next(key.p.Nat().BigVarTime(), big.NewInt(2)),
		"1 mod e":   next(oneModE, twiceE),
		"composite": testenv.Must(bigmod.NewModulus(bigmod.MustHex(strings.Repeat("f", 128)))),
		"short":     testenv.Must(bigmod.NewModulus(bigmod.Nat{7})),
	} {
		if _, err := RSA1024.newPrivateKey(key.p, q); err == nil {
			t.Errorf("a second prime that is %s was accepted", name)
		}
	}
}

func TestFaultIsCaught(t *testing.T) {
	key := generate(RSA1024)
	key.dP[3] ^= 4
	if signature, err := key.Sign(nil); signature != nil || err == nil {
		t.Error("a faulty signature was released")
	}
}

func TestAccumulated(t *testing.T) {
	testenv.EachLevel(t, func(t *testing.T) {
		if testing.Short() {
			t.Skip("searches for primes")
		}
		random := testenv.Random("accumulated")
		hash := sha256.New()
		for range 10 {
			key := testenv.Must(RSA1024.GenerateKey(random))
			shared, ciphertext, _ := RSA1024.Encapsulate(random, key.PublicKey())
			hash.Write(slices.Concat(key.PublicKey(), ciphertext, testenv.Must(key.Decapsulate(ciphertext)), testenv.Must(key.Sign(shared))))
		}
		if got := fmt.Sprintf("%.16x", hash.Sum(nil)); got != "ab655d8b4f8437b38aad8896507060a5" {
			t.Errorf("the digest is %s", got)
		}
	})
}
