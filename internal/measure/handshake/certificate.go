package handshake

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"strings"
	"time"

	"github.com/keyrace/keyrace/internal/base/textfile"
	"github.com/keyrace/keyrace/keyfile"
	"github.com/keyrace/keyrace/mldsa"
)

// ReadRoots returns the certificates in a PEM file.
func ReadRoots(path string) (*x509.CertPool, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	roots := x509.NewCertPool()
	found := roots.AppendCertsFromPEM(text)
	if !found {
		return nil, fmt.Errorf("%s has no certificate in PEM", path)
	}
	return roots, nil
}

// ReadKeyPair returns a server's chain with its private key.
func ReadKeyPair(chainPath, keyPath string) (tls.Certificate, error) {
	chainText, badChain := textfile.Read(chainPath)
	keyText, badKey := textfile.Read(keyPath)
	if err := errors.Join(badChain, badKey); err != nil {
		return tls.Certificate{}, err
	}
	keyText, err := asGoReadsIt(keyText)
	if err != nil {
		return tls.Certificate{}, fmt.Errorf("%s: %w", keyPath, err)
	}
	pair, err := tls.X509KeyPair(chainText, keyText)
	if err != nil {
		return tls.Certificate{}, fmt.Errorf("%s with %s: %w", chainPath, keyPath, err)
	}
	return pair, nil
}

// asGoReadsIt rewrites an ML-DSA key as its seed alone. By default OpenSSL adds the
// expanded key, and crypto/x509 refuses that. Any other text is left for crypto/tls to judge.
func asGoReadsIt(keyText []byte) ([]byte, error) {
	key, _ := keyfile.ParsePrivateKey(keyText)
	switch key := key.(type) {
	case *mldsa.PrivateKey:
		signer, err := forTLS(key)
		if err != nil {
			return nil, err
		}
		der, err := x509.MarshalPKCS8PrivateKey(signer)
		return pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der}), err
	case *mldsa.ExpandedPrivateKey:
		return nil, errors.New("this ML-DSA key was saved without its seed, which Go's TLS needs; make a new key")
	}
	return keyText, nil
}

func isMLDSA(scheme string) bool { return strings.HasPrefix(scheme, "ml-dsa-") }

// SelfSigned returns a new certificate that nobody has reason to trust.
func SelfSigned() (tls.Certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return tls.Certificate{}, err
	}
	template := &x509.Certificate{
		Subject:     pkix.Name{CommonName: "keyrace serve"},
		DNSNames:    []string{"localhost"},
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1), net.IPv6loopback},
		NotBefore:   time.Now().Add(-time.Hour),
		NotAfter:    time.Now().AddDate(1, 0, 0),
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key}, err
}
