//go:build !go1.27

package gostd

import "github.com/keyrace/keyrace/bench"

// mldsaSets is empty, because crypto/mldsa came with Go 1.27.
func mldsaSets() map[string]bench.Implementation { return nil }
