// Package suggest words the error for a name that is not among the valid ones.
package suggest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

const (
	listAll = 8  // up to so many valid names are all listed
	nearest = 4  // beyond that, so many of the nearest
	longest = 64 // how much of the name is compared and quoted
)

// Unknown returns an error that gives the valid names nearest to name. what is
// the kind of name, such as "scheme".
func Unknown(what, name string, valid []string) error {
	name = name[:min(len(name), longest)]
	distance := map[string]int{}
	for _, candidate := range valid {
		if name == "" || !strings.Contains(candidate, name) {
			distance[candidate] = levenshtein.ComputeDistance(name, candidate)
		}
	}
	valid = slices.Compact(slices.Sorted(slices.Values(valid)))
	slices.SortStableFunc(valid, func(a, b string) int { return cmp.Compare(distance[a], distance[b]) })
	if len(valid) <= listAll {
		return fmt.Errorf("unknown %s %q; choose from %s", what, name, strings.Join(valid, ", "))
	}
	return fmt.Errorf("unknown %s %q; the nearest are %s", what, name, strings.Join(valid[:nearest], ", "))
}

// OneOf returns name as it is spelt among the valid names, in whatever letter
// case it was given, or else the error of [Unknown].
func OneOf[S ~string](what, name string, valid []S) (S, error) {
	name = strings.ToLower(strings.TrimSpace(name))
	names := make([]string, len(valid))
	for i, candidate := range valid {
		if names[i] = string(candidate); strings.EqualFold(names[i], name) {
			return candidate, nil
		}
	}
	return "", Unknown(what, name, names)
}

// AllOf applies [OneOf] to each of names, and drops repeats.
func AllOf[S ~string](what string, names []string, valid []S) ([]S, error) {
	var chosen []S
	for _, name := range names {
		one, err := OneOf(what, name, valid)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(chosen, one) {
			chosen = append(chosen, one)
		}
	}
	return chosen, nil
}
