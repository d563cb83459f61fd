// Command link stands in for Go's linker in the GOROOT that keyrace makes. It adds keyrace's
// mark to a binary's build information, which go version -m shows, and then runs Go's linker.
//
// A build tag or a flag of the linker would be simpler, but the user's own -tags, -ldflags
// or GOFLAGS would replace it. The user's toolchain compiles this file alone, so it imports
// only the standard library.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

func main() {
	err := run(os.Args[1:])
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.Exited() {
		os.Exit(exit.ExitCode())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "keyrace:", err)
		os.Exit(2)
	}
}

func run(args []string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	root := filepath.Join(self, "../../../..") // This is pkg/tool/OS_ARCH/link.
	version, err := os.ReadFile(filepath.Join(root, "keyrace/version"))
	if err != nil {
		return err
	}
	if upgraded(root) {
		return errors.New("the toolchain has changed since this GOROOT was made; run keyrace goroot again")
	}
	linker := exec.Command(filepath.Join(root, "keyrace", filepath.Base(self)), args...)
	linker.Stderr = os.Stderr

	// The go command keys its cache by this line, and must not take a binary without the mark for one with it.
	if slices.Equal(args, []string{"-V=full"}) {
		line, err := linker.Output()
		if err != nil {
			return err
		}
		_, err = fmt.Printf("%s keyrace=%s\n", bytes.TrimSpace(line), version)
		return err
	}
	if err := markFile(args, string(version)); err != nil {
		return err
	}
	linker.Stdin, linker.Stdout = os.Stdin, os.Stdout
	return linker.Run()
}

// upgraded reports whether the links in root now lead to another release than its edited files came from.
func upgraded(root string) bool {
	// A toolchain that was built from source has no VERSION, and then both are empty.
	then, _ := os.ReadFile(filepath.Join(root, "keyrace/go-version"))
	now, _ := os.ReadFile(filepath.Join(root, "VERSION"))
	return !bytes.Equal(then, now)
}

// markFile rewrites the file in which the go command lists the packages and the build information.
func markFile(args []string, version string) error {
	if len(args) == 1 && strings.HasPrefix(args[0], "@") {
		return errors.New("the linker's arguments are too long for keyrace to mark the binary; shorten -ldflags")
	}
	flag := slices.Index(args, "-importcfg")
	if flag < 0 || flag+1 == len(args) {
		return nil
	}
	text, err := os.ReadFile(args[flag+1])
	if err != nil {
		return err
	}
	config := string(text)
	marked, err := mark(config, version)
	if err != nil {
		return err
	}
	if len(replaced(config)) == 0 && slices.ContainsFunc(schemes, func(s scheme) bool { return links(config, s.public) }) {
		fmt.Fprintln(os.Stderr, "keyrace: this binary keeps Go's own cryptography, because keyrace has no kernels for its packages on this target, or with these tags")
	}
	return os.WriteFile(args[flag+1], []byte(marked), 0o600)
}

// A scheme is a package of the standard library, and the bridge that it may call.
type scheme struct{ public, bridge string }

var schemes = []scheme{{"crypto/ecdh", "x25519"}, {"crypto/mldsa", "mldsa"}, {"crypto/mlkem", "mlkem"}}

func links(config, path string) bool { return strings.Contains(config, "packagefile "+path+"=") }

// replaced names the packages that run keyrace's code.
func replaced(config string) []string {
	var paths []string
	for _, s := range schemes {
		if links(config, "crypto/internal/keyrace/bridge/"+s.bridge) {
			paths = append(paths, s.public)
		}
	}
	return paths
}

// mark returns config with two more settings in its build information.
func mark(config, version string) (string, error) {
	const sentinelSize = 16 // The information lies between two sentinels.
	before, rest, found := strings.Cut(config, "\nmodinfo ")
	if !found {
		return config, nil
	}
	quoted, after, _ := strings.Cut(rest, "\n")
	info, err := strconv.Unquote(quoted)
	if err != nil || len(info) < 2*sentinelSize {
		return "", errors.New("the go command wrote its build information in a form that keyrace does not know")
	}
	if err := refuseValidated(info); err != nil {
		return "", err
	}
	packages := strings.Join(replaced(config), ",")
	if packages == "" {
		packages = "none"
	}
	end := len(info) - sentinelSize
	info = info[:end] + "build\tkeyrace=" + version + "\nbuild\tkeyrace.packages=" + packages + "\n" + info[end:]
	return before + "\nmodinfo " + strconv.Quote(info) + "\n" + after, nil
}

// refuseValidated refuses a build that asks for validated cryptography. keyrace go
// refuses it sooner, but takes no part in a build that only uses the GOROOT.
func refuseValidated(info string) error {
	for line := range strings.SplitSeq(info, "\n") {
		setting, ok := strings.CutPrefix(line, "build\t")
		if !ok {
			continue
		}
		key, value, _ := strings.Cut(setting, "=")
		values := strings.Split(value, ",")
		boring := slices.Contains(values, "boringcrypto") || slices.Contains(values, "goexperiment.boringcrypto")
		if key == "GOFIPS140" || boring {
			return fmt.Errorf("%s asks for validated cryptography, and keyrace's code is not validated; build with plain go", setting)
		}
	}
	return nil
}
