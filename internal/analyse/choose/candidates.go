package choose

import "github.com/keyrace/keyrace/bench"

// Candidates returns those of impls that a short race must time for [Rank] to advise.
func (n Need) Candidates(impls []bench.Implementation) []bench.Implementation {
	n.Level = min(n.Level, 1) // The advice says what a lower level would save.
	var candidates []bench.Implementation
	for _, impl := range impls {
		isSlow := impl.Scheme.RandomOps != nil // It searches for primes.
		if impl.KEM != nil && !isSlow && n.Objection(impl.Scheme) == "" {
			candidates = append(candidates, impl)
		}
	}
	return candidates
}
