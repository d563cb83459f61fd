package lineup

import (
	"slices"

	"github.com/keyrace/keyrace/bench"
)

// Listing returns results with no rows: the schemes that match the patterns, each
// with the names of its implementations.
func (l *Lineup) Listing(patterns []string) (*bench.Results, error) {
	schemes, err := l.Schemes(patterns)
	if err != nil {
		return nil, err
	}
	for i := range schemes {
		scheme := &schemes[i]
		for _, impl := range l.Implementations {
			if impl.Scheme.Name == scheme.Name && !slices.Contains(scheme.Impls, impl.Name) {
				scheme.Impls = append(scheme.Impls, impl.Name)
			}
		}
	}
	listing := bench.NewResults()
	listing.Schemes = schemes
	l.WarnOfLeftOut(listing)
	return listing, nil
}

// WarnOfLeftOut adds a warning to the results for each piece of code that could not take part.
func (l *Lineup) WarnOfLeftOut(results *bench.Results) {
	for _, text := range l.Warnings {
		results.Warn(bench.WarnLeftOut, text)
	}
}
