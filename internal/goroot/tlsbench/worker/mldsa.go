//go:build linux && go1.27

package main

import (
	"crypto"
	"crypto/mldsa"
)

func init() {
	keyMakers["ML-DSA-44"] = func() (crypto.Signer, error) { return mldsa.GenerateKey(mldsa.MLDSA44()) }
}
