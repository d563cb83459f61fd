package resultfile

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/keyrace/keyrace/internal/base/textfile"
)

const small = `{"format": "keyrace/1", "unknown": [1], "results": [
 {"id": "a/go/keygen", "scheme": "a", "impl": "go", "op": "keygen", "ns": {"median": 5, "low": null}, "error": null}]}`

func TestFaultsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"":                        "empty",
		" \n":                     "empty",
		small[:len(small)/2]:      "truncated",
		"id,scheme\n1,2\n":        "not a keyrace results file",
		`{"name": "package"}`:     "not a keyrace results file",
		`{"format": 1}`:           "not a keyrace results file",
		`{"a": 1,}`:               "not valid JSON",
		`{"format": "keyrace/1"}`: "no results",

		`{"format": "keyrace/2", "results": 7}`:      "newer",
		`{"format": "keyrace/1", "results": [null]}`: "result 1 lacks",

		strings.Replace(small, "5", `"5"`, 1): `"results.ns.median" cannot be a string`,
		strings.Replace(small, "5", "-5", 1):  `"ns.median" is out of range`,

		strings.Replace(small, "5", "5e-324", 1):                                       `"ns.median" is out of range`,
		strings.Replace(small, `"error": null`, `"energy": {"joules": 1e308}`, 1):      `"energy.joules" is out of range`,
		strings.Replace(small, `"error": null`, `"allocs": -1`, 1):                     `"allocs" is out of range`,
		strings.Replace(small, `"error": null`, `"energy": {"joules": -1}`, 1):         `"energy.joules" is out of range`,
		strings.Replace(small, `"unknown": [1]`, `"schemes": [{"nist_level": -1}]`, 1): `"schemes.nist_level" is out of range`,
	} {
		if _, err := parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestReadsAFileThatPowerShellSaved(t *testing.T) {
	utf16 := []byte{0xff, 0xfe}
	for _, b := range []byte(strings.ReplaceAll(small, "\n", "\r\n")) {
		utf16 = append(utf16, b, 0)
	}
	path := filepath.Join(t.TempDir(), "results.json")
	if err := os.WriteFile(path, utf16, 0o600); err != nil {
		t.Fatal(err)
	}
	results, err := Read(path)
	if err != nil || results.Results[0].NS.Median != 5 {
		t.Fatalf("got %v, %v", results, err)
	}
}

func TestRefusesAHugeFile(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "huge.json"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if err := file.Truncate(textfile.MaxBytes + 1); err != nil {
		t.Fatal(err)
	}
	if _, err := Read(file.Name()); err == nil || !strings.Contains(err.Error(), "huge.json: the file is over the limit of 256 MB") {
		t.Errorf("got %v", err)
	}
}

// FuzzParse checks that whatever is accepted can be saved and read again.
func FuzzParse(f *testing.F) {
	f.Add([]byte(small))
	f.Fuzz(func(t *testing.T, text []byte) {
		results, err := parse(text)
		if err != nil {
			return
		}
		saved, err := json.Marshal(results)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := parse(saved); err != nil {
			t.Error(err)
		}
	})
}
