// Package circl races Cloudflare's CIRCL, through the fastest calls that it has
// for each scheme.
package circl

import (
	"strings"

	"github.com/cloudflare/circl/kem/hybrid"
	"github.com/cloudflare/circl/kem/mlkem/mlkem1024"
	"github.com/cloudflare/circl/kem/mlkem/mlkem512"
	"github.com/cloudflare/circl/kem/mlkem/mlkem768"
	"github.com/cloudflare/circl/kem/xwing"
	"github.com/cloudflare/circl/sign/mldsa/mldsa44"
	"github.com/cloudflare/circl/sign/mldsa/mldsa65"
	"github.com/cloudflare/circl/sign/mldsa/mldsa87"
	"github.com/cloudflare/circl/sign/slhdsa"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/version"
)

// Implementations returns the library's code by scheme, with the schemes' facts
// left for the caller to fill in.
func Implementations() map[string]bench.Implementation {
	impls := map[string]bench.Implementation{
		"ml-kem-512":        {KEM: typed(mlkem512.Scheme(), mlkem512.GenerateKeyPair, (*mlkem512.PrivateKey).Unpack)},
		"ml-kem-768":        {KEM: typed(mlkem768.Scheme(), mlkem768.GenerateKeyPair, (*mlkem768.PrivateKey).Unpack)},
		"ml-kem-1024":       {KEM: typed(mlkem1024.Scheme(), mlkem1024.GenerateKeyPair, (*mlkem1024.PrivateKey).Unpack)},
		"x-wing":            {KEM: typed(xwing.Scheme(), generateXWing, unpackXWing)},
		"x25519-ml-kem-768": {KEM: untyped(hybrid.X25519MLKEM768()).New},
		"x25519":            {KEM: x25519KEM.New},
		"ml-dsa-44":         {Signer: mldsa(mldsa44.Scheme(), mldsa44.GenerateKey, mldsa44.SignTo, mldsa44.Verify)},
		"ml-dsa-65":         {Signer: mldsa(mldsa65.Scheme(), mldsa65.GenerateKey, mldsa65.SignTo, mldsa65.Verify)},
		"ml-dsa-87":         {Signer: mldsa(mldsa87.Scheme(), mldsa87.GenerateKey, mldsa87.SignTo, mldsa87.Verify)},
		"sidh-p503":         {KEM: p503.sidh},
		"sidh-p751":         {KEM: p751.sidh},
		"sike-p503":         {KEM: p503.sike},
		"sike-p751":         {KEM: p751.sike},
	}
	for id := slhdsa.SHA2_128s; id.IsValid(); id++ {
		impls[strings.ToLower(id.String())] = bench.Implementation{Signer: slhdsaSigner(id).New}
	}
	release := version.Of("github.com/cloudflare/circl")
	for scheme, impl := range impls {
		impl.Name, impl.Version = "circl", release
		impls[scheme] = impl
	}
	return impls
}
