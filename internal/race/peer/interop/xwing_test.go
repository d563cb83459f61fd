package interop

import (
	"bytes"
	"testing"

	circl "github.com/cloudflare/circl/kem/xwing"

	"github.com/keyrace/keyrace/internal/testenv"
	"github.com/keyrace/keyrace/xwing"
)

// TestXWingAgainstCIRCL also sends points of low order, which the draft accepts.
func TestXWingAgainstCIRCL(t *testing.T) {
	testenv.EachLevel(t, func(t *testing.T) {
		random := testenv.Random("x-wing")
		seed := random.Bytes(xwing.SeedSize)
		dk := testenv.Must(xwing.NewDecapsulationKey(seed))
		private, public := circl.DeriveKeyPairPacked(seed)
		if !bytes.Equal(dk.EncapsulationKey().Bytes(), public) {
			t.Fatal("the public keys differ")
		}
		sent, ciphertext := testenv.Must(xwing.NewEncapsulationKey(public)).Encapsulate()
		if !bytes.Equal(circl.Decapsulate(ciphertext, private), sent) {
			t.Error("CIRCL finds another key")
		}
		sent, ciphertext, err := circl.Encapsulate(public, nil)
		if err != nil || !bytes.Equal(testenv.Must(dk.Decapsulate(ciphertext)), sent) {
			t.Error("CIRCL sends another key", err)
		}
		for _, point := range [][32]byte{{0}, {1}, [32]byte(bytes.Repeat([]byte{0xff}, 32))} {
			copy(ciphertext[xwing.CiphertextSize-32:], point[:])
			if !bytes.Equal(testenv.Must(dk.Decapsulate(ciphertext)), circl.Decapsulate(ciphertext, private)) {
				t.Errorf("the keys differ for the point %x", point)
			}
		}
	})
}
