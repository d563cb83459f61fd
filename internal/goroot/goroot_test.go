package goroot

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
)

// sharedCache holds the Root of the tests that do not change it.
var sharedCache string

func TestMain(m *testing.M) {
	var err error
	sharedCache, err = os.MkdirTemp("", "keyrace-goroot")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(sharedCache)
	m.Run()
}

func needGo(t *testing.T) toolchain {
	t.Helper()
	if testing.Short() {
		t.Skip("needs the go command, which an emulator lacks")
	}
	tc, err := findToolchain(t.Context(), ".")
	if err != nil {
		t.Fatal(err)
	}
	if err := tc.check(); err != nil {
		t.Skip(err)
	}
	return tc
}

func prepare(t *testing.T, cache string) Root {
	t.Helper()
	needGo(t)
	root, err := Prepare(t.Context(), cache, nil)
	if err != nil {
		t.Fatal(err)
	}
	return root
}

// output runs a command in testdata, with more variables in its environment.
func output(t *testing.T, command *exec.Cmd, variables ...string) string {
	t.Helper()
	text, err := try(command, variables...)
	if err != nil {
		t.Fatalf("%v: %v\n%s", command, err, text)
	}
	return text
}

func try(command *exec.Cmd, variables ...string) (string, error) {
	command.Env = append(command.Environ(), variables...)
	command.Dir = "testdata"
	text, err := command.CombinedOutput()
	return string(text), err
}

// buildTranscript links the program in testdata/transcript, and returns its path.
func buildTranscript(t *testing.T, goCommand func(...string) *exec.Cmd, flags ...string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), executable("transcript"))
	output(t, goCommand(append([]string{"test", "-c", "-vet=off", "-o", program, "./transcript"}, flags...)...))
	return program
}

func plainGo(args ...string) *exec.Cmd { return exec.Command("go", args...) }

func TestProgramSeesNoDifference(t *testing.T) {
	root := prepare(t, sharedCache)
	plain := buildTranscript(t, plainGo, "-ldflags=-s")
	ours := buildTranscript(t, root.Command, "-tags=own", "-ldflags=-s")
	for _, variable := range []string{"KEYRACE_ISA=", "KEYRACE_ISA=generic", "GODEBUG=fips140=on"} {
		want, got := output(t, exec.Command(plain), variable), output(t, exec.Command(ours), variable)
		if got != want || !strings.Contains(got, "low order point") {
			t.Errorf("with %s, go prints\n%s\nand keyrace go prints\n%s", variable, want, got)
		}
	}

	marks := []string{"build\tkeyrace=devel\n", "build\t-tags=own\n"}
	if runtime.GOARCH == "amd64" {
		marks = append(marks, "build\tkeyrace.packages=crypto/ecdh,", ",crypto/mlkem\n")
	}
	info := output(t, plainGo("version", "-m", ours))
	for _, mark := range marks {
		if !strings.Contains(info, mark) {
			t.Errorf("go version -m lacks %q:\n%s", mark, info)
		}
	}
}

func TestTargets(t *testing.T) {
	root := prepare(t, sharedCache)
	for _, test := range []struct{ arch, tags, want string }{
		{"amd64", "", "cpu mlkem x25519"},
		{"arm64", "", "cpu mlkem"},
		{"amd64", "purego", ""},
		{"s390x", "", ""},
	} {
		list := root.Command("list", "-deps", "-tags="+test.tags, "crypto/mlkem", "crypto/ecdh")
		var got []string
		for name := range strings.FieldsSeq(output(t, list, "GOOS=linux", "GOARCH="+test.arch)) {
			if bridge, ok := strings.CutPrefix(name, bridgePath); ok {
				got = append(got, bridge)
			}
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("%s with the tags %q has the bridges %q, want %q", test.arch, test.tags, got, test.want)
		}
	}
}

func TestPatternsFindTheStandardLibrary(t *testing.T) {
	root := prepare(t, sharedCache)
	var got strings.Builder
	for line := range strings.Lines(output(t, root.Command("list", "std"))) {
		if !strings.HasPrefix(line, stdPath) {
			got.WriteString(line)
		}
	}
	if want := output(t, plainGo("list", "std")); got.String() != want {
		t.Errorf("got\n%s\nwant\n%s", &got, want)
	}
}

