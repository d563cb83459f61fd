package plan

import (
	"fmt"
	"slices"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/measure/chain"
	"github.com/keyrace/keyrace/internal/race/catalog"
)

// sampleScheme signs the sample chain, and the handshakes that are timed.
const sampleScheme = "ecdsa-p256"

// Credentials are what the two sides prove themselves with in one option.
type credentials struct {
	// client is nil without client certificates.
	server, client chain.Chain
	// signatureBytes is the length of a real signature by the leaf's scheme.
	signatureBytes int
}

func (c credentials) signature() string { return c.server[0].Key }

// issuers returns the schemes that sign the server's chain.
func (c credentials) issuers() (schemes []string) {
	for _, certificate := range c.server.Path() {
		if !slices.Contains(schemes, certificate.SignedWith) {
			schemes = append(schemes, certificate.SignedWith)
		}
	}
	return schemes
}

// A codeBase is the implementations at hand.
type codeBase []bench.Implementation

// find returns the plain variant of a scheme by the impl named.
func (c codeBase) find(scheme, name string) (bench.Implementation, bool) {
	if impl, ok := chain.GoCode(scheme); ok && name == goImpl {
		return impl, true
	}
	for _, impl := range c {
		if impl.Scheme.Name == scheme && impl.Name == name && impl.Variant == "" {
			return impl, true
		}
	}
	return bench.Implementation{}, false
}

// signer returns the code that signs with a scheme: Go's if it has any, and else a stand-in.
func (c codeBase) signer(scheme string) (bench.Implementation, error) {
	for _, name := range []string{goImpl, catalog.Ours, "liboqs"} {
		if impl, ok := c.find(scheme, name); ok && impl.Signer != nil {
			return impl, nil
		}
	}
	if Family(scheme) == "falcon" {
		return bench.Implementation{}, fmt.Errorf("%s needs liboqs, which was not found; name it with --lib", scheme)
	}
	return bench.Implementation{}, fmt.Errorf("keyrace cannot time the signature algorithm %s", scheme)
}

// signatures returns the schemes to plan, with today's among them, and the usual ones for which there is no code.
func (s Service) signatures(code codeBase, today string) (schemes, leftOut []string) {
	chosen, _ := match("signature", s.Signatures, chain.Schemes()) // Check has seen to the patterns.
	for _, scheme := range chain.Schemes() {
		switch _, err := code.signer(scheme); {
		case scheme == today || slices.Contains(chosen, scheme):
			schemes = append(schemes, scheme)
		case chosen != nil || !slices.Contains(usualSignatures, scheme):
		case err != nil:
			leftOut = append(leftOut, scheme)
		default:
			schemes = append(schemes, scheme)
		}
	}
	if !slices.Contains(schemes, today) {
		schemes = slices.Insert(schemes, 0, today)
	}
	return schemes, leftOut
}
