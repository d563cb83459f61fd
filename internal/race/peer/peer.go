// Package peer gathers the Go libraries that keyrace races against. The packages
// below it adapt one library each; package foreign loads those written in C.
package peer

import (
	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/peer/circl"
	"github.com/keyrace/keyrace/internal/race/peer/gostd"
)

// Implementations returns the Go libraries' code for the given schemes.
func Implementations(schemes []bench.Scheme) []bench.Implementation {
	libraries := []map[string]bench.Implementation{gostd.Implementations(), circl.Implementations()}
	var impls []bench.Implementation
	for _, library := range libraries {
		for _, scheme := range schemes {
			if impl, ok := library[scheme.Name]; ok {
				impl.Scheme = scheme
				impls = append(impls, impl)
			}
		}
	}
	return impls
}
