// Package suggest makes the error for a name that is not among the valid ones.
package suggest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

const (
	// maxListed is the most valid names that an error lists in full.
	maxListed = 8
	// nearestListed is how many it lists if there are more.
	nearestListed = 4
	// maxNameBytes is how much of the unknown name is compared and quoted.
	maxNameBytes = 64
)

// Unknown returns an error that gives the valid names nearest to name. what is
// the kind of name, such as "scheme".
func Unknown(what, name string, valid []string) error {
	name = name[:min(len(name), maxNameBytes)]
	distance := map[string]int{}
	for _, candidate := range valid {
		// A candidate that contains the name keeps the distance 0, and comes first.
		if name == "" || !strings.Contains(candidate, name) {
			distance[candidate] = levenshtein.ComputeDistance(name, candidate)
		}
	}
	valid = slices.Compact(slices.Sorted(slices.Values(valid)))
	slices.SortStableFunc(valid, func(a, b string) int { return cmp.Compare(distance[a], distance[b]) })
	if len(valid) <= maxListed {
		return fmt.Errorf("unknown %s %q; choose from %s", what, name, strings.Join(valid, ", "))
	}
	return fmt.Errorf("unknown %s %q; the nearest are %s", what, name, strings.Join(valid[:nearestListed], ", "))
}

// OneOf returns name as it is spelt among the valid names, in whatever letter
// case it was given, or else the error of [Unknown].
func OneOf[S ~string](what, name string, valid []S) (S, error) {
	name = strings.ToLower(strings.TrimSpace(name))
	names := make([]string, len(valid))
	for i, candidate := range valid {
		names[i] = string(candidate)
		if strings.EqualFold(names[i], name) {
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
