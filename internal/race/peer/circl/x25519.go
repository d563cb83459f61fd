package circl

import (
	"crypto/rand"
	"errors"

	"github.com/cloudflare/circl/dh/x25519"

	"github.com/keyrace/keyrace/internal/race/party"
)

var x25519KEM = party.DiffieHellman(generateX25519, agreeX25519)

var errX25519 = errors.New("invalid X25519 public key")

func generateX25519() (private x25519.Key, public []byte, err error) {
	if _, err := rand.Read(private[:]); err != nil {
		return private, nil, err
	}
	var point x25519.Key
	x25519.KeyGen(&point, &private)
	return private, point[:], nil
}

func agreeX25519(private x25519.Key, public []byte) ([]byte, error) {
	var shared x25519.Key
	if len(public) != x25519.Size {
		return nil, errX25519
	}
	valid := x25519.Shared(&shared, &private, (*x25519.Key)(public))
	if !valid {
		return nil, errX25519
	}
	return shared[:], nil
}
