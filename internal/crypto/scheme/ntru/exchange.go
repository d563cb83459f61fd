package ntru

import (
	"io"

	"github.com/keyrace/keyrace/internal/crypto/entropy"
)

// SharedSize is the length of the secret that an exchange transports.
const SharedSize = 32

// Encapsulate encrypts a random secret to an encoded public key.
func (p *Params) Encapsulate(random io.Reader, public []byte) (shared, ciphertext []byte, err error) {
	k := publicKeys.Get()
	defer publicKeys.Put(k)
	if err := k.parse(p, public); err != nil {
		return nil, nil, err
	}
	return k.Encapsulate(random)
}

// Encapsulate reads a secret from random, and encrypts it.
func (k *PublicKey) Encapsulate(random io.Reader) (shared, ciphertext []byte, err error) {
	shared = make([]byte, SharedSize)
	if err := entropy.Read(random, shared); err != nil {
		return nil, nil, err
	}
	ciphertext, err = k.Encrypt(random, shared)
	if err != nil {
		return nil, nil, err
	}
	return shared, ciphertext, nil
}

// Decapsulate returns the secret. A message of any other length is refused.
func (k *PrivateKey) Decapsulate(ciphertext []byte) (shared []byte, err error) {
	shared, err = k.Decrypt(ciphertext)
	if err == nil && len(shared) != SharedSize {
		return nil, ErrDecryption
	}
	return shared, err
}
