package openssl

import (
	"strings"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/slhdsa"
)

// hashBased returns SLH-DSA, which OpenSSL has from 3.5 on. It hedges unless told not to.
func hashBased(c *library) map[string]bench.Implementation {
	impls := map[string]bench.Implementation{}
	for _, params := range slhdsa.AllParameters() {
		scheme := strings.ToLower(params.String())
		if t := rawKeys(scheme); c.has(t) {
			impls[scheme] = bench.Implementation{Signer: func() bench.Signer {
				return &messageSigner{holder: c.holder(t), signature: make([]byte, params.SignatureSize())}
			}}
		}
	}
	return impls
}
