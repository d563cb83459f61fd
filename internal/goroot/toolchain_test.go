package goroot

import (
	"strings"
	"testing"
)

func TestCheck(t *testing.T) {
	for _, test := range []struct {
		toolchain
		want string
	}{
		{toolchain{GOVERSION: "go1.26.0", GOFIPS140: "off"}, ""},
		{toolchain{GOVERSION: "go1.27rc1"}, ""},
		{toolchain{GOVERSION: "go1.26.8 X:nodwarf5"}, ""},
		{toolchain{GOVERSION: "go1.27.3-X:nodwarf5", GOEXPERIMENT: "noboringcrypto"}, ""},
		{toolchain{GOVERSION: "go1.25.9"}, "supports go1.26 and go1.27"},
		{toolchain{GOVERSION: "go1.28-devel_0123456 Mon Jan 4"}, "supports go1.26 and go1.27"},
		{toolchain{GOVERSION: "go1.260"}, "supports"},
		{toolchain{}, "supports"},
		{toolchain{GOVERSION: "go1.26.8", GOFIPS140: "latest"}, "GOFIPS140=latest"},
		{toolchain{GOVERSION: "go1.26.8", GOEXPERIMENT: "simd,boringcrypto"}, "BoringCrypto"},
	} {
		err := test.check()
		if (err == nil) != (test.want == "") || (err != nil && !strings.Contains(err.Error(), test.want)) {
			t.Errorf("%+v: got %v, want %q", test.toolchain, err, test.want)
		}
	}
}

func TestChdirFlag(t *testing.T) {
	for args, want := range map[string]string{
		"":                 ".",
		"build":            ".",
		"build -C":         ".",
		"-C a build":       "a",
		"--C=a build":      "a",
		"build -C a ./...": "a",
		"mod tidy -C=a":    "a",
		"mod -C a tidy":    "a",
		"run . -C a":       ".",
		"test -v -C a":     ".",
	} {
		if got := chdirFlag(strings.Fields(args)); got != want {
			t.Errorf("go %s: got %q, want %q", args, got, want)
		}
	}
}
