package clib

import (
	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/party"
)

// tlsHybrids gives the parts of each group, in the order of their bytes.
var tlsHybrids = map[string][2]string{
	"x25519-ml-kem-768": {"ml-kem-768", "x25519"},
	"p256-ml-kem-768":   {"ecdh-p256", "ml-kem-768"},
	"p384-ml-kem-1024":  {"ecdh-p384", "ml-kem-1024"},
}

// Hybrids returns the TLS hybrids of which the code has both parts. As in the
// libraries' own TLS, a hybrid's keys, ciphertexts and secrets are its parts', end to end.
func (c Code) Hybrids() Code {
	hybrids := Code{}
	for name, parts := range tlsHybrids {
		first, second := c[parts[0]], c[parts[1]]
		if first.KEM != nil && second.KEM != nil {
			hybrids.AddKEM(name, func(bench.Scheme) bench.KEM { return newHybrid(first, second) })
		}
	}
	return hybrids
}

// A hybrid closes its parts.
type hybrid struct {
	bench.KEM
	first, second bench.KEM
}

func newHybrid(first, second bench.Implementation) *hybrid {
	p := &hybrid{first: first.KEM(), second: second.KEM()}
	p.KEM = party.Hybrid{
		First: func() bench.KEM { return p.first }, Second: func() bench.KEM { return p.second },
		PublicBytes: int(first.Scheme.PublicBytes), CiphertextBytes: int(first.Scheme.CiphertextBytes),
	}.New()
	return p
}

func (p *hybrid) Close() error { return closeAll(p.first, p.second) }
