package circl

import (
	"crypto/rand"
	"errors"

	"github.com/cloudflare/circl/sign/slhdsa"

	"github.com/keyrace/keyrace/internal/race/party"
)

// slhdsaSigner signs with fresh randomness and an empty context, as OpenSSL and liboqs do.
func slhdsaSigner(id slhdsa.ID) party.Signer[*slhdsa.PrivateKey] {
	return party.Signer[*slhdsa.PrivateKey]{
		GenerateKey: func() (*slhdsa.PrivateKey, []byte, error) {
			public, private, err := slhdsa.GenerateKey(rand.Reader, id)
			if err != nil {
				return nil, nil, err
			}
			encoded, err := public.MarshalBinary()
			return &private, encoded, err
		},
		Sign: func(key *slhdsa.PrivateKey, message []byte) ([]byte, error) {
			return slhdsa.SignRandomized(key, rand.Reader, slhdsa.NewMessage(message), nil)
		},
		Verify: func(public, message, signature []byte) error {
			key := slhdsa.PublicKey{ID: id}
			err := key.UnmarshalBinary(public)
			if err == nil && !slhdsa.Verify(&key, slhdsa.NewMessage(message), signature, nil) {
				return errors.New("invalid SLH-DSA signature")
			}
			return err
		},
	}
}
