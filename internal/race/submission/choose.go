package submission

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
)

// An ambiguityError means that several files define a symbol, and nothing in the
// folder says which is meant.
type ambiguityError struct{ error }

func isAmbiguity(err error) bool {
	_, is := errors.AsType[*ambiguityError](err)
	return is
}

// choose returns roots and those candidates that they need, as a linker would
// from an archive. That leaves out test programs, and a folder's own generator.
func (f *folder) choose(roots, candidates []*object) (chosen []*object, warnings []string, err error) {
	chosen = slices.Clone(roots)
	for i := 0; i < len(chosen); i++ { // The loop appends to chosen.
		for _, symbol := range chosen[i].needs {
			providers := providersOf(symbol, candidates)
			if len(providers) == 0 || definesStrongly(chosen, symbol) {
				continue
			}
			provider := providers[0]
			versions := versionsOf(symbol, providers)
			if len(versions) == 1 {
				provider = versions[0]
			} else if len(versions) > 1 {
				provider, err = f.chooseByMakefile(symbol, versions, candidates)
				if err != nil {
					return nil, nil, err
				}
				warnings = append(warnings, fmt.Sprintf("%s each define %s. Its Makefile names only %s, so that was used.",
					strings.Join(f.namesOf(versions), " and "), symbol, f.nameOf(provider)))
			}
			if !slices.Contains(chosen, provider) {
				chosen = append(chosen, provider)
			}
		}
	}
	if err := f.checkDefinedOnce(roots, chosen[len(roots):]); err != nil {
		return nil, nil, err
	}
	return chosen, warnings, nil
}

func definesStrongly(objects []*object, symbol string) bool {
	return slices.ContainsFunc(objects, func(o *object) bool { return o.defines[symbol] })
}

// providersOf returns the objects that define a symbol, with strong definitions first.
func providersOf(symbol string, objects []*object) []*object {
	var strong, weak []*object
	for _, o := range objects {
		isStrong, defined := o.defines[symbol]
		if isStrong {
			strong = append(strong, o)
		} else if defined {
			weak = append(weak, o)
		}
	}
	return append(strong, weak...)
}

// versionsOf returns the objects of the best rank that define a symbol strongly.
// It leaves out copies, files that include another of them, and test programs.
func versionsOf(symbol string, objects []*object) []*object {
	var definers []*object
	for _, o := range objects {
		if o.defines[symbol] && !o.isProgram() {
			definers = append(definers, o)
		}
	}
	var versions []*object
	for _, o := range definers {
		if len(versions) > 0 && o.rank != versions[0].rank {
			continue
		}
		if !slices.ContainsFunc(definers, o.includes) && !slices.ContainsFunc(versions, o.isCopyOf) {
			versions = append(versions, o)
		}
	}
	return versions
}

// isProgram reports whether an object defines main, which macOS spells _main.
func (o *object) isProgram() bool { return o.defines["main"] || o.defines["_main"] }

// includes reports whether an object's source includes that of another.
func (o *object) includes(other *object) bool {
	return o != other && slices.ContainsFunc(o.inputs, func(path string) bool { return filepath.Clean(path) == other.source })
}

// isCopyOf reports whether two objects were compiled from files with the same contents.
func (o *object) isCopyOf(other *object) bool {
	return slices.EqualFunc(o.inputs, other.inputs, func(a, b string) bool {
		return a == b || fileDigest(a) == fileDigest(b)
	})
}

// chooseByMakefile returns the version that the folder's Makefile names, if it names just one.
func (f *folder) chooseByMakefile(symbol string, versions, candidates []*object) (*object, error) {
	var named []*object
	for _, o := range versions {
		if f.makefileMayName(f.nameOf(o)) {
			named = append(named, o)
		}
	}
	if len(named) == 1 {
		return named[0], nil
	}
	names := f.namesOf(versions)
	var choices []string
	for _, kept := range f.namesOf(f.linkable(versions, candidates)) {
		var flags []string
		for _, name := range names {
			if name != kept {
				flags = append(flags, "--exclude", name)
			}
		}
		choices = append(choices, fmt.Sprintf("%s to use %s", shellquote.Join(flags...), kept))
	}
	return nil, &ambiguityError{fmt.Errorf("%s each define %s; pass %s",
		strings.Join(names, " and "), symbol, strings.Join(choices, ", or "))}
}

// linkable leaves out the versions that need what the macros have switched off, unless all do.
func (f *folder) linkable(versions, candidates []*object) []*object {
	kept := slices.DeleteFunc(slices.Clone(versions), func(o *object) bool {
		return slices.ContainsFunc(o.needs, func(symbol string) bool { return f.switchedOffIn(symbol, candidates) != nil })
	})
	if len(kept) == 0 {
		return versions
	}
	return kept
}

// switchedOffIn returns the object whose source has a definition of a function that no object defines.
func (f *folder) switchedOffIn(symbol string, objects []*object) *object {
	if providersOf(symbol, objects) != nil {
		return nil
	}
	definition := regexp.MustCompile(`(?m)^\w[\w \t*]*\b` + regexp.QuoteMeta(symbol) + `\s*\([^;{}]*\)\s*\{`)
	for _, o := range objects {
		if definition.MatchString(f.texts[o.source]) {
			return o
		}
	}
	return nil
}

// checkDefinedOnce fails if two files that are both needed define one symbol, of
// which the linker would take the first. The roots' definitions are meant to win.
func (f *folder) checkDefinedOnce(roots, needed []*object) error {
	for _, o := range needed {
		for _, symbol := range slices.Sorted(maps.Keys(o.defines)) {
			versions := versionsOf(symbol, needed)
			if len(versions) > 1 && !definesStrongly(roots, symbol) {
				return &ambiguityError{fmt.Errorf("%s each define %s, and are needed for other symbols; "+
					"remove all but one definition, or leave a file out with --exclude", strings.Join(f.namesOf(versions), " and "), symbol)}
			}
		}
	}
	return nil
}

// nameOf returns the name by which --exclude knows an object's source.
func (f *folder) nameOf(o *object) string { return f.relative(o.source) }

func (f *folder) namesOf(objects []*object) []string {
	var names []string
	for _, o := range objects {
		names = append(names, f.nameOf(o))
	}
	return names
}
