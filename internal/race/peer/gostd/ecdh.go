package gostd

import (
	"crypto/ecdh"
	"crypto/rand"

	"github.com/keyrace/keyrace/internal/race/party"
)

func diffieHellman(curve ecdh.Curve) party.KEM[*ecdh.PrivateKey] {
	generate := func() (*ecdh.PrivateKey, []byte, error) {
		key, err := curve.GenerateKey(rand.Reader)
		if err != nil {
			return nil, nil, err
		}
		return key, key.PublicKey().Bytes(), nil
	}
	agree := func(key *ecdh.PrivateKey, public []byte) ([]byte, error) {
		other, err := curve.NewPublicKey(public)
		if err != nil {
			return nil, err
		}
		return key.ECDH(other)
	}
	return party.DiffieHellman(generate, agree)
}
