// Package fips keeps the library from running where only approved cryptography may.
// No code of keyrace is part of a validated FIPS 140 module, whatever its algorithm.
package fips

import (
	"crypto/fips140"
	"errors"
)

// Check returns an error under GODEBUG=fips140=only, except inside
// [fips140.WithoutEnforcement]. Every public function that makes or uses a key calls
// it, with the name of its package.
func Check(name string) error {
	if fips140.Enforced() {
		return refusal(name)
	}
	return nil
}

//go:noinline
func refusal(name string) error {
	return errors.New(name + ": use of keyrace's cryptography is not allowed in FIPS 140-only mode")
}
