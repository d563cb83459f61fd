package assure

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/keyrace/keyrace/internal/assure/listing"
)

const module = "github.com/keyrace/keyrace/"

var architectures = []string{"amd64", "arm64"}

var root, _ = filepath.Abs("../..")

func optIn(t *testing.T) {
	t.Helper()
	if os.Getenv("KEYRACE_ASSURE") == "" {
		t.Skip("set KEYRACE_ASSURE=1 to run this; see docs/security.md")
	}
}

// run runs a command in dir and returns its output. Leading words may set variables.
func run(t *testing.T, dir string, words ...string) string {
	t.Helper()
	environment := append(os.Environ(), "CGO_ENABLED=0")
	for strings.Contains(words[0], "=") {
		environment = append(environment, words[0])
		words = words[1:]
	}
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), words[0], words[1:]...)
	cmd.Env = environment
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%.300s: %v\n%s%s", strings.Join(words, " "), err, out[max(0, len(out)-4000):], &stderr)
	}
	return string(out)
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// after returns the rest of each line that starts with prefix.
func after(prefix, text string) (rests []string) {
	for line := range strings.Lines(text) {
		if rest, ok := strings.CutPrefix(strings.TrimSpace(line), prefix); ok {
			rests = append(rests, rest)
		}
	}
	return rests
}

// An overlay has the text that a build sees in place of files, by path from the root.
type overlay map[string]string

func (o overlay) read(t *testing.T, file string) string {
	t.Helper()
	if text, ok := o[file]; ok {
		return text
	}
	return read(t, filepath.Join(root, file))
}

// shippedFiles lists the library's files under dir whose names have a suffix, by path from the root.
func shippedFiles(t *testing.T, dir, suffix string) (paths []string) {
	t.Helper()
	err := fs.WalkDir(os.DirFS(root), dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == "." {
			return err
		}
		name := entry.Name()
		ignoredByGo := name[0] == '.' || name[0] == '_' || name == "testdata"
		switch {
		case entry.IsDir() && (ignoredByGo || path == "internal/assure" || path == "asm"):
			return fs.SkipDir
		case !ignoredByGo && strings.HasSuffix(name, suffix) && !strings.HasSuffix(name, "_test.go"):
			paths = append(paths, path)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return paths
}

// flag writes the overlay out, and returns the go command's flag for it.
func (o overlay) flag(t *testing.T) string {
	t.Helper()
	dir, replace := t.TempDir(), map[string]string{}
	for file, text := range o {
		replace[filepath.Join(root, file)] = filepath.Join(dir, file)
		write(t, filepath.Join(dir, file), text)
	}
	index, err := json.Marshal(map[string]any{"Replace": replace})
	if err != nil {
		t.Fatal(err)
	}
	write(t, filepath.Join(dir, "overlay.json"), string(index))
	return fmt.Sprintf("-overlay=%s/overlay.json", dir)
}

func disassemble(t *testing.T, objdump, program string) string {
	t.Helper()
	return run(t, root, append(append([]string{objdump}, listing.Arguments...), program)...)
}

// publicPackages lists the top folders of what users import, outside research/.
func publicPackages(t *testing.T) (paths []string) {
	t.Helper()
	for _, path := range strings.Fields(run(t, root, "go", "list", "./...")) {
		top, _, _ := strings.Cut(strings.TrimPrefix(path, module), "/")
		switch top {
		case "bench", "cmd", "examples", "internal", "research":
		default:
			paths = append(paths, top)
		}
	}
	return slices.Compact(paths)
}
