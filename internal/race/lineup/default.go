package lineup

import (
	"slices"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/ops"
	"github.com/keyrace/keyrace/internal/race/catalog"
)

// Shorten fits the default race into its time, by leaving out what few people run and
// what a short race cannot time well. Submissions stay whole.
func (l *Lineup) Shorten() {
	l.Implementations = slices.DeleteFunc(l.Implementations, func(impl bench.Implementation) bool {
		isRare := impl.Variant == catalog.VariantGeneralReduction || impl.Variant == catalog.VariantStoredKey
		return isRare && !isSubmission(impl)
	})
	for i, impl := range l.Implementations {
		switch {
		case isSubmission(impl):
			continue
		case impl.Scheme.Family == "rsa":
			// RSA is here for its signatures. Its search for primes is too slow and too random.
			l.Implementations[i].Race = []string{bench.OpSign, bench.OpVerify}
		case impl.Scheme.Kind == bench.KindSignature:
			l.Implementations[i].Race = ops.Steps(bench.KindSignature)
		}
	}
}
