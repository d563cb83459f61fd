package render

import (
	"cmp"
	"slices"
)

// mapped returns f of each value.
func mapped[T, U any](values []T, f func(T) U) []U {
	results := make([]U, len(values))
	for i, value := range values {
		results[i] = f(value)
	}
	return results
}

// where returns a new slice of the values that are to be kept.
func where[T any](values []T, keep func(T) bool) []T {
	var kept []T
	for _, value := range values {
		if keep(value) {
			kept = append(kept, value)
		}
	}
	return kept
}

// groupBy splits values by key, in the order in which the keys first appear.
func groupBy[T any, K comparable](values []T, keyOf func(T) K) [][]T {
	var groups [][]T
	position := map[K]int{}
	for _, value := range values {
		key := keyOf(value)
		i, seen := position[key]
		if !seen {
			i = len(groups)
			position[key] = i
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], value)
	}
	return groups
}

// sortedSet returns the distinct values in order.
func sortedSet[T cmp.Ordered](values []T) []T {
	sorted := slices.Sorted(slices.Values(values))
	return slices.Compact(sorted)
}
