//go:build go1.27

package mldsa

import (
	"crypto"
	gomldsa "crypto/mldsa"
	"io"
)

// GoSigner returns the key as crypto/tls and crypto/x509 need it: as a signer whose Public
// method gives a public key of Go's crypto/mldsa. The signing is still this package's.
// It needs Go 1.27. It refuses a [Parameters.PreHashOnly] key, as Go signs messages whole.
//
// Go's functions that read or write private keys, such as tls.X509KeyPair, know only
// Go's own. Use package keyfile for those.
func (sk *signer) GoSigner() (crypto.Signer, error) {
	pk := sk.PublicKey()
	if err := pk.check(notPreHashed); err != nil {
		return nil, err
	}
	public, err := gomldsa.NewPublicKey(pk.Parameters().forGo(), pk.Bytes())
	if err != nil {
		return nil, err
	}
	return &goSigner{key: *sk, public: public}, nil
}

func (params Parameters) forGo() gomldsa.Parameters {
	switch params {
	case MLDSA44():
		return gomldsa.MLDSA44()
	case MLDSA65():
		return gomldsa.MLDSA65()
	}
	return gomldsa.MLDSA87()
}

type goSigner struct {
	key    signer
	public *gomldsa.PublicKey
}

func (s *goSigner) Public() crypto.PublicKey { return s.public }

func (s *goSigner) Sign(random io.Reader, message []byte, opts crypto.SignerOpts) ([]byte, error) {
	return s.key.Sign(random, message, opts)
}
