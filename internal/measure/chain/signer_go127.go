//go:build go1.27

package chain

import (
	"crypto"
	"crypto/mldsa"
	"crypto/x509"
)

func init() {
	goSchemes["ml-dsa-44"] = goScheme{mldsaKeys(mldsa.MLDSA44()), 0, x509.MLDSA44}
	goSchemes["ml-dsa-65"] = goScheme{mldsaKeys(mldsa.MLDSA65()), 0, x509.MLDSA65}
	goSchemes["ml-dsa-87"] = goScheme{mldsaKeys(mldsa.MLDSA87()), 0, x509.MLDSA87}
}

func mldsaKeys(params mldsa.Parameters) func() (crypto.Signer, error) {
	return func() (crypto.Signer, error) { return mldsa.GenerateKey(params) }
}
