//go:build go1.27

package mldsa

import (
	"crypto"
	gomldsa "crypto/mldsa"

	"github.com/keyrace/keyrace/internal/crypto/scheme/mldsa"
)

// messageForGoOptions is messageFor, if opts are the standard library's for ML-DSA.
func messageForGoOptions(text []byte, opts crypto.SignerOpts) (m mldsa.Message, ok bool) {
	if opts == crypto.MLDSAMu {
		return mldsa.Mu(text), true
	}
	options, ok := opts.(*gomldsa.Options)
	if !ok {
		return m, false
	}
	if options == nil {
		return mldsa.Text(text, ""), true
	}
	return mldsa.Text(text, options.Context), true
}
