package vectors

import (
	"encoding/hex"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The seeds of the first two cases of every KEM's .rsp file.
func TestGeneratorGivesNISTsSeeds(t *testing.T) {
	var seed [SeedBytes]byte
	for i := range seed {
		seed[i] = byte(i)
	}
	random := NewGenerator(seed)
	for _, want := range []string{
		"061550234d158c5ec95595fe04ef7a25767f2e24cc2bc479d09d86dc9abcfde7056a8c266f9ef97ed08541dbd2e1ffa1",
		"d81c4d8d734fcbfbeade3d3f8a039faa2a2c9957e835ad55b22e7",
	} {
		_, _ = random.Read(seed[:])
		if got := hex.EncodeToString(seed[:]); !strings.HasPrefix(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func readKnownAnswers(t *testing.T, text string) ([]*Case, error) {
	path := filepath.Join(t.TempDir(), "Toy-1.rsp")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Read(path)
}

func TestKnownAnswerFiles(t *testing.T) {
	long := strings.Repeat("AB", 1<<20)
	for heading, scheme := range map[string]string{"# Toy, n=2\r\n\r\n": "toy, n=2", "# Toy\r\r": "toy", "": "toy-1"} {
		cases, err := readKnownAnswers(t, heading+"count = 0\r\npk = 0aFF\r\n\r\ncount = 1\npk = "+long)
		if err != nil || len(cases) != 2 {
			t.Fatal(len(cases), err)
		}
		a, b := cases[0], cases[1]
		if a.Scheme != scheme || !a.First || b.First || b.Name != "count 1" || string(a.Bytes("pk")) != "\x0a\xff" || b.Text("pk") != long {
			t.Errorf("with heading %q, the first case is %+v", heading, a)
		}
	}
}

func TestBadKnownAnswerFiles(t *testing.T) {
	for text, want := range map[string]string{
		"version https://git-lfs.github.com/spec/v1\n": "git lfs pull",
		"count = 0\nseed = 00\npk =\nsk =\n":           ".req file",
		"count = 0\npk = 00\nABCD\n":                   "line 3 is not",
		"count = 0\npk = 00\npk = 01\n":                `line 3: field "pk" comes twice`,
		"[ENCRYPT]\nCOUNT = 0\n":                       "it is neither",
	} {
		if _, err := readKnownAnswers(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
