package goroot

import (
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/keyrace/keyrace/internal/crypto"
)

// ourFiles returns keyrace's files in a Root, for every release of Go.
func ourFiles(t *testing.T) map[string][]byte {
	t.Helper()
	files := map[string][]byte{}
	for _, p := range patches {
		if err := addPackage(files, bridgePath+p.bridge); err != nil {
			t.Fatalf("%v; add a pattern for it to internal/crypto/sources.go", err)
		}
	}
	return files
}

func isTest(name string) bool { return strings.HasSuffix(name, "_test.go") }

func TestEveryNeededFileIsEmbedded(t *testing.T) {
	files := ourFiles(t)
	packages := map[string]bool{}
	for name := range files {
		if !strings.HasPrefix(name, bridgePath) {
			packages[path.Dir(name)] = true
		}
	}
	if !packages[stdPath+"symmetric/keccak"] {
		t.Fatalf("imports were not followed: %v", packages)
	}
	for name := range packages {
		entries, err := os.ReadDir(filepath.Join("../crypto", strings.TrimPrefix(name, stdPath)))
		if err != nil {
			t.Fatal(err)
		}
		for _, entry := range entries {
			file := path.Join(name, entry.Name())
			if files[file] == nil && !entry.IsDir() && !isTest(file) && !strings.HasPrefix(entry.Name(), ".") {
				t.Errorf("%s is not embedded; add a pattern for it to internal/crypto/sources.go", file)
			}
		}
	}
}

func TestNoTestIsEmbedded(t *testing.T) {
	err := fs.WalkDir(crypto.Sources, ".", func(name string, _ fs.DirEntry, err error) error {
		if isTest(name) {
			t.Errorf("%s is embedded", name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

// Each import must be in the standard library, and must not lead back to an edited package.
func TestStandardLibrarySatisfiesImports(t *testing.T) {
	needGo(t)
	imports := map[string]bool{}
	for name, text := range ourFiles(t) {
		if path.Ext(name) != ".go" {
			continue
		}
		file, err := parseSource(fstest.MapFS{name: {Data: text}}, name)
		if err != nil {
			t.Fatal(err)
		}
		for _, spec := range file.Imports {
			switch imported := importPath(spec); {
			case strings.HasPrefix(imported, stdPath):
			case strings.Contains(imported, "."):
				imports["vendor/"+imported] = true
			default:
				imports[imported] = true
			}
		}
	}
	args := slices.AppendSeq([]string{"list", "-deps"}, maps.Keys(imports))
	dependencies := strings.Fields(output(t, exec.Command("go", args...)))
	for _, p := range patches {
		if slices.Contains(dependencies, path.Dir(p.file)) {
			t.Errorf("keyrace's packages import %s, which would import them", path.Dir(p.file))
		}
	}
}
