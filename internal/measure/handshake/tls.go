package handshake

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"errors"
	"fmt"
	"net"
	"runtime"
	"time"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/base/textfile"
	"github.com/keyrace/keyrace/internal/race/catalog"
)

// groups lists every key exchange that crypto/tls offers.
var groups = []struct {
	scheme string
	id     tls.CurveID
}{
	{"x25519-ml-kem-768", tls.X25519MLKEM768},
	{"p256-ml-kem-768", tls.SecP256r1MLKEM768},
	{"p384-ml-kem-1024", tls.SecP384r1MLKEM1024},
	{"x25519", tls.X25519},
	{"ecdh-p256", tls.CurveP256},
	{"ecdh-p384", tls.CurveP384},
	{"ecdh-p521", tls.CurveP521},
}

// TLS returns a contestant for each group, which offers that group alone and
// never resumes a session. config says whom to trust.
func (c *Client) TLS(config *tls.Config) []bench.Implementation {
	var impls []bench.Implementation
	for _, g := range groups {
		config := config.Clone()
		config.MinVersion, config.CurvePreferences = tls.VersionTLS13, []tls.CurveID{g.id}
		entry, _ := catalog.Find(g.scheme)
		impl := bench.Implementation{Scheme: entry.Scheme, Name: "go", Version: runtime.Version(), Variant: "tls"}
		impls = append(impls, c.contestant(impl, func(s *session) error { return s.timeTLS(config) }))
	}
	return impls
}

func (s *session) timeTLS(config *tls.Config) error {
	secure := tls.Client(s.start(), config)
	err := secure.Handshake()
	s.stop()
	if err != nil {
		return classifyTLSError(err)
	}
	_ = secure.CloseWrite() // Without it, the server logs a broken connection.
	return nil
}

// classifyTLSError marks the errors that end the run, and those that refuse a group.
func classifyTLSError(err error) error {
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return abortError{fmt.Errorf("%w; give its issuer with --ca, or skip the check with --insecure", err)}
	}
	if _, ok := errors.AsType[tls.RecordHeaderError](err); ok {
		return abortError{errors.New("the server does not speak TLS")}
	}
	if alert, ok := errors.AsType[*net.OpError](err); ok && alert.Op == "remote error" {
		return refusalError{fmt.Errorf("the server does not offer this group in TLS 1.3 (%w)", alert.Err)}
	}
	return err
}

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
