package gostd

import (
	"crypto"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"math/big"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/party"
)

// rsaWith is OAEP key transport of 32 bytes, and PKCS #1 v1.5 signatures, both
// with SHA-256. A public key is its modulus; the exponent is always 65537.
func rsaWith(bits int) bench.Implementation {
	generate := func() (*rsa.PrivateKey, []byte, error) {
		key, err := rsa.GenerateKey(rand.Reader, bits)
		if err != nil {
			return nil, nil, err
		}
		return key, key.N.Bytes(), nil
	}
	return bench.Implementation{
		KEM:    party.KEM[*rsa.PrivateKey]{GenerateKey: generate, Encapsulate: rsaEncapsulate, Decapsulate: rsaDecapsulate}.New,
		Signer: party.Signer[*rsa.PrivateKey]{GenerateKey: generate, Sign: rsaSign, Verify: rsaVerify}.New,
	}
}

func rsaPublicKey(modulus []byte) *rsa.PublicKey {
	return &rsa.PublicKey{N: new(big.Int).SetBytes(modulus), E: 65537}
}

func rsaEncapsulate(public []byte) (shared, ciphertext []byte, err error) {
	shared = make([]byte, 32)
	if _, err := rand.Read(shared); err != nil {
		return nil, nil, err
	}
	ciphertext, err = rsa.EncryptOAEP(sha256.New(), rand.Reader, rsaPublicKey(public), shared, nil)
	return shared, ciphertext, err
}

func rsaDecapsulate(key *rsa.PrivateKey, ciphertext []byte) ([]byte, error) {
	return rsa.DecryptOAEP(sha256.New(), nil, key, ciphertext, nil)
}

func rsaSign(key *rsa.PrivateKey, message []byte) ([]byte, error) {
	digest := sha256.Sum256(message)
	return rsa.SignPKCS1v15(nil, key, crypto.SHA256, digest[:])
}

func rsaVerify(public, message, signature []byte) error {
	digest := sha256.Sum256(message)
	return rsa.VerifyPKCS1v15(rsaPublicKey(public), crypto.SHA256, digest[:], signature)
}
