package gostd

import (
	"crypto/ecdh"
	"crypto/mlkem"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/party"
)

// tlsHybrids makes the calls that crypto/tls makes, since it does not export its groups.
func tlsHybrids() map[string]bench.Implementation {
	const p256PointBytes, p384PointBytes = 65, 97
	return map[string]bench.Implementation{
		"x25519-ml-kem-768": {KEM: party.Hybrid{
			First: mlkem768.New, Second: diffieHellman(ecdh.X25519()).New,
			PublicBytes: mlkem.EncapsulationKeySize768, CiphertextBytes: mlkem.CiphertextSize768,
		}.New},
		"p256-ml-kem-768": {KEM: party.Hybrid{
			First: diffieHellman(ecdh.P256()).New, Second: mlkem768.New,
			PublicBytes: p256PointBytes, CiphertextBytes: p256PointBytes,
		}.New},
		"p384-ml-kem-1024": {KEM: party.Hybrid{
			First: diffieHellman(ecdh.P384()).New, Second: mlkem1024.New,
			PublicBytes: p384PointBytes, CiphertextBytes: p384PointBytes,
		}.New},
	}
}
