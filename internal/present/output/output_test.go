package output

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/keyrace/keyrace/internal/testenv"
)

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := (File{Path: path}).Write([]byte(text)); err != nil {
		t.Fatal(err)
	}
}

func symlink(t *testing.T, to, path string) {
	t.Helper()
	if err := os.Symlink(to, path); err != nil {
		t.Skip(err)
	}
}

func TestCheckLeavesNothing(t *testing.T) {
	folder := t.TempDir()
	if err := (File{Path: filepath.Join(folder, "new")}).Check(); err != nil {
		t.Fatal(err)
	}
	if left, _ := os.ReadDir(folder); len(left) > 0 {
		t.Errorf("the check left %v", left)
	}
}

func TestLinksSurvive(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.MkdirAll("deep/er", 0o700); err != nil {
		t.Fatal(err)
	}
	symlink(t, "deep/er", "short")
	symlink(t, "../target", "short/second")
	symlink(t, "short/second", "first")
	for _, text := range []string{"new", "replaced"} {
		writeFile(t, "first", text)
		if got, _ := os.ReadFile("deep/target"); string(got) != text {
			t.Errorf("the links' target holds %q, want %q", got, text)
		}
	}
	symlink(t, "loop", "loop")
	symlink(t, "absent/file", "dangling")
	for _, path := range []string{"loop", "dangling", "short", "absent/"} {
		if (File{Path: path}).Check() == nil {
			t.Errorf("%s passed the check", path)
		}
	}
}

func TestOnlyResultsReplaceResults(t *testing.T) {
	const race = `{"format": "keyrace/1", "results": [{"id": "a"}]}`
	for text, kept := range map[string]bool{
		race:                                    true,
		race[:40]:                               true,
		`{"results":[{}],"format":"keyrace/2"}`: true,
		testenv.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(race)): true,
		`{"format": "keyrace/1", "schemes": []}`:                                                    false,
		`{"results": []}`:                                                                           false,
	} {
		path := filepath.Join(t.TempDir(), "file")
		writeFile(t, path, text)
		if err := (File{Path: path}).Write([]byte("a table")); (err != nil) != kept {
			t.Errorf("replacing %q: %v", text, err)
		}
		if got, _ := os.ReadFile(path); (string(got) == text) != kept {
			t.Errorf("%q became %q", text, got)
		}
		if err := (File{Path: path, Results: true}).Write([]byte(race)); err != nil {
			t.Error(err)
		}
	}
}

func TestAnInputIsKeptUnderEveryName(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "input", "precious")
	symlink(t, "input", "soft")
	if err := os.Link("input", "hard"); err != nil {
		t.Skip(err)
	}
	names := []string{"./input", "soft", "hard", testenv.Must(filepath.Abs("input"))}
	for _, path := range names {
		for _, input := range names {
			err := File{Path: path, Results: true, Inputs: []string{"absent", input}}.Write(nil)
			if err == nil || !strings.Contains(err.Error(), "overwrite the input") {
				t.Errorf("writing %s over %s: %v", path, input, err)
			}
		}
	}
}
