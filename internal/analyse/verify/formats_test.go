package verify

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cloudflare/circl/kem/mlkem/mlkem512"
	"github.com/cloudflare/circl/sign/mldsa/mldsa44"

	"github.com/keyrace/keyrace/internal/base/textfile"
	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/race/vectors"
	"github.com/keyrace/keyrace/internal/testenv"
)

// The answers in these tests are CIRCL's.

func gzipped(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	testenv.Must(w.Write([]byte(text)))
	_ = w.Close() // A buffer takes everything.
	return out.String()
}

// checkFolder returns the report of a folder, which must have just one.
func checkFolder(t *testing.T, files map[string]string) Report {
	t.Helper()
	folder := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var reports []Report
	err := Paths(t.Context(), []string{folder}, []Subject{AtLevel(cpu.Current())}, func(r Report) { reports = append(reports, r) })
	if err != nil || len(reports) != 1 {
		t.Fatalf("%+v, %v", reports, err)
	}
	return reports[0]
}

func signedByCIRCL(t *testing.T, seed, message, context []byte) (public, private, signature []byte) {
	pk, sk := mldsa44.NewKeyFromSeed((*[mldsa44.SeedSize]byte)(seed))
	signature = make([]byte, mldsa44.SignatureSize)
	if err := mldsa44.SignTo(sk, message, context, false, signature); err != nil {
		t.Fatal(err)
	}
	return pk.Bytes(), sk.Bytes(), signature
}

func TestACVPKeysAsSeeds(t *testing.T) {
	random := testenv.Random("acvp")
	seed := random.Bytes(64)
	pk, _ := mlkem512.NewKeyFromSeed(seed)
	ciphertext, shared, _ := mlkem512.Scheme().EncapsulateDeterministically(pk, random.Bytes(32))
	_, _, signature := signedByCIRCL(t, seed[:32], []byte{1}, []byte{2})

	const file = `{"mode": %q, "testGroups": [{"tgId": 1, "keyFormat": "seed", %s, "tests": [{"tcId": 1, %s}]}]}`
	const answerFile = `{"testGroups": [{"tgId": 1, "tests": [{"tcId": 1, %q: "%X"}]}]}`
	for prompt, answers := range map[string]string{
		fmt.Sprintf(file, "encapDecap", `"parameterSet": "ML-KEM-512", "function": "decapsulation"`,
			fmt.Sprintf(`"d": "%X", "z": "%X", "c": "%X"`, seed[:32], seed[32:], ciphertext)): fmt.Sprintf(answerFile, "k", shared),
		fmt.Sprintf(file, "sigGen", `"parameterSet": "ML-DSA-44", "deterministic": true, "signatureInterface": "external", "preHash": "pure"`,
			fmt.Sprintf(`"seed": "%X", "message": "01", "context": "02"`, seed[:32])): fmt.Sprintf(answerFile, "signature", signature),
	} {
		for _, files := range []map[string]string{
			{"prompt.json": prompt, "expectedResults.json": answers},
			{"prompt.json.gz": gzipped(prompt), "expectedResults.json.gz": gzipped(answers)},
			{"prompt.json": prompt, "expectedResults.json.gz": gzipped(answers)},
			{"prompt.json.gz": gzipped("\ufeff" + prompt), "expectedResults.json": answers},
		} {
			if r := checkFolder(t, files); r.Err != nil || r.Passed != 1 {
				t.Errorf("%+v", r)
			}
		}
		otherKey := strings.Replace(prompt, fmt.Sprintf("%X", seed[:4]), "00000000", 1)
		if r := checkFolder(t, map[string]string{"prompt.json": otherKey, "expectedResults.json": answers}); r.Failed != 1 {
			t.Errorf("with another seed: %+v", r)
		}
	}
}

func TestKnownAnswersUnderAnyName(t *testing.T) {
	random := testenv.Random("rsp")
	seed, message := random.Bytes(64), random.Bytes(32)
	signatureCase := func(fields string, xi, context []byte) string {
		pk, sk, signature := signedByCIRCL(t, xi, message, context)
		return fmt.Sprintf("count = 0\n%s\npk = %X\nsk = %X\nmsg = %X\nsm = %X%X\n", fields, pk, sk, message, signature, message)
	}
	generated := make([]byte, 32)
	testenv.Must(vectors.NewGenerator([vectors.SeedBytes]byte(seed)).Read(generated))
	pk, sk := mlkem512.NewKeyFromSeed(seed)
	ciphertext, shared, _ := mlkem512.Scheme().EncapsulateDeterministically(pk, message)

	for _, text := range []string{
		signatureCase(fmt.Sprintf("xi = %X\nctx = 0102", seed[:32]), seed[:32], []byte{1, 2}),
		"# Dilithium2\n\n" + signatureCase(fmt.Sprintf("seed = %X", seed[:vectors.SeedBytes]), generated, nil),
		fmt.Sprintf("count = 0\nd = %X\nz = %X\nmsg = %X\npk = %X\nsk = %X\nct = %X\nss = %X\n",
			seed[:32], seed[32:], message, testenv.Must(pk.MarshalBinary()), testenv.Must(sk.MarshalBinary()), ciphertext, shared),
	} {
		for name, contents := range map[string]string{"answers.rsp": text, "answers.rsp.gz": gzipped(text)} {
			if r := checkFolder(t, map[string]string{name: contents}); r.Err != nil || r.Passed != 1 {
				t.Errorf("%+v", r)
			}
		}
		otherMessage := strings.Replace(text, fmt.Sprintf("msg = %X", message[:4]), "msg = 00000000", 1)
		if r := checkFolder(t, map[string]string{"answers.rsp": otherMessage}); r.Failed != 1 {
			t.Errorf("with another message: %+v", r)
		}
	}

	// The signature is valid, but is not the one that this randomness gives.
	hedged := signatureCase(fmt.Sprintf("xi = %X\nrng = %X", seed[:32], seed[32:]), seed[:32], nil)
	if r := checkFolder(t, map[string]string{"answers.rsp": hedged}); r.Failed != 1 {
		t.Errorf("with other randomness: %+v", r)
	}
}

func TestBadGzips(t *testing.T) {
	whole := gzipped(`{"scheme": "ml-kem-512", "cases": []}`)
	files := map[string]string{"invalid header": "this is plain text", "unexpected EOF": whole[:len(whole)-4]}
	if !testing.Short() {
		files["over the limit of 256 MB"] = strings.Repeat(gzipped(strings.Repeat(" ", 1<<20)), 1+textfile.MaxBytes>>20)
	}
	for want, contents := range files {
		r := checkFolder(t, map[string]string{"a.json.gz": contents})
		if r.Err == nil || r.Foreign || !strings.Contains(r.Err.Error(), "a.json.gz") || !strings.Contains(r.Err.Error(), want) {
			t.Errorf("got %+v, want %q", r, want)
		}
	}
}
