package verify

import (
	"crypto"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/crypto/scheme/slhdsa"
	"github.com/keyrace/keyrace/internal/testenv"
)

// TestSLHDSASignatureFiles writes a case for each of ACVP's interfaces, in the shape of NIST's files.
func TestSLHDSASignatureFiles(t *testing.T) {
	type object = map[string]any
	p, random := slhdsa.SHA2_128f, testenv.Random("acvp")
	sk := testenv.Must(p.Derive(random.Bytes(p.SeedSize())))
	text, context, hedge := random.Bytes(40), random.Bytes(7), random.Bytes(p.N())
	digest := sha256.Sum256(text)
	pure := testenv.Must(slhdsa.Text(text, string(context)))
	hashed := testenv.Must(slhdsa.Digest(crypto.SHA256, digest[:], string(context)))

	var groups []object
	add := func(face, preHash string, m slhdsa.Message, hedge []byte, valid bool) {
		groups = append(groups, object{
			"tgId": len(groups), "parameterSet": p.String(), "signatureInterface": face, "preHash": preHash, "deterministic": hedge == nil,
			"tests": []object{{
				"tcId": len(groups), "sk": hex.EncodeToString(sk.Bytes()), "pk": hex.EncodeToString(sk.PublicKey().Bytes()),
				"message": hex.EncodeToString(text), "context": hex.EncodeToString(context), "hashAlg": "SHA2-256",
				"additionalRandomness": hex.EncodeToString(hedge), "signature": hex.EncodeToString(testenv.Must(sk.Sign(m, hedge))),
				"testPassed": valid,
			}},
		})
	}
	add("external", "pure", pure, nil, true)
	add("external", "preHash", hashed, hedge, true)
	add("internal", "none", slhdsa.Internal(text), hedge, true)
	add("external", "pure", hashed, nil, false) // sigVer expects its refusal, and sigGen must fail.

	for mode, failures := range map[string]int{"sigGen": 1, "sigVer": 0} {
		path := filepath.Join(t.TempDir(), "internalProjection.json")
		file := testenv.Must(json.Marshal(object{"algorithm": "SLH-DSA", "mode": mode, "revision": "FIPS205", "testGroups": groups}))
		if err := os.WriteFile(path, file, 0o600); err != nil {
			t.Fatal(err)
		}
		r := checkFile(t.Context(), path, []Subject{AtLevel(cpu.Current())})
		if r.Err != nil || r.Failed != failures || r.Passed != len(groups)-failures {
			t.Errorf("%s: %+v", mode, r)
		}
	}
}
