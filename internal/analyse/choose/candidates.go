package choose

import (
	"slices"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/catalog"
)

// Candidates returns those of impls that a short race must time for [Rank] to advise.
func (n Need) Candidates(impls []bench.Implementation) []bench.Implementation {
	n.Level = min(n.Level, 1) // The advice says what a lower level would save.
	var candidates []bench.Implementation
	for _, impl := range impls {
		searchesForPrimes := slices.Contains(impl.Scheme.RandomOps, bench.OpKeygen)
		if n.isWorthRacing(impl) && !searchesForPrimes && n.Objection(impl.Scheme) == "" {
			candidates = append(candidates, impl)
		}
	}
	return candidates
}

func (n Need) isWorthRacing(impl bench.Implementation) bool {
	if !n.ForSignatures() {
		return impl.KEM != nil
	}
	// Another library takes seconds to make the SLH-DSA signatures that it is to verify.
	isSlow := impl.Scheme.Family == "slh-dsa" && impl.Name != catalog.Ours
	return impl.Signer != nil && !isSlow && impl.Variant != catalog.VariantStoredKey
}
