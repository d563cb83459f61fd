package gostd

import (
	"crypto/ed25519"
	"errors"

	"github.com/keyrace/keyrace/internal/race/party"
)

var ed25519Signer = party.Signer[ed25519.PrivateKey]{
	GenerateKey: func() (ed25519.PrivateKey, []byte, error) {
		public, private, err := ed25519.GenerateKey(nil)
		return private, public, err
	},
	Sign: func(key ed25519.PrivateKey, message []byte) ([]byte, error) { return ed25519.Sign(key, message), nil },
	Verify: func(public, message, signature []byte) error {
		if len(public) != ed25519.PublicKeySize || !ed25519.Verify(public, message, signature) {
			return errors.New("invalid Ed25519 signature")
		}
		return nil
	},
}
