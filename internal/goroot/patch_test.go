package goroot

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

// changedFS is a file system with one file changed.
type changedFS struct {
	fs.FS
	changed fstest.MapFS
}

func (c changedFS) ReadFile(name string) ([]byte, error) {
	if file, ok := c.changed[name]; ok {
		return file.Data, nil
	}
	return fs.ReadFile(c.FS, name)
}

// A patch release may change anything but the code that a bridge stands in for.
func TestChangedSource(t *testing.T) {
	tc := needGo(t)
	src := os.DirFS(filepath.Join(tc.GOROOT, "src"))
	const inner, outer, x25519 = "crypto/internal/fips140/mlkem/mlkem768.go", "crypto/mlkem/mlkem.go", "crypto/ecdh/x25519.go"
	for _, test := range []struct {
		name, file, function, insert string
		refused                      bool
	}{
		{"a comment", inner, "parseEK", "\n// A remark.\n\n", false},
		{"arithmetic", inner, "pkeEncrypt", "println();", false},
		{"a check that stays", x25519, "ecdh", "println();", false},
		{"a check in the wrapper", outer, "Decapsulate", "println();", false},
		{"a bypassed check", inner, "parseEK", "println();", true},
		{"a bypassed method", inner, "Decapsulate", "println();", true},
		{"a new call", outer, "GenerateKey768", "mlkem.GenerateKeyInternal768(nil, nil);", true},
		{"the ladder", x25519, "x25519ScalarMult", "println();", true},
		{"bad syntax", x25519, "ecdh", "(", true},
	} {
		t.Run(test.name, func(t *testing.T) {
			file, err := parseSource(src, test.file)
			if err != nil {
				t.Fatal(err)
			}
			var edits []edit
			for _, function := range file.functions() {
				if function.Name.Name == test.function {
					edits = append(edits, insertion(function.Body.Lbrace+1, test.insert))
				}
			}
			if len(edits) == 0 {
				t.Fatalf("%s has no %s", test.file, test.function)
			}
			_, err = changedSources(changedFS{src, fstest.MapFS{test.file: {Data: file.edited(edits...)}}}, tc.version())
			refused := err != nil && strings.Contains(err.Error(), "does not know the source of crypto/")
			if refused != test.refused {
				t.Errorf("got the error %v", err)
			}
		})
	}

	t.Run("CRLF", func(t *testing.T) {
		text, err := fs.ReadFile(src, x25519)
		if err != nil {
			t.Fatal(err)
		}
		text = bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))
		if _, err := changedSources(changedFS{src, fstest.MapFS{x25519: {Data: text}}}, tc.version()); err != nil {
			t.Error(err)
		}
	})
	t.Run("no source", func(t *testing.T) {
		if _, err := changedSources(fstest.MapFS{}, tc.version()); err == nil {
			t.Error("got no error")
		}
	})
}
