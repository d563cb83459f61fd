package gostd

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/sha512"
	"errors"

	"github.com/keyrace/keyrace/internal/race/party"
)

var errECDSA = errors.New("invalid ECDSA signature")

func sumSHA256(message []byte) []byte {
	digest := sha256.Sum256(message)
	return digest[:]
}

func sumSHA384(message []byte) []byte {
	digest := sha512.Sum384(message)
	return digest[:]
}

func ecdsaOn(curve elliptic.Curve, hash func(message []byte) []byte) party.Signer[*ecdsa.PrivateKey] {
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
			return ecdsa.SignASN1(rand.Reader, key, hash(message))
		},
		Verify: func(public, message, signature []byte) error {
			key, err := ecdsa.ParseUncompressedPublicKey(curve, public)
			if err != nil {
				return err
			}
			if !ecdsa.VerifyASN1(key, hash(message), signature) {
				return errECDSA
			}
			return nil
		},
	}
}
