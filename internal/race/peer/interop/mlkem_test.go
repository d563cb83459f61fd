package interop

import (
	"bytes"
	"testing"

	"github.com/cloudflare/circl/kem/mlkem/mlkem512"

	"github.com/keyrace/keyrace/internal/testenv"
	"github.com/keyrace/keyrace/mlkem"
	"github.com/keyrace/keyrace/mlkem/mlkemtest"
)

// Package mlkem's own tests compare the larger sets with crypto/mlkem.
func TestMLKEM512AgainstCIRCL(t *testing.T) {
	cases := 700
	if testing.Short() {
		cases = 8
	}
	peer := mlkem512.Scheme()
	testenv.EachLevel(t, func(t *testing.T) {
		random := testenv.Random("equal")
		for range cases {
			seed, m := random.Bytes(mlkem.SeedSize), random.Bytes(32)
			dk := testenv.Must(mlkem.NewDecapsulationKey512(seed))
			public, private := peer.DeriveKeyPair(seed)
			if !bytes.Equal(dk.EncapsulationKey().Bytes(), testenv.Must(public.MarshalBinary())) {
				t.Fatalf("seed %x: the public keys differ", seed)
			}

			sent, ciphertext, err := mlkemtest.Encapsulate512(dk.EncapsulationKey(), m)
			check(t, err)
			theirCiphertext, theirSent, err := peer.EncapsulateDeterministically(public, m)
			check(t, err)
			if !bytes.Equal(ciphertext, theirCiphertext) || !bytes.Equal(sent, theirSent) {
				t.Fatalf("seed %x: the encapsulations of %x differ", seed, m)
			}

			flipped := bytes.Clone(ciphertext)
			flipped[random.IntN(len(flipped))] ^= 1 << random.IntN(8)
			for _, c := range [][]byte{ciphertext, flipped, random.Bytes(len(ciphertext))} {
				if !bytes.Equal(testenv.Must(dk.Decapsulate(c)), testenv.Must(peer.Decapsulate(private, c))) {
					t.Fatalf("seed %x: the decapsulations of %x differ", seed, c)
				}
			}
		}
	})
}
