// Package x25519 runs keyrace's X25519 for crypto/ecdh.
package x25519

import (
	"crypto/internal/fips140"
	"crypto/subtle"

	"github.com/keyrace/keyrace/internal/crypto/cpu"
	"github.com/keyrace/keyrace/internal/crypto/scheme/x25519"
)

var base = x25519.Point{9}

// ScalarMult sets dst to X25519(scalar, point). It reports false, and does
// nothing, if Go's code must do that.
func ScalarMult(dst, scalar, point []byte) bool {
	k := (*x25519.Scalar)(scalar)
	switch {
	case fips140.Enabled:
		return false
	case subtle.ConstantTimeCompare(point, base[:]) == 1:
		*(*x25519.Point)(dst) = k.Public()
	case cpu.ADX:
		*(*x25519.Point)(dst) = k.Shared((*x25519.Point)(point))
	default: // Go's ladder has assembly for this processor, and is faster than a generic one.
		return false
	}
	return true
}