// The go command in the folder needs no variable to find it, and keeps to its toolchain.
func TestFolderAlone(t *testing.T) {
	root := prepare(t, sharedCache)
	command := exec.Command(filepath.Join(root.Dir, executable("bin/go")), "env", "GOROOT", "GOTOOLCHAIN")
	got := strings.Split(output(t, command, "GOROOT=", "GOTOOLCHAIN=", "GOENV=off"), "\n")
	if filepath.Base(got[0]) != filepath.Base(root.Dir) || got[1] != "local" {
		t.Errorf("go env prints %q", got)
	}

	t.Setenv("GOROOT", root.Dir)
	t.Setenv("PATH", filepath.Join(root.Dir, "bin")+string(filepath.ListSeparator)+os.Getenv("PATH"))
	t.Setenv("GOTOOLCHAIN", "path")
	if nested, want := prepare(t, sharedCache), (Root{root.Dir, "path"}); nested != want {
		t.Errorf("inside a Root, got %+v, want %+v", nested, want)
	}
}

func TestManyAtOnceAndRepair(t *testing.T) {
	needGo(t)
	cache := filepath.Join(t.TempDir(), "a cache")
	var group sync.WaitGroup
	for range 3 {
		group.Go(func() {
			root, err := Prepare(t.Context(), cache, nil)
			if err == nil {
				_, err = try(root.Command("tool", "link", "-V=full"))
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()

	root := prepare(t, cache)
	edited, linked := filepath.Join(root.Dir, "src/crypto/mlkem/mlkem_keyrace.go"), filepath.Join(root.Dir, "src/fmt/print.go")
	for name, damage := range map[string]func() error{
		edited: func() error { return os.Truncate(edited, 0) },
		linked: func() error { return os.Remove(linked) },
	} {
		if err := damage(); err != nil {
			t.Fatal(err)
		}
		prepare(t, cache)
		if text, err := os.ReadFile(name); len(text) == 0 {
			t.Errorf("%s was not repaired: %v", name, err)
		}
	}
}

// smallToolchain returns a GOROOT with a few files, and the sources that keyrace edits.
func smallToolchain(t *testing.T) toolchain {
	t.Helper()
	tc := needGo(t)
	dir := t.TempDir()
	for _, name := range []string{"VERSION", "src/crypto/ecdh", "src/crypto/mlkem", "src/crypto/internal/fips140/mlkem", "src/crypto/internal/fips140/mldsa", "src/crypto/mldsa", "lib/wasm"} {
		err := copyAll(filepath.Join(tc.GOROOT, name), filepath.Join(dir, name))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			t.Fatal(err)
		}
	}
	tc.GOROOT = dir
	return tc
}

func TestNameFollowsTheToolchain(t *testing.T) {
	tc := smallToolchain(t)
	seen := map[string]string{}
	note := func(change string, err error) {
		t.Helper()
		l, layoutErr := newLayout(tc)
		if err := errors.Join(err, layoutErr); err != nil {
			t.Fatal(err)
		}
		if earlier, ok := seen[l.name()]; ok {
			t.Errorf("%s and %s share a Root", earlier, change)
		}
		seen[l.name()] = change
	}
	note("the first", nil)
	note("an upgrade", writeFile(filepath.Join(tc.GOROOT, "VERSION"), []byte("go1.26.99"), 0o644))
	note("a new file", writeFile(filepath.Join(tc.GOROOT, "src/crypto/new.go"), nil, 0o644))
	note("a changed file", writeFile(filepath.Join(tc.GOROOT, "src/crypto/new.go"), []byte("package crypto"), 0o644))
	old := tc.GOROOT
	tc.GOROOT = filepath.Join(t.TempDir(), "moved")
	note("a move", os.Rename(old, tc.GOROOT))
}

func TestCopiesWithoutLinks(t *testing.T) {
	l, err := newLayout(smallToolchain(t))
	if err != nil {
		t.Fatal(err)
	}
	symlink = func(string, string) error { return errors.ErrUnsupported }
	defer func() { symlink = os.Symlink }()
	dir := t.TempDir()
	for _, m := range l.mirrored {
		if err := m.write(l.original(m.from), filepath.Join(dir, m.to)); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.RemoveAll(l.GOROOT); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"VERSION", "src/crypto/ecdh/ecdh.go", "lib/wasm/wasm_exec.js"} {
		if text, err := os.ReadFile(filepath.Join(dir, name)); len(text) == 0 {
			t.Errorf("%s was not copied: %v", name, err)
		}
	}
}
