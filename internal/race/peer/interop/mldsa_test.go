package interop

import (
	"bytes"
	"slices"
	"testing"

	"github.com/cloudflare/circl/sign"
	"github.com/cloudflare/circl/sign/schemes"

	"github.com/keyrace/keyrace/internal/crypto/scheme/mldsa"
	"github.com/keyrace/keyrace/internal/testenv"
)

// TestMLDSAAgainstCIRCL makes enough signatures to meet the rarer reasons for which
// an attempt fails.
func TestMLDSAAgainstCIRCL(t *testing.T) {
	rounds := 200
	if testing.Short() {
		rounds = 1
	}
	random := testenv.Random("circl")
	for _, p := range []*mldsa.Params{mldsa.MLDSA44, mldsa.MLDSA65, mldsa.MLDSA87} {
		peer := schemes.ByName(p.String())
		for round := range rounds {
			seed, text, context := random.Bytes(mldsa.SeedSize), random.Bytes(round), string(random.Bytes(round%256))
			public, private := peer.DeriveKey(seed)
			sk := testenv.Must(p.Derive(seed))
			got := slices.Concat(sk.PublicKey().Bytes(), sk.Expanded(), testenv.Must(sk.Sign(mldsa.Text(text, context), new([mldsa.RandomSize]byte))))
			want := slices.Concat(testenv.Must(public.MarshalBinary()), testenv.Must(private.MarshalBinary()),
				peer.Sign(private, text, &sign.SignatureOpts{Context: context}))
			if !bytes.Equal(got, want) {
				t.Fatalf("%v differs for the seed %x", p, seed)
			}
		}
	}
}
