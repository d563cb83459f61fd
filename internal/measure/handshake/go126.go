//go:build !go1.27

package handshake

import (
	"crypto"

	"github.com/keyrace/keyrace/mldsa"
)

const isGo127 = false

func forTLS(*mldsa.PrivateKey) (crypto.Signer, error) {
	return nil, NeedsGo127("an ML-DSA certificate")
}
