package verify

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/race/vectors"
	"github.com/keyrace/keyrace/internal/testenv"
	"github.com/keyrace/keyrace/internal/testenv/damage"
)

// checkText checks a file with the given contents. Its report must say something,
// and agree with itself.
func checkText(t *testing.T, folder, name string, text []byte) {
	path := filepath.Join(folder, name)
	if err := os.WriteFile(path, text, 0o600); err != nil {
		t.Fatal(err)
	}
	r := checkFile(t.Context(), path, []Subject{AtLevel(cpu.Current())})
	if r.Err == nil && r.Passed+r.Failed == 0 {
		t.Errorf("the report has no outcome: %+v", r)
	}
	if r.Err != nil && !strings.Contains(r.Err.Error(), name) {
		t.Errorf("the error does not name the file: %v", r.Err)
	}
	if r.Failed != len(r.Failures) {
		t.Errorf("%d cases failed, but the failures are %q", r.Failed, r.Failures)
	}
}

var smallFiles = []string{
	`{"scheme": "newhope", "cases": [{"keygen_seed": "00", "encaps_seed": "01", "public": "", "ciphertext": "", "shared": ""}]}`,
	`[{"seed": "00", "eseed": "01", "pk": "", "sk": "", "ct": "", "ss": ""}]`,
	`[{"acvVersion": "1.0"}, {"algorithm": "ML-KEM", "mode": "encapDecap", "testGroups": [{"tgId": 1, "parameterSet": "ML-KEM-512",
	 "function": "decapsulation", "tests": [{"tcId": 1, "dk": "00", "c": "00", "k": "00"}]}]}]`,
	`{"algorithm": "ML-DSA", "mode": "sigVer", "testGroups": [{"tgId": 1, "parameterSet": "ML-DSA-44", "signatureInterface": "external",
	 "preHash": "preHash", "externalMu": false, "tests": [{"tcId": 1, "pk": "` + strings.Repeat("00", 1312) + `", "message": "00",
	 "context": "", "hashAlg": "SHA2-256", "signature": "00", "testPassed": false}]}]}`,
}

// FuzzText is for the readers of each format.
func FuzzText(f *testing.F) {
	for _, text := range smallFiles[:3] {
		f.Add([]byte(text), false)
	}
	f.Add([]byte("# FrodoKEM-640-AES\n\ncount = 0\nseed = "+strings.Repeat("00", vectors.SeedBytes)+"\npk = 00\nsk = 00\nct = 00\nss = 00\n"), true)
	f.Add([]byte("\xff\xfec\x00o\x00u\x00n\x00t\x00=\x000\x00"), true)
	folder := f.TempDir()
	testenv.Fuzz(f, func(t *testing.T, text []byte, rsp bool) {
		name := "file.json"
		if rsp {
			name = "file.rsp"
		}
		checkText(t, folder, name, text)
	})
}

// FuzzFields is for the checks of each scheme. It starts from the outside vectors
// too, if they are at hand.
func FuzzFields(f *testing.F) {
	var files [][]byte
	for _, text := range smallFiles {
		files = append(files, []byte(text))
	}
	if os.Getenv("KEYRACE_SHARED") != "" && !testing.Short() {
		files = append(files, singleCases(f, testenv.Shared(f, "vectors"))...)
	}
	random, folder := testenv.Random("fields"), f.TempDir()
	for i := range files {
		f.Add(uint8(i), random.Bytes(damage.EditBytes), "00")
	}
	testenv.Fuzz(f, func(t *testing.T, file uint8, edits []byte, text string) {
		checkText(t, folder, "file.json", damage.JSON(t, files[int(file)%len(files)], edits, text))
	})
}

// singleCases returns a file of one case for each JSON file below a folder, and
// for each group of an ACVP file.
func singleCases(f *testing.F, folder string) (files [][]byte) {
	paths, err := vectors.Find(folder)
	if err != nil {
		f.Fatal(err)
	}
	add := func(document any) {
		text, _ := json.Marshal(document) // It came from JSON.
		files = append(files, text)
	}
	for _, path := range paths {
		var document map[string]any
		text, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		if err := json.Unmarshal(text, &document); err != nil {
			continue // It is a .rsp file, or a list.
		}
		if cases, _ := document["cases"].([]any); len(cases) > 0 {
			document["cases"] = cases[:1]
			add(document)
		}
		groups, _ := document["testGroups"].([]any)
		for _, group := range groups {
			group := group.(map[string]any)
			group["tests"] = group["tests"].([]any)[:1]
			document["testGroups"] = []any{group}
			add(document)
		}
	}
	return files
}
