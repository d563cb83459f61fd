package verify

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/testenv"
)

func checkOnEveryLevel(path string) Report {
	var subjects []Subject
	for _, level := range cpu.Supported() {
		subjects = append(subjects, AtLevel(level))
	}
	return checkFile(context.Background(), path, subjects)
}

// TestPublicVectorsInOurFormat passes each file that is named for a scheme with a
// check, and fails it once a digit is changed.
func TestPublicVectorsInOurFormat(t *testing.T) {
	folder := testenv.Shared(t, "vectors")
	testenv.Shared(t, "vectors/ml-kem-768.json")
	digit := regexp.MustCompile(`"ciphertext": "[0-9a-f]{9}[0-9a-f]`)
	for _, entry := range catalog.Entries() {
		path := filepath.Join(folder, entry.Name+".json")
		text, err := os.ReadFile(path)
		if err != nil || entry.Code == nil {
			continue
		}
		if r := checkOnEveryLevel(path); r.Err != nil || r.Passed == 0 || r.Failed > 0 || len(r.Skipped) > 0 {
			t.Errorf("%+v", r)
		}

		last := digit.FindIndex(text)[1] - 1
		if text[last] == '0' {
			text[last] = '1'
		} else {
			text[last] = '0'
		}
		path = filepath.Join(t.TempDir(), "changed.json")
		if err := os.WriteFile(path, text, 0o600); err != nil {
			t.Fatal(err)
		}
		if r := checkFile(context.Background(), path, []Subject{AtLevel(cpu.Current())}); r.Failed != 1 {
			t.Errorf("%s with a digit changed: %+v", entry.Name, r)
		}
	}
}

func TestVectorsOfCandidates(t *testing.T) {
	for file, cases := range map[string]int{"drafts/x-wing.json": 3, "sike-p503.rsp": 2, "rsp/frodokem-640-aes.rsp": 1, "rsp/frodokem-640-shake.rsp": 1} {
		if r := checkOnEveryLevel(testenv.Shared(t, "vectors/"+file)); r.Err != nil || r.Passed != cases || r.Failed > 0 {
			t.Errorf("%+v", r)
		}
	}
}

func TestSeedRevisionsAndMLDSAKnownAnswers(t *testing.T) {
	for _, file := range []string{
		"ML-KEM-encapDecap-FIPS203-tr1/prompt.json", "ML-DSA-sigGen-FIPS204-tr1/prompt.json", "kat_MLDSA_44_det_pure.rsp",
	} {
		if r := checkOnEveryLevel(testenv.Shared(t, "cases/vectors/"+file)); r.Err != nil || r.Failed > 0 || len(r.Skipped) > 0 {
			t.Errorf("%+v", r)
		}
	}
}

func TestSLHDSAKeys(t *testing.T) {
	r := checkOnEveryLevel(testenv.Shared(t, "cases/vectors/SLH-DSA-keyGen-FIPS205/prompt.json"))
	if r.Err != nil || r.Passed < 12 || r.Failed > 0 || len(r.Skipped) > 0 {
		t.Errorf("%+v", r)
	}
}

// TestACVPVectors passes every case of NIST's files, whether they are whole or cut down.
func TestACVPVectors(t *testing.T) {
	for _, folder := range []string{
		"ML-KEM-keyGen-FIPS203", "ML-KEM-encapDecap-FIPS203", "ML-DSA-keyGen-FIPS204", "ML-DSA-sigGen-FIPS204", "ML-DSA-sigVer-FIPS204",
	} {
		path := testenv.ACVP(t, folder+"/prompt.json")
		cases := strings.Count(string(testenv.Must(os.ReadFile(path))), `"tcId"`)
		r := checkOnEveryLevel(path)
		if r.Err != nil || cases == 0 || r.Passed != cases || r.Failed > 0 {
			t.Errorf("of %d cases: %+v", cases, r)
		}
	}
}
