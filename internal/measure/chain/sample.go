package chain

import (
	"crypto"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"fmt"
	"slices"
	"time"
)

// SampleHost is the name in the leaf of a sample chain.
const SampleHost = "example.com"

// Sample makes a chain of n certificates with keys of a scheme that Go has, and returns it
// with the root that signed it. It has the extensions that a private authority adds, and serves a client too.
func Sample(scheme string, n int) (tls.Certificate, *x509.Certificate, error) {
	code, ok := goSchemeOf(scheme)
	if !ok {
		return tls.Certificate{}, nil, fmt.Errorf("this release of Go has no %s certificates", scheme)
	}
	var sent tls.Certificate
	var root, issuer *x509.Certificate
	var issuerKey crypto.Signer
	for height := n; height >= 0; height-- {
		key, err := code.generate()
		if err != nil {
			return tls.Certificate{}, nil, err
		}
		template := sampleTemplate(height)
		if height == n {
			issuer, issuerKey = template, key
		}
		der, err := x509.CreateCertificate(rand.Reader, template, issuer, key.Public(), issuerKey)
		if err != nil {
			return tls.Certificate{}, nil, err
		}
		issuerKey = key
		issuer, err = x509.ParseCertificate(der)
		if err != nil {
			return tls.Certificate{}, nil, err
		}
		if height == n {
			root = issuer
		} else {
			sent.Certificate = slices.Insert(sent.Certificate, 0, der)
		}
	}
	sent.Leaf, sent.PrivateKey = issuer, issuerKey
	return sent, root, nil
}

// sampleTemplate describes the certificate that is so many steps above the leaf.
func sampleTemplate(height int) *x509.Certificate {
	c := &x509.Certificate{NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().AddDate(0, 0, 90)}
	if height == 0 {
		c.Subject = pkix.Name{CommonName: SampleHost}
		c.DNSNames = []string{SampleHost}
		c.KeyUsage = x509.KeyUsageDigitalSignature
		c.ExtKeyUsage = []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth, x509.ExtKeyUsageClientAuth}
		return c
	}
	c.Subject = pkix.Name{CommonName: fmt.Sprint("CA ", height)}
	c.KeyUsage = x509.KeyUsageCertSign
	c.BasicConstraintsValid, c.IsCA = true, true
	return c
}

// Padding returns a certificate of about so many bytes that belongs to no chain.
func Padding(size int) ([]byte, error) {
	key, err := ed25519Key()
	if err != nil {
		return nil, err
	}
	exampleOID := []int{1, 3, 6, 1, 4, 1, 32473, 1} // RFC 5612
	template := &x509.Certificate{ExtraExtensions: []pkix.Extension{{Id: exampleOID, Value: make([]byte, size)}}}
	return x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
}
