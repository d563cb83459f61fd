// Package chain reads certificate chains, and issues them again under other
// signature schemes, including those that crypto/x509 does not have.
package chain

import (
	"bytes"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/asn1"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/keyrace/keyrace/bench"
)

// MaxCertificates is the length of the longest chain that is read or made.
const MaxCertificates = 10

// A Chain is the certificates that one side sends, its own first.
type Chain []Certificate

// A Certificate is one in DER, with what it says.
type Certificate struct {
	DER []byte
	// Key is the scheme of the certificate's key, and SignedWith that of its issuer's.
	// A scheme that keyrace does not know is named by its OID.
	Key, SignedWith string

	parsed *x509.Certificate
}

// signedCertificate and publicKeyInfo are RFC 5280's Certificate and SubjectPublicKeyInfo.
type signedCertificate struct {
	Fields    []asn1.RawValue
	Algorithm pkix.AlgorithmIdentifier
	Signature asn1.BitString
}

type publicKeyInfo struct {
	Algorithm pkix.AlgorithmIdentifier
	Key       asn1.BitString
}

// FromDER parses certificates, and keeps their order.
func FromDER(certificates [][]byte) (Chain, error) {
	var c Chain
	for i, der := range certificates {
		certificate, err := parseCertificate(der)
		if err != nil {
			return nil, fmt.Errorf("certificate %d is malformed: %w", i+1, err)
		}
		c = append(c, certificate)
	}
	return c, nil
}

func parseCertificate(der []byte) (Certificate, error) {
	parsed, err := x509.ParseCertificate(der)
	if err != nil {
		return Certificate{}, err
	}
	var signed signedCertificate
	var info publicKeyInfo
	_, badCertificate := asn1.Unmarshal(der, &signed)
	_, badKey := asn1.Unmarshal(parsed.RawSubjectPublicKeyInfo, &info)
	if badCertificate != nil || badKey != nil {
		return Certificate{}, errors.New("it is not valid DER")
	}
	return Certificate{DER: der, Key: keyScheme(info), SignedWith: signatureScheme(signed), parsed: parsed}, nil
}

// SelfSigned reports whether the certificate names itself as its issuer, as a root does.
func (c Certificate) SelfSigned() bool { return c.isIssuerOf(c) }

func (c Certificate) isIssuerOf(other Certificate) bool {
	ours, wanted := c.parsed.SubjectKeyId, other.parsed.AuthorityKeyId
	sameKey := ours == nil || wanted == nil || bytes.Equal(ours, wanted)
	return sameKey && bytes.Equal(c.parsed.RawSubject, other.parsed.RawIssuer)
}

// Sizes returns the length of each certificate.
func (c Chain) Sizes() []int {
	var sizes []int
	for _, certificate := range c {
		sizes = append(sizes, len(certificate.DER))
	}
	return sizes
}

// Host returns a name by which clients may ask for the chain's owner.
func (c Chain) Host() string {
	leaf := c[0].parsed
	if len(leaf.DNSNames) == 0 {
		return leaf.Subject.CommonName
	}
	return strings.Replace(leaf.DNSNames[0], "*", "www", 1)
}

// Path returns the certificates whose signatures a client checks: the first, its
// issuer and so on, without a root, which is trusted for being installed.
func (c Chain) Path() Chain {
	for i, certificate := range c {
		if certificate.SelfSigned() || i > 0 && !certificate.isIssuerOf(c[i-1]) {
			return c[:i]
		}
	}
	return c
}

// Describe returns the chain as a results file has it.
func (c Chain) Describe() []bench.Certificate {
	var described []bench.Certificate
	for _, certificate := range c {
		described = append(described, bench.Certificate{
			Subject: certificate.parsed.Subject.String(), Issuer: certificate.parsed.Issuer.String(),
			Key: certificate.Key, SignedWith: certificate.SignedWith, Bytes: len(certificate.DER),
		})
	}
	return described
}

// sorted puts the leaf first and each issuer after what it signed. The others come last.
func (c Chain) sorted() (Chain, error) {
	leaf, err := c.leaf()
	if err != nil {
		return nil, err
	}
	var path Chain
	rest := slices.Clone(c)
	for next := leaf; next >= 0; {
		last := rest[next]
		path = append(path, last)
		rest = slices.Delete(rest, next, next+1)
		if last.SelfSigned() {
			break
		}
		next = slices.IndexFunc(rest, func(issuer Certificate) bool { return issuer.isIssuerOf(last) })
	}
	return append(path, rest...), nil
}

// leaf returns the index of the one certificate that has signed no other. Among
// several, one that is no authority's is preferred.
func (c Chain) leaf() (int, error) {
	var ends, servers []int
	for i, certificate := range c {
		isCopy := func(other Certificate) bool { return bytes.Equal(other.DER, certificate.DER) }
		wasSigned := func(other Certificate) bool { return !isCopy(other) && certificate.isIssuerOf(other) }
		if slices.ContainsFunc(c[:i], isCopy) || slices.ContainsFunc(c, wasSigned) {
			continue
		}
		ends = append(ends, i)
		if !certificate.parsed.IsCA {
			servers = append(servers, i)
		}
	}
	switch {
	case len(servers) == 1:
		return servers[0], nil
	case len(ends) == 1:
		return ends[0], nil
	}
	return 0, errors.New("its certificates do not form one chain; give one server's certificate and its issuers")
}
