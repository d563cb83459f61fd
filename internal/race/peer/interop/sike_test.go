package interop

import (
	"bytes"
	"crypto/sha3"
	"slices"
	"testing"

	circl "github.com/cloudflare/circl/dh/sidh"

	"github.com/keyrace/keyrace/internal/crypto/scheme/sike"
	"github.com/keyrace/keyrace/internal/testenv"
)

// TestSIKEAgainstCIRCL gives both libraries one key, and each the other's ciphertext,
// and then ciphertexts that are not valid.
//
//nolint:staticcheck // CIRCL deprecates SIKE as broken.
func TestSIKEAgainstCIRCL(t *testing.T) {
	if testing.Short() {
		t.Skip("a long run")
	}
	for p, id := range map[*sike.Params]uint8{sike.P503: circl.Fp503, sike.P751: circl.Fp751} {
		random := testenv.Random("circl")
		key := testenv.Must(p.GenerateKey(random))
		private := circl.NewPrivateKey(id, circl.KeyVariantSike)
		check(t, private.Import(key.Bytes()[:private.Size()]))
		public := circl.NewPublicKey(id, circl.KeyVariantSike)
		check(t, public.Import(key.PublicKey()))
		var kem circl.KEM
		kem.Allocate(id, random)

		bothDecapsulate := func(ciphertext, want []byte) {
			t.Helper()
			ours := testenv.Must(key.Decapsulate(ciphertext))
			theirs := make([]byte, len(want))
			check(t, kem.Decapsulate(theirs, private, public, ciphertext))
			if !bytes.Equal(ours, want) || !bytes.Equal(theirs, want) {
				t.Errorf("%x gives %x, and in CIRCL %x; want %x", ciphertext, ours, theirs, want)
			}
		}

		shared, ours, err := p.Encapsulate(random, key.PublicKey())
		check(t, err)
		bothDecapsulate(ours, shared)
		theirs := make([]byte, len(ours))
		check(t, kem.Encapsulate(theirs, shared, public))
		bothDecapsulate(theirs, shared)

		rejection, masked := key.Bytes()[:p.SharedKeySize()], ours[p.PublicKeySize():]
		for _, bad := range [][]byte{
			make([]byte, len(ours)),
			bytes.Repeat([]byte{0xff}, len(ours)),
			random.Bytes(len(ours)),
			slices.Concat(key.PublicKey(), masked),
			slices.Concat(theirs[:p.PublicKeySize()], masked),
			slices.Concat([]byte{^ours[0]}, ours[1:]),
		} {
			bothDecapsulate(bad, sha3.SumSHAKE256(slices.Concat(rejection, bad), p.SharedKeySize()))
		}
	}
}
