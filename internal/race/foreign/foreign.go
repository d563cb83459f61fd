// Package foreign knows the C libraries that keyrace can race: how to find each,
// how to tell it by its symbols, and which adapter drives it.
package foreign

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/measure/stopwatch"
	"github.com/keyrace/keyrace/internal/race/dynlib"
	"github.com/keyrace/keyrace/internal/race/peer/gmp"
	"github.com/keyrace/keyrace/internal/race/peer/liboqs"
	"github.com/keyrace/keyrace/internal/race/peer/openssl"
)

// A Kind is a library that has an adapter.
type Kind struct {
	// Name is its impl name, and Advice says how to get it.
	Name, Advice string
	// symbol is a function by which it is told from other libraries.
	symbol string
	// Its file is called libSTEM, with one of the versions; "" stands for no version.
	stem     string
	versions []string
	// load returns the library's version and code, in the same order every time. A
	// scheme with no Kind is just a name, and is left out unless the catalog has it.
	load func(dynlib.Library) (version string, impls []bench.Implementation, err error)
}

// Kinds lists each library before any that it may depend on, because the symbols
// of its dependencies are found in it too.
var Kinds = []Kind{{
	Name: "liboqs", symbol: "OQS_KEM_new", stem: "oqs", load: liboqs.Load,
	versions: []string{"", "12", "11", "10", "9", "8", "7", "6", "5", "4", "3"},
	Advice: "build github.com/open-quantum-safe/liboqs with cmake -DBUILD_SHARED_LIBS=ON, " +
		"then install it or name it with --lib",
}, {
	// macOS ends a process that loads its own libcrypto, which has no version.
	Name: "openssl", symbol: "EVP_PKEY_new", stem: "crypto", load: openssl.Load,
	versions: []string{"4", "3"},
	Advice: "install OpenSSL 3 or 4 (apt install libssl3, brew install openssl), " +
		"or name a libcrypto with --lib; ML-KEM needs 3.5",
}, {
	Name: "gmp", symbol: "__gmpz_powm", stem: "gmp", load: gmp.Load,
	versions: []string{"10"},
	Advice:   "install GMP (apt install libgmp10, brew install gmp), or name it with --lib",
}}

// Unavailable returns why this program cannot load libraries, or nil if it can.
func Unavailable() error { return dynlib.Unavailable() }

// Find loads a kind of library from the system's library path, and returns its
// code as [Open] does. If the system has none, there is no code and no error.
// A file that exists but cannot be used is an error, unless a later one can be.
func Find(name string) ([]bench.Implementation, error) {
	i := slices.IndexFunc(Kinds, func(kind Kind) bool { return kind.Name == name })
	if i < 0 {
		return nil, fmt.Errorf("no library is called %q", name)
	}
	kind := Kinds[i]
	var firstErr error
	for _, file := range kind.files(runtime.GOOS) {
		library, err := dynlib.Open(file)
		switch {
		case err == nil && library.Has(kind.symbol):
			return kind.implementations(library)
		case err == nil:
			firstErr = cmp.Or(firstErr, fmt.Errorf("%s has no function %s", file, kind.symbol))
		case !dynlib.IsAbsent(file, err):
			firstErr = cmp.Or(firstErr, fmt.Errorf("%s cannot be loaded (%w)", file, err))
		}
	}
	return nil, firstErr
}

// files returns the names to try on a system: on the library path, then where
// installers put what that path may not reach.
func (k Kind) files(system string) []string {
	folders := []string{"", "/usr/local/lib/", "/usr/local/lib64/"}
	if system == "darwin" {
		// macOS seeks a bare name in the current folder too, so each name gets a folder.
		folders = nil
		for _, folder := range slices.Concat(dynlib.SearchPath("DYLD_LIBRARY_PATH"), dynlib.SearchPath("DYLD_FALLBACK_LIBRARY_PATH")) {
			folders = append(folders, folder+"/")
		}
		folders = append(folders, "/opt/homebrew/lib/", "/usr/local/lib/", "/opt/local/lib/")
	}
	var files []string
	for _, folder := range folders {
		for _, version := range k.versions {
			if version != "" {
				version = "." + version
			}
			if system == "darwin" {
				files = append(files, folder+"lib"+k.stem+version+".dylib")
			} else {
				files = append(files, folder+"lib"+k.stem+".so"+version)
			}
		}
	}
	return files
}

// Open loads a library of any kind into this process, and returns its code. The
// Build of each implementation is the library's file.
func Open(path string) ([]bench.Implementation, error) {
	library, err := dynlib.Open(path)
	if err != nil {
		return nil, fmt.Errorf("it cannot be loaded (%s); %s", strings.TrimPrefix(err.Error(), path+": "), libAdvice())
	}
	for _, kind := range Kinds {
		if library.Has(kind.symbol) {
			return kind.implementations(library)
		}
	}
	return nil, fmt.Errorf("keyrace has no adapter for this library; %s, and --submission takes a folder of C code", libAdvice())
}

func libAdvice() string {
	var names []string
	for _, kind := range Kinds {
		names = append(names, "lib"+kind.stem)
	}
	return "--lib takes a shared library for this machine (" + strings.Join(names, ", ") + ")"
}

func (k Kind) implementations(library dynlib.Library) ([]bench.Implementation, error) {
	version, impls, err := k.load(library)
	if err != nil {
		return nil, err
	}
	if len(impls) == 0 {
		return nil, errors.New("it has no scheme enabled")
	}
	file := library.FileOf(k.symbol)
	for i := range impls {
		impls[i].Name, impls[i].Version, impls[i].Build = k.Name, version, file
		impls[i].Timer = cTimer{bench.NewTimer(impls[i], nil)}
	}
	return impls, nil
}

// A cTimer times C code.
type cTimer struct{ bench.Timer }

func (t cTimer) Time(ctx context.Context, op string, n, threads int) (time.Duration, error) {
	batch, err := t.TimeBatch(ctx, op, n, threads)
	return batch.Time, err
}

// TimeBatch keeps its goroutine on one thread from then on, as a C program would be.
// The C heap and OpenSSL's generator have state for each thread, which would be
// out of the CPU's cache each time the goroutine moved to another.
func (t cTimer) TimeBatch(ctx context.Context, op string, n, threads int) (stopwatch.Batch, error) {
	runtime.LockOSThread()
	return stopwatch.TimeBatch(ctx, t.Timer, op, n, threads)
}

// Memory measures nothing, as Go's counters see neither C's heap nor its stack.
func (cTimer) Memory(context.Context, string, int) (bench.Memory, error) { return bench.Memory{}, nil }
