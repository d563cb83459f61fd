package handshake

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"runtime"
	"slices"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/measure/chain"
	"github.com/keyrace/keyrace/internal/race/catalog"
)

// TLS returns a contestant for each group, which offers that group alone and
// never resumes a session. config says whom to trust. A group that this release
// of Go lacks has one too, which is refused with the reason.
func (c *Client) TLS(config *tls.Config) []bench.Implementation {
	c.tls = config
	var impls []bench.Implementation
	for _, g := range Groups {
		config := config.Clone()
		config.MinVersion, config.CurvePreferences = tls.VersionTLS13, []tls.CurveID{g.ID}
		entry, _ := catalog.Find(g.Scheme)
		impl := bench.Implementation{Scheme: entry.Scheme, Name: "go", Version: runtime.Version(), Variant: "tls"}
		impls = append(impls, c.contestant(impl, func(s *session) error { return c.timeTLS(s, g, config) }))
	}
	return impls
}

func (c *Client) timeTLS(s *session, g Group, config *tls.Config) error {
	if !g.InThisGo() {
		return refusalError{NeedsGo127("this group")}
	}
	secure := tls.Client(s.start(), config)
	err := secure.Handshake()
	if err != nil {
		return c.explain(s, g, err)
	}
	s.stop()
	c.chainOnce.Do(func() { c.chain = describeChain(secure.ConnectionState().PeerCertificates) })
	_ = secure.CloseWrite() // Without it, the server logs a broken connection.
	return nil
}

func describeChain(certificates []*x509.Certificate) []bench.Certificate {
	var encoded [][]byte
	for _, certificate := range certificates {
		encoded = append(encoded, certificate.Raw)
	}
	sent, _ := chain.FromDER(encoded) // crypto/tls has parsed them already.
	return sent.Describe()
}

// explain words a failed handshake, and marks the errors that end the run and those that refuse a group.
func (c *Client) explain(s *session, g Group, err error) error {
	if distrust, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		usesMLDSA := func(c bench.Certificate) bool { return isMLDSA(c.SignedWith) }
		if !isGo127 && slices.ContainsFunc(describeChain(distrust.UnverifiedCertificates), usesMLDSA) {
			return abortError{fmt.Errorf("%w; or skip the check with --insecure", NeedsGo127("checking the server's ML-DSA chain"))}
		}
		return abortError{fmt.Errorf("%w; give its issuer with --ca, or skip the check with --insecure", err)}
	}
	if _, ok := errors.AsType[tls.RecordHeaderError](err); ok {
		return abortError{errNotTLS}
	}
	if alert, ok := errors.AsType[*net.OpError](err); ok && alert.Op == "remote error" {
		_ = s.Close() // Some servers take one connection at a time.
		return c.explainAlert(s, g, alert.Err)
	}
	return err
}

var errNotTLS = errors.New("the server does not speak TLS")

// explainAlert finds out what the server objects to. It sends the same alert
// whether it lacks the group or has no signature algorithm in common.
func (c *Client) explainAlert(s *session, g Group, alert error) error {
	switch {
	case c.accepts(s.ctx, g):
		cause := errors.New("its certificate may be of a kind that Go's TLS does not have")
		if !isGo127 {
			cause = NeedsGo127("an ML-DSA certificate")
		}
		return fmt.Errorf("the server has this group, but most likely no signature algorithm in common (%w): %w", alert, cause)
	case c.accepts(s.ctx, Groups...):
		return refusalError{fmt.Errorf("the server does not offer this group in TLS 1.3 (%w)", alert)}
	}
	return refusalError{fmt.Errorf("the server refuses TLS 1.3 for this name, whatever the group (%w)", alert)}
}
