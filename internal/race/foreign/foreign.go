// Package foreign knows the C libraries that keyrace can race: how to find each,
// how to tell it by its symbols, and which adapter drives it.
package foreign

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/measure/stopwatch"
	"github.com/keyrace/keyrace/internal/race/cmemory"
	"github.com/keyrace/keyrace/internal/race/dynlib"
)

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
	symbol := kind.symbols[0]
	var firstErr error
	for _, file := range kind.files(runtime.GOOS) {
		library, err := dynlib.Open(file)
		switch {
		case err == nil && library.Has(symbol):
			return kind.implementations(library, symbol)
		case err == nil:
			firstErr = cmp.Or(firstErr, fmt.Errorf("%s has no function %s", file, symbol))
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

// implementations returns a library's code. symbol is one that the library itself defines.
func (k Kind) implementations(library dynlib.Library, symbol string) ([]bench.Implementation, error) {
	version, impls, err := k.load(library)
	if err != nil {
		return nil, err
	}
	if len(impls) == 0 {
		return nil, fmt.Errorf("it is %s, but has no scheme enabled with all the functions that a race needs", k.Name)
	}
	return label(impls, k.Name, version, library.FileOf(symbol)), nil
}

// label says whose code this is, and gives it its timer.
func label(impls []bench.Implementation, name, version, file string) []bench.Implementation {
	for i := range impls {
		impls[i].Name, impls[i].Version, impls[i].Build = name, version, file
		impls[i].Timer = newCTimer(impls[i])
	}
	return impls
}

// A cTimer times C code.
type cTimer struct {
	bench.Timer
	impl bench.Implementation
}

func newCTimer(impl bench.Implementation) cTimer { return cTimer{bench.NewTimer(impl, nil), impl} }

func (t cTimer) WithMessageBytes(n int) bench.Timer {
	t.impl.MessageBytes = n
	return newCTimer(t.impl)
}

func (t cTimer) Time(ctx context.Context, op string, n, threads int) (time.Duration, error) {
	batch, err := t.TimeBatch(ctx, op, n, threads)
	return batch.Time, err
}

// TimeBatch keeps its goroutine on one thread from then on, as a C program would be.
// The C heap and OpenSSL's generator have state for each thread, which would be
// out of the CPU's cache each time the goroutine moved to another.
func (t cTimer) TimeBatch(ctx context.Context, op string, n, threads int) (stopwatch.Batch, error) {
	stopInterruptions()
	runtime.LockOSThread()
	return stopwatch.TimeBatch(ctx, t.Timer, op, n, threads)
}

// Memory measures what the library uses, and leaves out the Go code that calls it.
func (t cTimer) Memory(ctx context.Context, op string, n int) (bench.Memory, error) {
	return cmemory.Measure(func() error {
		_, err := t.Time(ctx, op, 1, 1)
		return err
	}, n)
}
