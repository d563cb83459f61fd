package goroot

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// releases are the releases of Go that keyrace is tested in.
var releases = []string{"go1.26", "go1.27"}

// A toolchain is an installation of Go, with the user's settings, as go env describes it.
type toolchain struct {
	GOROOT, GOVERSION, GOHOSTOS, GOHOSTARCH string
	GOTOOLCHAIN, GOENV, GOFLAGS             string
	GOFIPS140, GOEXPERIMENT                 string
	GOCACHE, GOMODCACHE                     string
}

// findToolchain asks the user's go command which toolchain it picks in the folder dir.
// That follows GOTOOLCHAIN and go.mod, and downloads the toolchain if they say so.
func findToolchain(ctx context.Context, dir string) (toolchain, error) {
	t, err := describe(ctx, "go", dir)
	if err != nil {
		return toolchain{}, err
	}
	origin, err := os.ReadFile(filepath.Join(t.GOROOT, originFile))
	if err != nil {
		return t, nil
	}
	// The go command is already that of a Root, as it is under keyrace go generate.
	// The toolchain behind it may have been upgraded since.
	return describe(ctx, filepath.Join(string(origin), executable("bin/go")), dir, "GOROOT="+string(origin))
}

// describe runs go env, with more variables in its environment.
func describe(ctx context.Context, goCommand, dir string, variables ...string) (toolchain, error) {
	command := exec.CommandContext(ctx, goCommand, "env", "-C", dir, "-json",
		"GOROOT", "GOVERSION", "GOHOSTOS", "GOHOSTARCH", "GOTOOLCHAIN", "GOENV", "GOFLAGS",
		"GOFIPS140", "GOEXPERIMENT", "GOCACHE", "GOMODCACHE")
	command.Env = append(os.Environ(), variables...)
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err != nil {
		return toolchain{}, fmt.Errorf("asking the go command for its toolchain: %w", errors.Join(ctx.Err(), err))
	}
	var t toolchain
	if err := json.Unmarshal(output, &t); err != nil {
		return toolchain{}, fmt.Errorf("reading the output of go env: %w", err)
	}
	return t, nil
}

// chdirFlag returns the folder in which the go command runs, given its arguments.
// It takes -C only as the first flag, before or after the name of the subcommand.
func chdirFlag(args []string) string {
	words := 0
	switch {
	case len(args) > 1 && (args[0] == "mod" || args[0] == "work") && !strings.HasPrefix(args[1], "-"):
		words = 2
	case len(args) > 0 && !strings.HasPrefix(args[0], "-"):
		words = 1
	}
	flags := args[words:]
	if len(flags) == 0 {
		return "."
	}
	name, value, joined := strings.Cut(flags[0], "=")
	switch {
	case name != "-C" && name != "--C":
		return "."
	case joined:
		return value
	case len(flags) > 1:
		return flags[1]
	}
	return "."
}

// version returns the toolchain's version without a vendor's suffix, such as go1.26.8.
func (t toolchain) version() string {
	name, _, _ := strings.Cut(t.GOVERSION, " ")
	name, _, _ = strings.Cut(name, "-")
	return name
}

// check refuses a toolchain or a setting that keyrace's code must not be built with.
func (t toolchain) check() error {
	if !slices.Contains(releases, version.Lang(t.version())) {
		return fmt.Errorf("the go command is %s, and this keyrace supports %s; pick one of those with GOTOOLCHAIN, or look for a newer keyrace",
			t.GOVERSION, strings.Join(releases, " and "))
	}
	if t.GOFIPS140 != "" && t.GOFIPS140 != "off" {
		return fmt.Errorf("GOFIPS140=%s asks for Go's FIPS 140 module, and keyrace's code is not validated; unset it, or build with plain go", t.GOFIPS140)
	}
	if slices.Contains(strings.Split(t.GOEXPERIMENT, ","), "boringcrypto") {
		return errors.New("GOEXPERIMENT=boringcrypto asks for BoringCrypto, and keyrace's code is not validated; unset it, or build with plain go")
	}
	return nil
}

// switchSetting returns GOTOOLCHAIN if the user has set it, and if it allows a switch.
// The go.env of a Root says local, but the user's own setting overrides that file.
func (t toolchain) switchSetting() string {
	written, _ := os.ReadFile(t.GOENV) // Most users have no such file.
	set := os.Getenv("GOTOOLCHAIN") != "" || bytes.Contains(written, []byte("GOTOOLCHAIN="))
	if !set || t.GOTOOLCHAIN == "local" {
		return ""
	}
	return t.GOTOOLCHAIN
}
