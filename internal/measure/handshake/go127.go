//go:build go1.27

package handshake

import (
	"crypto"
	gomldsa "crypto/mldsa"

	"github.com/keyrace/keyrace/mldsa"
)

const isGo127 = true

var goParameters = map[string]gomldsa.Parameters{
	mldsa.MLDSA44().String(): gomldsa.MLDSA44(),
	mldsa.MLDSA65().String(): gomldsa.MLDSA65(),
	mldsa.MLDSA87().String(): gomldsa.MLDSA87(),
}

// forTLS returns the key as Go's own, so that the server's time is Go's.
func forTLS(key *mldsa.PrivateKey) (crypto.Signer, error) {
	return gomldsa.NewPrivateKey(goParameters[key.PublicKey().Parameters().String()], key.Bytes())
}
