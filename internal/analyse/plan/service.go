// Package plan works out what a TLS 1.3 service would cost with each group and each
// signature scheme: in bytes, round trips, latency and cores. Sizes come from real
// certificates and CPU times from this machine. The network is package link's model.
package plan

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/keyrace/keyrace/internal/base/suggest"
	"github.com/keyrace/keyrace/internal/measure/chain"
	"github.com/keyrace/keyrace/internal/measure/handshake"
	"github.com/keyrace/keyrace/internal/measure/link"
	"github.com/keyrace/keyrace/internal/race/catalog"
)

// The groups that every plan has: the one that services are taken to use, and the one to move to.
const (
	ClassicalGroup = "x25519"
	HybridGroup    = "x25519-ml-kem-768"
)

// A Service is what a plan is for.
type Service struct {
	Link link.Link `json:"link"`
	QUIC bool      `json:"quic"`
	// Handshakes is how many the service takes in a second, and Resumed the share of them that resume a session.
	Handshakes float64    `json:"handshakes_per_second"`
	Resumed    link.Share `json:"resumed"`
	// Certificates is how many the server sends: with a Chain, the first so many of it.
	Certificates       int `json:"certificates"`
	ClientCertificates int `json:"client_certificates"`
	// Issuer is the scheme of the authorities' keys, or empty if they use the leaf's.
	Issuer string `json:"issuer,omitempty"`

	// Chain is what the server sends today, or nil for a sample.
	Chain chain.Chain `json:"-"`
	// Groups and Signatures hold patterns. Without any, the usual schemes are planned.
	Groups, Signatures []string `json:"-"`
}

// Typical returns a web service with clients in the same part of the world.
func Typical() Service {
	return Service{
		Link:       link.Link{Rate: 20e6, RTT: 50 * time.Millisecond, MTU: link.DefaultMTU, HeaderBytes: link.LinuxHeaderBytes},
		Handshakes: 1000, Certificates: 2,
	}
}

// usualSignatures are planned by default, as far as there is code for them.
var usualSignatures = []string{
	"ecdsa-p256", "ecdsa-p384", "rsa-2048", "rsa-3072", "rsa-4096", "ed25519", "ml-dsa-44", "ml-dsa-65", "ml-dsa-87",
	"slh-dsa-sha2-128s", "slh-dsa-sha2-128f", "falcon-512", "falcon-1024",
}

// minPayload keeps the number of packets within what the model can follow in seconds.
const minPayload = 200

// Check refuses a service that makes no sense.
func (s Service) Check() error {
	const maxHandshakes = 1e9
	_, badGroup := s.groups()
	_, badSignature := match("signature", s.Signatures, chain.Schemes())
	_, badIssuer := s.issuer()
	switch {
	case !(s.Handshakes > 0 && s.Handshakes <= maxHandshakes):
		return errors.New("--handshakes must be above zero, and at most a billion")
	case s.Chain != nil && s.Certificates > len(s.Chain):
		return fmt.Errorf("--certificates is %d, but the chain has only %d", s.Certificates, len(s.Chain))
	case s.Certificates < 1 || s.Certificates > chain.MaxCertificates:
		return fmt.Errorf("--certificates must be from 1 to %d", chain.MaxCertificates)
	case s.ClientCertificates < 0 || s.ClientCertificates > chain.MaxCertificates:
		return fmt.Errorf("--client-certificates must be from 0 to %d", chain.MaxCertificates)
	case s.Link.MTU-s.Link.HeaderBytes < minPayload:
		return fmt.Errorf("--mtu must be at least %d above --header-bytes", minPayload)
	case s.QUIC && s.Link.MTU < link.QUICPacketBytes:
		return fmt.Errorf("QUIC needs an --mtu of at least %d", link.QUICPacketBytes)
	}
	return cmp.Or(s.Link.Check(), badGroup, badSignature, badIssuer)
}

// groups returns the groups to plan, classical ones first.
func (s Service) groups() ([]handshake.Group, error) {
	var names []string
	for _, g := range handshake.Groups {
		names = append(names, g.Scheme)
	}
	chosen, err := match("group", s.Groups, names)
	var classical, postQuantum []handshake.Group
	for _, g := range handshake.Groups {
		switch {
		case chosen != nil && !slices.Contains(chosen, g.Scheme) && g.Scheme != ClassicalGroup && g.Scheme != HybridGroup:
		case IsPostQuantum(g.Scheme):
			postQuantum = append(postQuantum, g)
		default:
			classical = append(classical, g)
		}
	}
	return append(classical, postQuantum...), err
}

// issuer returns the name of the authorities' scheme, or "" if none was asked for.
func (s Service) issuer() (string, error) {
	if s.Issuer == "" {
		return "", nil
	}
	schemes, err := match("signature", []string{s.Issuer}, chain.Schemes())
	if err != nil {
		return "", err
	}
	if len(schemes) > 1 {
		return "", fmt.Errorf("--issuer takes one scheme, such as %s", schemes[0])
	}
	return schemes[0], nil
}

// match returns the names that the patterns select, in their own order. A pattern
// is a name in any usual spelling, a glob, or the start of a name, such as ml-dsa.
func match(what string, patterns, names []string) ([]string, error) {
	chosen := map[string]bool{}
	for _, pattern := range patterns {
		pattern = strings.ToLower(strings.TrimSpace(pattern))
		found := where(names, func(name string) bool { return catalog.Spelling(name) == catalog.Spelling(pattern) })
		if found == nil || strings.Contains(pattern, "*") {
			found = where(names, func(name string) bool {
				matched, _ := path.Match(pattern, name) // A pattern that is not valid matches nothing.
				return matched || strings.HasPrefix(name, pattern+"-")
			})
		}
		if found == nil {
			return nil, suggest.Unknown(what, pattern, names)
		}
		for _, name := range found {
			chosen[name] = true
		}
	}
	return where(names, func(name string) bool { return chosen[name] }), nil
}

func where[T any](values []T, keep func(T) bool) (kept []T) {
	for _, value := range values {
		if keep(value) {
			kept = append(kept, value)
		}
	}
	return kept
}

// Family returns "ml-dsa", "slh-dsa" or "falcon" for a post-quantum signature scheme, and else "".
func Family(scheme string) string {
	for _, family := range []string{"ml-dsa", "slh-dsa", "falcon"} {
		if strings.HasPrefix(scheme, family+"-") {
			return family
		}
	}
	return ""
}

// IsPostQuantum reports whether a group or a signature scheme is meant to resist a quantum computer.
func IsPostQuantum(scheme string) bool {
	return strings.Contains(scheme, "ml-kem") || Family(scheme) != ""
}
