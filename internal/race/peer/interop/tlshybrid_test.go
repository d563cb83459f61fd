package interop

import (
	"bytes"
	"testing"

	"github.com/cloudflare/circl/kem/hybrid"

	"github.com/keyrace/keyrace/internal/testenv"
	"github.com/keyrace/keyrace/tlshybrid"
)

func TestTLSHybridAgainstCIRCL(t *testing.T) {
	scheme := hybrid.X25519MLKEM768()
	public, private := scheme.DeriveKeyPair(testenv.Random("circl").Bytes(scheme.SeedSize()))
	sent, ciphertext := testenv.Must(tlshybrid.NewEncapsulationKey(tlshybrid.X25519MLKEM768(), testenv.Must(public.MarshalBinary()))).Encapsulate()
	if !bytes.Equal(testenv.Must(scheme.Decapsulate(private, ciphertext)), sent) {
		t.Error("CIRCL finds another key")
	}

	dk := testenv.Must(tlshybrid.GenerateKey(tlshybrid.X25519MLKEM768()))
	ciphertext, sent, err := scheme.Encapsulate(testenv.Must(scheme.UnmarshalBinaryPublicKey(dk.EncapsulationKey().Bytes())))
	if err != nil || !bytes.Equal(testenv.Must(dk.Decapsulate(ciphertext)), sent) {
		t.Error("CIRCL sends another key", err)
	}
}
