package mldsa_test

import (
	"crypto"
	"crypto/sha512"
	"fmt"
	"io"
	"log"
	"strings"

	"github.com/keyrace/keyrace/mldsa"
)

func Example() {
	// The signer makes a key, publishes its public half, and signs.
	sk, err := mldsa.GenerateKey(mldsa.MLDSA65())
	if err != nil {
		log.Fatal(err)
	}
	published := sk.PublicKey().Bytes()
	opts := &mldsa.Options{Context: "release notes"}
	signature, err := sk.Sign(nil, []byte("version 2 is out"), opts)
	if err != nil {
		log.Fatal(err)
	}

	// Anybody can check the signature.
	pk, err := mldsa.NewPublicKey(mldsa.MLDSA65(), published)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(mldsa.Verify(pk, []byte("version 2 is out"), signature, opts))
	fmt.Println(mldsa.Verify(pk, []byte("version 3 is out"), signature, opts))
	// Output:
	// <nil>
	// mldsa: invalid signature
}

// A message of any size can be hashed as it streams by, with the public key alone.
// Only the 64 bytes of μ need to reach the private key.
func ExamplePublicKey_NewMuHash() {
	sk, err := mldsa.GenerateKey(mldsa.MLDSA65())
	if err != nil {
		log.Fatal(err)
	}
	pk := sk.PublicKey()
	const message = "a very large archive"
	opts := &mldsa.Options{Context: "backups"}

	h, err := pk.NewMuHash(opts)
	if err != nil {
		log.Fatal(err)
	}
	if _, err := io.Copy(h, strings.NewReader(message)); err != nil {
		log.Fatal(err)
	}
	mu := h.Sum(nil)

	signature, err := sk.SignMu(mu)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(pk.VerifyMu(mu, signature))
	fmt.Println(mldsa.Verify(pk, []byte(message), signature, opts))
	// Output:
	// <nil>
	// <nil>
}

// HashML-DSA signs a digest, together with the name of its hash.
func ExamplePrivateKey_SignPreHashed() {
	sk, err := mldsa.GenerateKey(mldsa.MLDSA65())
	if err != nil {
		log.Fatal(err)
	}
	digest := sha512.Sum512([]byte("firmware image"))
	signature, err := sk.SignPreHashed(crypto.SHA512, digest[:], nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(sk.PublicKey().VerifyPreHashed(crypto.SHA512, digest[:], signature, nil))
	// Output: <nil>
}
