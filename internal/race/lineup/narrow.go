package lineup

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/ops"
	"github.com/keyrace/keyrace/internal/base/suggest"
	"github.com/keyrace/keyrace/internal/race/catalog"
)

// Schemes returns the known schemes that match any of the patterns, or all of
// them if there is no pattern. A pattern is a name, a glob or a family, in any
// usual spelling; one that matches nothing is an error.
func (l *Lineup) Schemes(patterns []string) ([]bench.Scheme, error) {
	if len(patterns) == 0 {
		return l.schemes, nil
	}
	chosen := map[string]bool{}
	for _, pattern := range patterns {
		matches, err := l.match(strings.ToLower(strings.TrimSpace(pattern)))
		if err != nil {
			return nil, err
		}
		for _, name := range matches {
			chosen[name] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(l.schemes), func(s bench.Scheme) bool { return !chosen[s.Name] }), nil
}

// match returns the schemes found by the first reading of the pattern that finds any:
// an exact name, a glob or a family, and then those in their other spellings.
// "newhope" thus means one scheme even if a family has that name.
func (l *Lineup) match(pattern string) ([]string, error) {
	// A foreign name may hold a slash, which a star would not match.
	noSlash := strings.NewReplacer("/", " ").Replace
	if _, err := path.Match(noSlash(pattern), ""); err != nil && l.position(pattern) < 0 {
		return nil, fmt.Errorf("%q is not a valid pattern", pattern)
	}
	spelling := globSpelling(pattern)
	for _, matches := range []func(bench.Scheme) bool{
		func(s bench.Scheme) bool { return s.Name == pattern },
		func(s bench.Scheme) bool {
			return matchesGlob(noSlash(pattern), noSlash(s.Name)) || s.Family != "" && s.Family == pattern
		},
		func(s bench.Scheme) bool { return spelling != "" && matchesGlob(spelling, catalog.Spelling(s.Name)) },
		func(s bench.Scheme) bool { return spelling != "" && spelling == catalog.Spelling(s.Family) },
	} {
		if names := l.namesOf(matches); names != nil {
			return names, nil
		}
	}
	if err := l.explainMissing(pattern); err != nil {
		return nil, err
	}
	all := l.namesOf(func(bench.Scheme) bool { return true })
	return nil, fmt.Errorf("%w (keyrace list shows them all)", suggest.Unknown("scheme", pattern, all))
}

func (l *Lineup) namesOf(matches func(bench.Scheme) bool) (names []string) {
	for _, s := range l.schemes {
		if matches(s) {
			names = append(names, s.Name)
		}
	}
	return names
}

func matchesGlob(pattern, name string) bool {
	matched, _ := path.Match(pattern, name) // A pattern that is not valid matches nothing.
	return matched
}

// globSpelling applies [catalog.Spelling] between a pattern's stars. It returns ""
// for a pattern whose meaning would be lost with its punctuation.
func globSpelling(pattern string) string {
	if strings.ContainsAny(pattern, "?[") || catalog.Letters(pattern) == "" {
		return ""
	}
	parts := strings.Split(pattern, "*")
	for i, part := range parts {
		parts[i] = catalog.Spelling(part)
	}
	return strings.Join(parts, "*")
}

// Narrow keeps the implementations of the schemes that match the patterns, by
// the impls named. With no pattern those are the default race's schemes and the programs',
// and with no name every impl. A submission's scheme always stays, so that the others can
// check it. It is an error if nothing is left.
func (l *Lineup) Narrow(patterns, impls []string) error {
	if len(patterns) == 0 {
		patterns = slices.DeleteFunc(slices.Clone(catalog.DefaultRace), func(name string) bool { return l.position(name) < 0 })
		patterns = append(patterns, l.programSchemes()...)
	}
	schemes, err := l.Schemes(patterns)
	if err != nil {
		return l.blameUnstarted(err)
	}
	schemes = slices.Concat(schemes, l.submitted())
	l.Implementations = slices.DeleteFunc(l.Implementations, func(impl bench.Implementation) bool {
		return !slices.ContainsFunc(schemes, func(s bench.Scheme) bool { return s.Name == impl.Scheme.Name })
	})
	l.warnOfIdleLibraries()
	return l.KeepImpls(impls)
}

// KeepImpls keeps the implementations by the impls named, or all if none is.
// Submissions and programs stay, as the user has named them too.
func (l *Lineup) KeepImpls(impls []string) error { return l.blameUnstarted(l.keepImpls(impls)) }

func (l *Lineup) keepImpls(impls []string) error {
	impls, err := suggest.AllOf("impl", impls, l.possibleImpls(impls))
	if err != nil {
		return err
	}
	if err := l.checkFound(impls); err != nil {
		return err
	}
	var others []string
	l.Implementations = slices.DeleteFunc(l.Implementations, func(impl bench.Implementation) bool {
		dropped := len(impls) > 0 && !slices.Contains(impls, impl.Name) && !isSubmission(impl) && l.programOf(impl) == nil
		if dropped && !slices.Contains(others, impl.Name) {
			others = append(others, impl.Name)
		}
		return dropped
	})
	switch {
	case len(l.Implementations) > 0:
		return nil
	case others == nil:
		return errors.New("no implementation at hand has any of those schemes (keyrace doctor shows what was found)")
	}
	return fmt.Errorf("none of those schemes comes from %s; try --impl %s", strings.Join(impls, " or "), strings.Join(others, ","))
}

// Ops returns the ops named, each of which some contestant must have.
func (l *Lineup) Ops(names []string) ([]string, error) {
	if len(names) == 0 {
		return nil, nil
	}
	var offered []string
	for _, impl := range l.Implementations {
		timer := bench.NewTimer(impl, nil)
		offered = append(offered, timer.Ops()...)
		_ = timer.Close() // It has run nothing.
	}
	named, err := suggest.AllOf("op", names, slices.Concat(offered, ops.Standard()))
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(named, func(op string) bool { return slices.Contains(offered, op) }) {
		return named, nil
	}
	slices.Sort(offered)
	return nil, fmt.Errorf("none of those schemes has the op %s; they have %s",
		strings.Join(named, " or "), strings.Join(slices.Compact(offered), ", "))
}
