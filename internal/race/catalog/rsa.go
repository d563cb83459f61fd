package catalog

import (
	"fmt"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/crypto/scheme/rsa"
	"github.com/keyrace/keyrace/internal/race/party"
)

func init() {
	register(rsaEntry(rsa.RSA1024, 80), rsaEntry(rsa.RSA2048, 112), rsaEntry(rsa.RSA3072, 128), rsaEntry(rsa.RSA4096, 152))
}

func rsaEntry(params *rsa.Params, strength bench.Count) Entry {
	bits := params.Bits()
	size := bench.Count(bits / 8)
	signer := party.Signer[*rsa.PrivateKey]{GenerateKey: keyPairs(params.GenerateKey), Sign: (*rsa.PrivateKey).Sign, Verify: params.Verify}
	return Entry{Scheme: bench.Scheme{
		Name: fmt.Sprint("rsa-", bits), Kind: bench.KindKEM, Family: "rsa", Status: classicalStatus(strength),
		// The private key is the two primes, from which the rest follows.
		PublicBytes: size, PrivateBytes: size, CiphertextBytes: size, SharedBytes: rsa.SharedSize, SignatureBytes: size,
		ClassicalBits: strength,
		Source:        "RFC 8017 (OAEP and PKCS #1 v1.5, with SHA-256); bits: NIST SP 800-57 and SP 800-56B",
		RandomOps:     []string{bench.OpKeygen, bench.OpExchange},
	}, Code: []bench.Implementation{{ISA: modulusISA(bits), KEM: KEM(params), Signer: signer.New}}}
}

// classicalStatus follows NIST, which disallows fewer than 112 bits.
func classicalStatus(strength bench.Count) bench.Status {
	if strength < 112 {
		return bench.StatusWeak
	}
	return bench.StatusClassical
}
