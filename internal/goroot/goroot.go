// Package goroot puts keyrace's ML-KEM, X25519 and ML-DSA into Go's standard library.
//
// It makes a second GOROOT in the user's cache. Nearly all of it is links to the real one,
// which is never written to. The rest is:
//
//   - one edit to each of a few files of crypto/mlkem, crypto/ecdh and crypto/mldsa (patch.go),
//     made only if the code that it bypasses is code that keyrace knows (fingerprint.go);
//   - the packages in _bridge, which those files then call, and the packages of
//     internal/crypto that the bridges import (sources.go);
//   - the program in link, which marks each binary and then runs Go's linker.
//
// The bridges import Go's internal packages, so they compile only in that GOROOT.
// .ci/goroot vets and tests them there.
package goroot

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
)

// A Root is a GOROOT whose standard library runs keyrace's code.
type Root struct {
	// Dir is its folder.
	Dir string
	// Switch is a setting of GOTOOLCHAIN, made by the user, under which a go command
	// could leave Dir for another toolchain. It is empty if there is none.
	// [Root.Exec] overrides it.
	Switch string
}

// Prepare returns the Root for the toolchain that the user's go command would pick
// to run with args. It makes it in the folder cache, or in the user's cache if that
// is empty, unless it is there already.
func Prepare(ctx context.Context, cache string, args []string) (Root, error) {
	t, err := findToolchain(ctx, chdirFlag(args))
	if err != nil {
		return Root{}, err
	}
	if err := t.check(); err != nil {
		return Root{}, err
	}
	l, err := newLayout(t)
	if err != nil {
		return Root{}, err
	}
	cache, err = cacheFolder(cache)
	if err != nil {
		return Root{}, err
	}
	dir := filepath.Join(cache, "goroot", l.name())
	if err := l.ensure(ctx, dir); err != nil {
		return Root{}, fmt.Errorf("making a GOROOT in the cache: %w", err)
	}
	return Root{Dir: dir, Switch: t.switchSetting()}, nil
}

func cacheFolder(named string) (string, error) {
	if named != "" {
		return filepath.Abs(named)
	}
	user, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("%w; name a folder in KEYRACE_CACHE", err)
	}
	return filepath.Join(user, "keyrace"), nil
}
