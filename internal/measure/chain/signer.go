package chain

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/asn1"
	"runtime"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/catalog"
	"github.com/keyrace/keyrace/internal/race/party"
)

// A goScheme is a signature scheme of the standard library.
type goScheme struct {
	generate  func() (crypto.Signer, error)
	hash      crypto.Hash
	signature x509.SignatureAlgorithm
}

var goSchemes = map[string]goScheme{
	"ecdsa-p256": {ecdsaKeys(elliptic.P256()), crypto.SHA256, x509.ECDSAWithSHA256},
	"ecdsa-p384": {ecdsaKeys(elliptic.P384()), crypto.SHA384, x509.ECDSAWithSHA384},
	"ecdsa-p521": {ecdsaKeys(elliptic.P521()), crypto.SHA512, x509.ECDSAWithSHA512},
	"ed25519":    {ed25519Key, 0, x509.PureEd25519},
}

func goSchemeOf(scheme string) (goScheme, bool) {
	if bits := RSABits(scheme); bits >= minRSABits && bits <= maxRSABits {
		return goScheme{rsaKeys(bits), crypto.SHA256, x509.SHA256WithRSA}, true
	}
	s, ok := goSchemes[scheme]
	return s, ok
}

func ecdsaKeys(curve elliptic.Curve) func() (crypto.Signer, error) {
	return func() (crypto.Signer, error) { return ecdsa.GenerateKey(curve, rand.Reader) }
}

func ed25519Key() (crypto.Signer, error) {
	_, key, err := ed25519.GenerateKey(nil)
	return key, err
}

// GoCode returns the standard library's code for a scheme, as crypto/x509 and
// crypto/tls call it, if this release of Go has any.
func GoCode(scheme string) (bench.Implementation, bool) {
	s, ok := goSchemeOf(scheme)
	if !ok {
		return bench.Implementation{}, false
	}
	a, _ := algorithmOf(scheme)
	signer := party.Signer[crypto.Signer]{
		GenerateKey: s.generateKey,
		Sign: func(key crypto.Signer, message []byte) ([]byte, error) {
			return crypto.SignMessage(key, rand.Reader, message, s.hash)
		},
		Verify: func(public, message, signature []byte) error {
			key, err := x509.ParsePKIXPublicKey(mustEncode(a.info(public)).FullBytes)
			if err != nil {
				return err
			}
			return (&x509.Certificate{PublicKey: key}).CheckSignature(s.signature, message, signature)
		},
	}
	entry, _ := catalog.Find(scheme) // It lacks RSA's odd sizes.
	facts := bench.Scheme{Name: scheme, Kind: bench.KindSignature, RandomOps: entry.RandomOps}
	return bench.Implementation{Scheme: facts, Name: "go", Version: runtime.Version(), Signer: signer.New}, true
}

func (s goScheme) generateKey() (key crypto.Signer, public []byte, err error) {
	key, err = s.generate()
	if err != nil {
		return nil, nil, err
	}
	der, err := x509.MarshalPKIXPublicKey(key.Public())
	if err != nil {
		return nil, nil, err
	}
	var info publicKeyInfo
	_, err = asn1.Unmarshal(der, &info)
	return key, info.Key.Bytes, err
}
