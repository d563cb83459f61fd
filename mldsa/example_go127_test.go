//go:build go1.27

package mldsa_test

import (
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"log"
	"time"

	"github.com/keyrace/keyrace/mldsa"
)

// The key signs its own certificate, and is then ready to serve TLS.
func ExamplePrivateKey_GoSigner() {
	sk, err := mldsa.GenerateKey(mldsa.MLDSA44())
	if err != nil {
		log.Fatal(err)
	}
	key, err := sk.GoSigner()
	if err != nil {
		log.Fatal(err)
	}
	template := &x509.Certificate{DNSNames: []string{"example.test"}, NotAfter: time.Now().AddDate(0, 1, 0)}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		log.Fatal(err)
	}
	config := &tls.Config{Certificates: []tls.Certificate{{Certificate: [][]byte{der}, PrivateKey: key}}}

	served, err := x509.ParseCertificate(config.Certificates[0].Certificate[0])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(served.SignatureAlgorithm)
	// Output: ML-DSA-44
}
