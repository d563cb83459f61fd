//go:build go1.27

package mldsa

import (
	"crypto"
	gomldsa "crypto/mldsa"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"math/big"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/keyrace/keyrace/internal/testenv"
)

func selfSigned(key crypto.Signer) (tls.Certificate, *x509.CertPool) {
	template := &x509.Certificate{SerialNumber: big.NewInt(1), DNSNames: []string{"example.test"}, NotAfter: time.Now().Add(time.Hour)}
	der := testenv.Must(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key))
	roots := x509.NewCertPool()
	roots.AddCert(testenv.Must(x509.ParseCertificate(der)))
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key}, roots
}

// Both ends prove that they hold their keys, and Go's code checks that.
func TestGoSignerInTLS(t *testing.T) {
	for _, params := range sets {
		expanded := testenv.Must(NewExpandedPrivateKey(params, seededKey(params, "client").ExpandedBytes()))
		clientCertificate, clientRoots := selfSigned(testenv.Must(expanded.GoSigner()))
		serverCertificate, serverRoots := selfSigned(testenv.Must(seededKey(params, "server").GoSigner()))
		near, far := net.Pipe()
		client := tls.Client(near, &tls.Config{Certificates: []tls.Certificate{clientCertificate}, RootCAs: serverRoots, ServerName: "example.test"})
		server := tls.Server(far, &tls.Config{
			Certificates: []tls.Certificate{serverCertificate}, SessionTicketsDisabled: true,
			ClientCAs: clientRoots, ClientAuth: tls.RequireAndVerifyClientCert,
		})
		results := make(chan error)
		for _, end := range []*tls.Conn{client, server} {
			go func() {
				defer end.NetConn().Close()
				results <- end.HandshakeContext(t.Context())
			}()
		}
		for range 2 {
			if err := <-results; err != nil {
				t.Errorf("%v: %v", params, err)
			}
		}
	}
}

func TestGoSignerInX509(t *testing.T) {
	sk := seededKey(MLDSA65(), "x509")
	key := testenv.Must(sk.GoSigner())
	if want := testenv.Must(gomldsa.NewPrivateKey(gomldsa.MLDSA65(), sk.Bytes())); !want.PublicKey().Equal(key.Public()) {
		t.Error("the public key is not the one that Go derives")
	}
	request := testenv.Must(x509.CreateCertificateRequest(rand.Reader, &x509.CertificateRequest{}, key))
	if err := testenv.Must(x509.ParseCertificateRequest(request)).CheckSignature(); err != nil {
		t.Error(err)
	}
}

func TestGoSignerRefuses(t *testing.T) {
	for want, sk := range map[string]*PrivateKey{"key is a zero value": {}, "pre-hashed with": seededKey(MLDSA44().PreHashOnly(), "go")} {
		if _, err := sk.GoSigner(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
