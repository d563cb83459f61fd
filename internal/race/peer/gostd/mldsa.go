//go:build go1.27

package gostd

import (
	"crypto/mldsa"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/party"
)

func mldsaSets() map[string]bench.Implementation {
	return map[string]bench.Implementation{
		"ml-dsa-44": {Signer: mldsaWith(mldsa.MLDSA44()).New},
		"ml-dsa-65": {Signer: mldsaWith(mldsa.MLDSA65()).New},
		"ml-dsa-87": {Signer: mldsaWith(mldsa.MLDSA87()).New},
	}
}

// mldsaWith signs with fresh randomness and an empty context, as the other libraries do.
func mldsaWith(params mldsa.Parameters) party.Signer[*mldsa.PrivateKey] {
	return party.Signer[*mldsa.PrivateKey]{
		GenerateKey: func() (*mldsa.PrivateKey, []byte, error) {
			key, err := mldsa.GenerateKey(params)
			if err != nil {
				return nil, nil, err
			}
			return key, key.PublicKey().Bytes(), nil
		},
		Sign: func(key *mldsa.PrivateKey, message []byte) ([]byte, error) {
			return key.Sign(nil, message, &mldsa.Options{})
		},
		Verify: func(public, message, signature []byte) error {
			key, err := mldsa.NewPublicKey(params, public)
			if err != nil {
				return err
			}
			return mldsa.Verify(key, message, signature, nil)
		},
	}
}
