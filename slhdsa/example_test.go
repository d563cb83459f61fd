package slhdsa_test

import (
	"crypto"
	"crypto/sha256"
	"fmt"
	"io"
	"log"
	"strings"

	"github.com/keyrace/keyrace/slhdsa"
)

func Example() {
	// The signer makes a key, publishes its public half, and signs.
	sk, err := slhdsa.GenerateKey(slhdsa.SHA2_128f())
	if err != nil {
		log.Fatal(err)
	}
	published := sk.PublicKey().Bytes()
	opts := &slhdsa.Options{Context: "release notes"}
	signature, err := sk.Sign(nil, []byte("version 2 is out"), opts)
	if err != nil {
		log.Fatal(err)
	}

	// Anybody can check the signature.
	pk, err := slhdsa.NewPublicKey(slhdsa.SHA2_128f(), published)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(slhdsa.Verify(pk, []byte("version 2 is out"), signature, opts))
	fmt.Println(slhdsa.Verify(pk, []byte("version 3 is out"), signature, opts))
	// Output:
	// <nil>
	// slhdsa: invalid signature
}

// A message of any size can be hashed as it streams by. The verifier must hash it in the same way.
func ExamplePrivateKey_SignPreHashed() {
	sk, err := slhdsa.GenerateKey(slhdsa.SHA2_128f().PreHashOnly())
	if err != nil {
		log.Fatal(err)
	}
	h := sha256.New()
	if _, err := io.Copy(h, strings.NewReader("a very large firmware image")); err != nil {
		log.Fatal(err)
	}
	digest := h.Sum(nil)
	signature, err := sk.SignPreHashed(crypto.SHA256, digest, nil)
	if err != nil {
		log.Fatal(err)
	}
	pk := sk.PublicKey()
	fmt.Println(pk.Parameters())
	fmt.Println(pk.VerifyPreHashed(crypto.SHA256, digest, signature, nil))
	// Output:
	// HashSLH-DSA-SHA2-128f-with-SHA256
	// <nil>
}
