package catalog

import (
	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/crypto/scheme/dh"
)

func init() {
	const fresh = "PKCS #3, in a new safe-prime group for each key; "
	register(
		dhEntry("dh-512", dh.Fresh512, 0, fresh+"broken by Adrian et al., Imperfect Forward Secrecy (Logjam), 2015"),
		dhEntry("dh-1024", dh.Fresh1024, 80, fresh+"bits: NIST SP 800-57"),
		dhEntry("dh-1024-fixed", dh.Oakley1024, 80, "RFC 2409, second group; bits: NIST SP 800-57"),
		dhEntry("ffdhe2048", dh.FFDHE2048, 112, "RFC 7919; bits: NIST SP 800-56A"),
	)
}

// dhEntry takes a strength of 0 for a size that has been broken.
func dhEntry(name string, params *dh.Params, strength bench.Count, source string) Entry {
	size := bench.Count(params.Bits / 8)
	scheme := bench.Scheme{
		Name: name, Kind: bench.KindKEM, Family: "dh", Status: classicalStatus(strength),
		PublicBytes: size, PrivateBytes: bench.Count(params.ExponentBits+7) / 8, CiphertextBytes: size, SharedBytes: size,
		ClassicalBits: strength, Source: source,
	}
	if strength == 0 {
		scheme.Status = bench.StatusBroken
	}
	if params.Prime == nil {
		scheme.PublicBytes += size
		scheme.PrivateBytes += size
		scheme.Note = "keygen searches for a safe prime, which is half of the public key"
		scheme.RandomOps = []string{bench.OpKeygen, bench.OpExchange}
	}
	return Entry{Scheme: scheme, Code: []bench.Implementation{{ISA: modulusISA(params.Bits), KEM: KEM(params)}}}
}
