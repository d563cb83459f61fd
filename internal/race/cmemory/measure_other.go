//go:build !(!noforeign && linux && !android && (amd64 || arm64))

package cmemory

import "github.com/keyrace/keyrace/bench"

// Measure measures nothing on this system.
func Measure(func() error, int) (bench.Memory, error) { return bench.Memory{}, nil }
