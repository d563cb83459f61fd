//go:build !go1.27

package mldsa

import (
	"crypto"

	"github.com/keyrace/keyrace/internal/crypto/scheme/mldsa"
)

// messageForGoOptions knows no options, because Go 1.26 has none for ML-DSA.
func messageForGoOptions([]byte, crypto.SignerOpts) (m mldsa.Message, ok bool) { return m, false }
