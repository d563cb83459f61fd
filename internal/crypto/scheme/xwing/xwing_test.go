package xwing

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"testing"

	"github.com/keyrace/keyrace/internal/testenv"
)

// TestAccumulated pins a seeded run, with false ciphertexts too.
func TestAccumulated(t *testing.T) {
	rounds, want := 500, "83db945415ce698e3131cc9d891fd0143580a8d3b3d341433d1602db6213a1c8"
	if testing.Short() {
		rounds, want = 2, "9e151efa740a54d11585957a66b52256f9c185aa7d144160a425c3e6ff612def"
	}
	testenv.EachLevel(t, func(t *testing.T) {
		random, digest := testenv.Random("x-wing"), sha256.New()
		for range rounds {
			var dk PrivateKey
			var ek PublicKey
			var public [PublicKeySize]byte
			var ciphertext [CiphertextSize]byte
			var sent, received, rejected [SharedKeySize]byte
			if err := errors.Join(
				dk.Derive(random.Bytes(SeedSize)),
				ek.Parse(dk.Public.Encode(&public)),
				ek.Encapsulate(&sent, &ciphertext, (*[CoinsSize]byte)(random.Bytes(CoinsSize))),
				dk.Decapsulate(&received, ciphertext[:]),
				dk.Decapsulate(&rejected, random.Bytes(CiphertextSize)),
			); err != nil || sent != received {
				t.Fatalf("sent %x; received %x, %v", sent, received, err)
			}
			fmt.Fprintf(digest, "%x %x %x %x\n", public, ciphertext, sent, rejected)
		}
		if got := fmt.Sprintf("%x", digest.Sum(nil)); got != want {
			t.Errorf("the digest is %s, want %s", got, want)
		}
	})
}
