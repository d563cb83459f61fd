package main

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

const sentinel = "\xf0 sixteen bytes\xff"

func config(packages, settings string) string {
	return packages + "packagefile runtime=r.a\nmodinfo " + strconv.Quote(sentinel+"path\tp\n"+settings+sentinel) + "\n"
}

func TestMark(t *testing.T) {
	const ours = "packagefile crypto/mlkem=a.a\npackagefile crypto/internal/keyrace/bridge/mlkem=b.a\n"
	for packages, want := range map[string]string{ours: "crypto/mlkem", "packagefile crypto/mlkem=a.a\n": "none"} {
		got, err := mark(config(packages, "build\tGOEXPERIMENT=noboringcrypto\n"), "v1")
		want = config(packages, "build\tGOEXPERIMENT=noboringcrypto\nbuild\tkeyrace=v1\nbuild\tkeyrace.packages="+want+"\n")
		if got != want || err != nil {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, setting := range []string{"GOFIPS140=latest", "GOEXPERIMENT=simd,boringcrypto", "-tags=goexperiment.boringcrypto"} {
		_, err := mark(config("", "build\t"+setting+"\n"), "v1")
		if err == nil || !strings.Contains(err.Error(), setting) {
			t.Errorf("%s: got %v", setting, err)
		}
	}
}

func TestUpgraded(t *testing.T) {
	root := t.TempDir()
	if err := os.Mkdir(filepath.Join(root, "keyrace"), 0o700); err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		file string
		want bool
	}{{"VERSION", true}, {"keyrace/go-version", false}} {
		if err := os.WriteFile(filepath.Join(root, step.file), []byte("go1.26.8"), 0o600); err != nil {
			t.Fatal(err)
		}
		if upgraded(root) != step.want {
			t.Errorf("after writing %s, upgraded is not %t", step.file, step.want)
		}
	}
}

func FuzzMark(f *testing.F) {
	f.Add(config("", "build\tGOOS=linux\n"))
	f.Add("\nmodinfo \"\"")
	f.Fuzz(func(t *testing.T, text string) {
		marked, err := mark(text, "v1")
		if err == nil && strings.Contains(text, "\nmodinfo ") && !strings.Contains(marked, "keyrace=v1") {
			t.Errorf("%q got no mark and no error", text)
		}
	})
}
