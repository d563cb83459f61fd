//go:build !linux || !amd64

package singlestep

import (
	"context"
	"errors"
	"fmt"

	"github.com/keyrace/keyrace/internal/crypto/cpu"
)

// Region runs f.
func Region(f func()) { f() }

// Count returns an error that wraps [errors.ErrUnsupported].
func (Program) Count(context.Context, cpu.Level, ...string) ([]int, error) {
	return nil, fmt.Errorf("single-stepping needs Linux on amd64: %w", errors.ErrUnsupported)
}
