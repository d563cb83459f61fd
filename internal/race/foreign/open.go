package foreign

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/dynlib"
	"github.com/keyrace/keyrace/internal/race/linker"
	"github.com/keyrace/keyrace/internal/race/peer/clib"
)

var errNoAdapter = errors.New("keyrace has no adapter for this library, or it was built with a prefix on its symbols; " +
	libAdvice() + ", and --submission takes a folder of C code")

func libAdvice() string {
	var names []string
	for _, kind := range Kinds {
		names = append(names, kind.Name)
	}
	return "--lib takes a shared library or an archive for this machine (" + strings.Join(names, ", ") + ")"
}

// OpenHybrids loads shared libraries, and returns the hybrids that they make together,
// under their names joined by plus signs.
func OpenHybrids(paths []string) ([]bench.Implementation, error) {
	parts := clib.Code{}
	var names []string
	for _, path := range paths {
		impls, err := Open(path)
		if err != nil {
			return nil, err
		}
		for _, impl := range impls {
			parts[impl.Scheme.Name] = impl
		}
		names = append(names, impls[0].Name)
	}
	return label(parts.Hybrids().List(), strings.Join(names, "+"), "", ""), nil
}

// Open loads a shared library of any kind into this process, and returns its code. The
// Build of each implementation is the library's file.
func Open(path string) ([]bench.Implementation, error) {
	library, err := dynlib.OpenWithSiblings(path)
	if err != nil {
		return nil, fmt.Errorf("it cannot be loaded (%s); %s", strings.TrimPrefix(err.Error(), path+": "), libAdvice())
	}
	kind, symbol, err := identify(library.Has)
	if err != nil {
		return nil, err
	}
	return kind.implementations(library, symbol)
}

// LinkArchive returns a file for [Open] that has the code of a static library.
func LinkArchive(ctx context.Context, l *linker.Linker, path string) (string, error) {
	archive, err := linker.ReadArchive(ctx, path)
	if err != nil {
		return "", err
	}
	kind, _, err := identify(archive.Has)
	if err != nil {
		return "", err
	}
	return l.Link(ctx, archive, kind.uses())
}
