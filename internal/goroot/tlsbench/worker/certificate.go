//go:build linux

package main

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"fmt"
	"strings"
	"time"
)

const host = "example.test"

var keyMakers = map[string]func() (crypto.Signer, error){
	"ECDSA": func() (crypto.Signer, error) { return ecdsa.GenerateKey(elliptic.P256(), rand.Reader) },
}

type configs struct{ server, client *tls.Config }

// newConfigs makes a certificate with a kind of key. The client trusts that certificate
// itself, or, if kind ends in "+CA", an authority whose signature it must check too.
func newConfigs(kind string) (configs, error) {
	algorithm, hasAuthority := strings.CutSuffix(kind, "+CA")
	root, err := issue(algorithm, "root", nil)
	if err != nil {
		return configs{}, err
	}
	leaf := root
	if hasAuthority {
		leaf, err = issue(algorithm, "leaf", root)
		if err != nil {
			return configs{}, err
		}
	}
	roots := x509.NewCertPool()
	roots.AddCert(root.Leaf)
	return configs{
		server: &tls.Config{Certificates: []tls.Certificate{*leaf}},
		client: &tls.Config{RootCAs: roots, ServerName: host},
	}, nil
}

// issue makes a key and its certificate, which signs itself if issuer is nil.
func issue(algorithm, name string, issuer *tls.Certificate) (*tls.Certificate, error) {
	newKey, ok := keyMakers[algorithm]
	if !ok {
		return nil, fmt.Errorf("this release of Go has no %s certificates", algorithm)
	}
	key, err := newKey()
	if err != nil {
		return nil, err
	}
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: name}, DNSNames: []string{host}, NotAfter: time.Now().Add(24 * time.Hour),
		IsCA: issuer == nil, BasicConstraintsValid: true,
	}
	if issuer == nil {
		issuer = &tls.Certificate{Leaf: template, PrivateKey: key}
	}
	der, err := x509.CreateCertificate(rand.Reader, template, issuer.Leaf, key.Public(), issuer.PrivateKey)
	if err != nil {
		return nil, err
	}
	leaf, err := x509.ParseCertificate(der)
	return &tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key, Leaf: leaf}, err
}
