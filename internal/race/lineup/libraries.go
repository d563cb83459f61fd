package lineup

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/race/foreign"
	"github.com/keyrace/keyrace/internal/race/linker"
)

// A Library is a C library that was loaded, or looked for and not loaded.
type Library struct {
	// Name and Build are those of its rows.
	Name, Build, File string
	// Problem says why it takes no part, and how to cure that.
	Problem error

	impls []bench.Implementation
	// loadable is the file that a child loads, which is another if File had to be linked.
	loadable string
}

// addLibraries adds the libraries named, and then the system's of each other kind.
func (l *Lineup) addLibraries(ctx context.Context, request Request) error {
	for _, path := range request.Libraries {
		if err := l.loadFile(ctx, request, path); err != nil {
			return fmt.Errorf("--lib %s: %w", path, err)
		}
	}
	if err := l.addPair(ctx, request); err != nil {
		return err
	}
	for _, kind := range foreign.Kinds {
		if !slices.ContainsFunc(l.Libraries, func(named Library) bool { return named.Name == kind.Name }) {
			if err := l.loadSystem(ctx, request, kind); err != nil {
				l.Libraries = append(l.Libraries, Library{Name: kind.Name, Problem: err})
				l.impls = append(l.impls, kind.Name)
			}
		}
	}
	for i := range l.Libraries {
		library := &l.Libraries[i]
		library.Build = l.buildOf(library)
		for _, impl := range library.impls {
			impl.Build = library.Build
			if scheme, ok := l.factsOf(impl.Scheme); ok {
				impl.Scheme = scheme
				l.add([]bench.Implementation{impl})
			}
		}
	}
	return ctx.Err()
}

func (l *Lineup) loadFile(ctx context.Context, request Request, path string) error {
	if err := foreign.Unavailable(); err != nil {
		return err
	}
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return errors.New("there is no such file; give the path of a library, such as /usr/local/lib/liboqs.so")
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return errors.New("it is not a file; name the library itself, or use --submission for a folder of C code")
	}
	for _, loaded := range l.Libraries {
		if other, err := os.Stat(loaded.File); err == nil && os.SameFile(info, other) {
			return nil
		}
	}
	// A name without a slash would be sought on the library path.
	path, err = filepath.Abs(path)
	if err != nil {
		return err
	}
	var linked string
	if linker.IsArchive(path) {
		linked, err = foreign.LinkArchive(ctx, &l.linker, path)
	} else {
		err = l.loadShared(ctx, request, path)
		if err == nil || !lacksRandombytes.MatchString(err.Error()) {
			return err
		}
		linked, err = l.linker.AddRandombytes(ctx, path)
	}
	if err != nil {
		return err
	}
	if err := l.loadShared(ctx, request, linked); err != nil {
		return err
	}
	l.Libraries[len(l.Libraries)-1].File = path
	return nil
}

// lacksRandombytes matches the loader's message on Linux and on macOS.
var lacksRandombytes = regexp.MustCompile(`symbol: randombytes\b|randombytes: symbol not found|'_randombytes'`)

// loadShared records the code that a child serves from some shared libraries.
func (l *Lineup) loadShared(ctx context.Context, request Request, paths ...string) error {
	found, err := l.load(ctx, request, func() *exec.Cmd { return request.Children.LibraryFiles(paths...) })
	if found {
		l.Libraries[len(l.Libraries)-1].loadable = paths[0]
	}
	return err
}

// addPair adds x25519-ml-kem-768 from the two libraries that each have one half, if both were named.
func (l *Lineup) addPair(ctx context.Context, request Request) error {
	kem, curve := l.libraryWith("mlkem-native", "ml-kem-768"), l.libraryWith("lib25519", "x25519")
	if kem == nil || curve == nil {
		return nil
	}
	if err := l.loadShared(ctx, request, kem.loadable, curve.loadable); err != nil {
		return fmt.Errorf("%s with %s: %w", kem.Name, curve.Name, err)
	}
	return nil
}

// libraryWith returns the first library of a kind that has a scheme, or nil.
func (l *Lineup) libraryWith(kind, scheme string) *Library {
	for _, library := range l.Libraries {
		if library.Name == kind && slices.ContainsFunc(library.impls, func(impl bench.Implementation) bool { return impl.Scheme.Name == scheme }) {
			return &library
		}
	}
	return nil
}

