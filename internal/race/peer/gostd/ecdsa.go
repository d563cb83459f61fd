package gostd

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"errors"

	"github.com/keyrace/keyrace/internal/race/party"
)

var errECDSA = errors.New("invalid ECDSA signature")

func ecdsaOn(curve elliptic.Curve) party.Signer[*ecdsa.PrivateKey] {
	return party.Signer[*ecdsa.PrivateKey]{
		GenerateKey: func() (*ecdsa.PrivateKey, []byte, error) {
			key, err := ecdsa.GenerateKey(curve, rand.Reader)
			if err != nil {
				return nil, nil, err
			}
			public, err := key.PublicKey.Bytes()
			return key, public, err
		},
		Sign: func(key *ecdsa.PrivateKey, message []byte) ([]byte, error) {
			digest := sha256.Sum256(message)
			return ecdsa.SignASN1(rand.Reader, key, digest[:])
		},
		Verify: func(public, message, signature []byte) error {
			key, err := ecdsa.ParseUncompressedPublicKey(curve, public)
			if err != nil {
				return err
			}
			digest := sha256.Sum256(message)
			if !ecdsa.VerifyASN1(key, digest[:], signature) {
				return errECDSA
			}
			return nil
		},
	}
}
