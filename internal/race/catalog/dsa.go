package catalog

import (
	"fmt"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/crypto/scheme/dsa"
	"github.com/keyrace/keyrace/internal/race/party"
)

func init() { register(dsaEntry(dsa.DSA1024, 80), dsaEntry(dsa.DSA2048, 112)) }

func dsaEntry(params *dsa.Params, strength bench.Count) Entry {
	bits, scalar := params.P.BitLenVarTime(), bench.Count(params.Q.BitLenVarTime()/8)
	return Entry{
		Scheme: bench.Scheme{
			Name: fmt.Sprint("dsa-", bits), Kind: bench.KindSignature, Family: "dsa", Status: classicalStatus(strength),
			PublicBytes: bench.Count(bits / 8), PrivateBytes: scalar, ClassicalBits: strength,
			SignatureBytes: 2 + 2*(3+scalar), // DER: three headers, and a zero before each integer
			Source:         "FIPS 186-4 with SHA-256, in a group of RFC 5114; bits: NIST SP 800-57",
			Note:           "FIPS 186-5 allows DSA only for checking old signatures",
		},
		Code: []bench.Implementation{{ISA: modulusISA(bits), Signer: party.Signer[*dsa.PrivateKey]{
			GenerateKey: keyPairs(params.GenerateKey),
			Sign:        func(key *dsa.PrivateKey, message []byte) ([]byte, error) { return key.Sign(nil, message) },
			Verify:      params.Verify,
		}.New}},
	}
}
