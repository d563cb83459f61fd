// Package gostd races Go's standard library, under the name "go".
package gostd

import (
	"crypto/ecdh"
	"crypto/elliptic"
	"maps"
	"runtime"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/crypto/scheme/dsa"
	"github.com/keyrace/keyrace/internal/race/modexp"
)

// Implementations returns the library's code by scheme, with the schemes' facts
// left for the caller to fill in.
func Implementations() map[string]bench.Implementation {
	impls := map[string]bench.Implementation{
		"ml-kem-768":  {KEM: mlkem768.New},
		"ml-kem-1024": {KEM: mlkem1024.New},
		"x25519":      {KEM: diffieHellman(ecdh.X25519()).New},
		"ecdh-p256":   {KEM: diffieHellman(ecdh.P256()).New},
		"ecdh-p384":   {KEM: diffieHellman(ecdh.P384()).New},
		"ecdh-p521":   {KEM: diffieHellman(ecdh.P521()).New},
		"ecdsa-p224":  {Signer: ecdsaOn(elliptic.P224(), sumSHA256).New},
		"ecdsa-p256":  {Signer: ecdsaOn(elliptic.P256(), sumSHA256).New},
		"ecdsa-p384":  {Signer: ecdsaOn(elliptic.P384(), sumSHA384).New},
		"ed25519":     {Signer: ed25519Signer.New},
		"rsa-1024":    rsaWith(1024),
		"rsa-2048":    rsaWith(2048),
		"rsa-3072":    rsaWith(3072),
		"rsa-4096":    rsaWith(4096),
		"dsa-1024":    dsaIn(dsa.DSA1024),
		"dsa-2048":    dsaIn(dsa.DSA2048),
	}
	maps.Copy(impls, tlsHybrids())
	maps.Copy(impls, mldsaSets())
	maps.Copy(impls, modexp.Implementations(mathBig))
	for scheme, impl := range impls {
		impl.Name, impl.Version = "go", runtime.Version()
		impls[scheme] = impl
	}
	return impls
}
