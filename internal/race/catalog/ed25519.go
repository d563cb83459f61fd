package catalog

import "github.com/keyrace/keyrace/bench"

func init() {
	register(Entry{Scheme: bench.Scheme{
		Name: "ed25519", Kind: bench.KindSignature, Family: "eddsa", Status: bench.StatusClassical,
		PublicBytes: 32, PrivateBytes: 32, SignatureBytes: 64,
		ClassicalBits: 128, Source: "RFC 8032",
	}})
}