// loadSystem loads the system's library of one kind, or returns why it cannot.
func (l *Lineup) loadSystem(ctx context.Context, request Request, kind foreign.Kind) error {
	if err := foreign.Unavailable(); err != nil {
		return err
	}
	if !kind.OnSystem() {
		return fmt.Errorf("not named; %s", kind.Advice)
	}
	found, err := l.load(ctx, request, func() *exec.Cmd { return request.Children.SystemLibrary(kind.Name) })
	if err != nil {
		problem := fmt.Errorf("found, but of no use: %w", err)
		l.Warnings = append(l.Warnings, fmt.Sprintf("The system's %s was %v.", kind.Name, problem))
		return problem
	}
	if !found {
		return fmt.Errorf("not found; %s", kind.Advice)
	}
	return nil
}

// load records the library that a child serves, and reports whether it serves any.
func (l *Lineup) load(ctx context.Context, request Request, command func() *exec.Cmd) (found bool, err error) {
	process := l.newChild(request, command)
	defer process.Close() // It starts again if any of its schemes is raced.
	impls, err := process.Implementations(ctx)
	if err != nil || len(impls) == 0 {
		return false, err
	}
	l.Libraries = append(l.Libraries, Library{Name: impls[0].Name, File: impls[0].Build, impls: impls})
	return true, nil
}

// buildOf returns what tells a library from the others of its kind: nothing if it
// is alone, else its version, or failing that its file.
func (l *Lineup) buildOf(library *Library) string {
	build := ""
	for _, other := range l.Libraries {
		if other.Name != library.Name || other.File == library.File {
			continue
		}
		build = library.impls[0].Version
		if build == other.impls[0].Version {
			return library.File
		}
	}
	return build
}

// factsOf returns the full facts of the scheme that foreign code describes. It
// fails for a bare name that the catalog does not have.
func (l *Lineup) factsOf(described bench.Scheme) (bench.Scheme, bool) {
	if entry, ok := catalog.Match(described); ok {
		return entry.Scheme, true
	}
	if described.Kind == "" {
		return bench.Scheme{}, false
	}
	scheme := catalog.Annotate(described)
	// A scheme often keeps its name when a later round changes its sizes.
	if i := l.position(scheme.Name); i >= 0 && !catalog.SameSizes(scheme, l.schemes[i]) {
		scheme.Name += fmt.Sprintf("@%d+%d", scheme.PublicBytes, scheme.CiphertextBytes+scheme.SignatureBytes)
		scheme.Note = fmt.Sprintf("Its sizes are not those of %s. %s", l.schemes[i].Name, scheme.Note)
	}
	return scheme, true
}

// checkFound fails if each of the impls named is a library that is missing, and
// warns if only some are.
func (l *Lineup) checkFound(impls []string) error {
	var missing []error
	for _, library := range l.Libraries {
		if library.Problem != nil && slices.Contains(impls, library.Name) {
			missing = append(missing, fmt.Errorf("%s: %w", library.Name, library.Problem))
		}
	}
	if len(missing) > 0 && len(missing) == len(impls) {
		return missing[0]
	}
	for _, problem := range missing {
		l.Warnings = append(l.Warnings, problem.Error())
	}
	return nil
}

// explainMissing says which library has the schemes that a pattern names, or returns nil if none is known to.
func (l *Lineup) explainMissing(pattern string) error {
	kind, family := foreign.Provider(pattern)
	if family == "" {
		return nil
	}
	i := slices.IndexFunc(l.Libraries, func(library Library) bool { return library.Name == kind.Name })
	switch {
	case i < 0:
		return fmt.Errorf("%q comes only from %s, which this command does not load", pattern, kind.Name)
	case l.Libraries[i].Problem != nil:
		return fmt.Errorf("%q needs %s: %w", pattern, kind.Name, l.Libraries[i].Problem)
	}
	hasFamily := slices.ContainsFunc(l.Libraries[i].impls, func(impl bench.Implementation) bool {
		_, own := foreign.Provider(impl.Scheme.Name)
		return own == family
	})
	if hasFamily {
		return nil // The name is misspelt, and the usual suggestions help more.
	}
	return fmt.Errorf("%q needs a build of %s that has it enabled, and %s has not", pattern, kind.Name, l.Libraries[i].File)
}

// warnOfIdleLibraries tells of each library that was named, and has none of the schemes that are left.
func (l *Lineup) warnOfIdleLibraries() {
	for _, library := range l.Libraries {
		takesPart := slices.ContainsFunc(l.Implementations, func(impl bench.Implementation) bool {
			return impl.Name == library.Name && impl.Build == library.Build || isPairWith(impl, library)
		})
		if library.loadable != "" && library.File != "" && !takesPart {
			l.Warnings = append(l.Warnings, fmt.Sprintf("%s (%s) has none of those schemes in this build.", library.Name, library.File))
		}
	}
}

func isPairWith(impl bench.Implementation, library Library) bool {
	first, second, isPair := strings.Cut(impl.Name, "+")
	return isPair && (library.Name == first || library.Name == second)
}
