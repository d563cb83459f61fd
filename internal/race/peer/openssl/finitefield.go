package openssl

import (
	"errors"
	"fmt"
	"slices"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/crypto/scheme/dh"
	"github.com/keyrace/keyrace/internal/crypto/scheme/dsa"
)

// finiteFields is Diffie-Hellman and DSA, in keyrace's groups and with its
// lengths of exponent.
func finiteFields(c *library) map[string]bench.Implementation {
	impls := map[string]bench.Implementation{}
	if c.has(keyType{name: "DH"}) {
		for scheme, group := range map[string]*dh.Params{
			"dh-512": dh.Fresh512, "dh-1024": dh.Fresh1024, "dh-1024-fixed": dh.Oakley1024, "ffdhe2048": dh.FFDHE2048,
		} {
			impls[scheme] = bench.Implementation{KEM: func() bench.KEM {
				t := keyType{
					name: "DH", inDomain: true, domain: dhDomain(group.Prime.Bytes(group.Bits / 8)), public: encodedPublic,
					generation: []param{integer("priv_len", group.ExponentBits)},
				}
				party := c.agreement(t, integer("pad", 1))
				if group.Prime != nil {
					return party
				}
				return &freshGroup{party, group}
			}}
		}
	}
	for _, group := range []*dsa.Params{dsa.DSA1024, dsa.DSA2048} {
		p, q, g := group.P.BigVarTime(), group.Q.BigVarTime(), group.G.BigVarTime()
		t := keyType{
			name: "DSA", inDomain: true, domain: []param{number("p", p.Bytes()), number("q", q.Bytes()), number("g", g.Bytes())},
			public: number("pub", nil), publicBytes: p.BitLen() / 8,
		}
		if c.has(t) {
			impls[fmt.Sprint("dsa-", p.BitLen())] = bench.Implementation{Signer: func() bench.Signer { return c.digestSigner(t, "SHA256") }}
		}
	}
	return impls
}

func dhDomain(prime []byte) []param { return []param{number("p", prime), integer("g", 2)} }

// A freshGroup searches for a safe prime with each key, and sends it first.
type freshGroup struct {
	*agreement
	group *dh.Params
}

// enter moves one side to the group of a prime.
func (p *freshGroup) enter(side *deriver, prime []byte) {
	side.domain = dhDomain(prime)
	release(p.EVP_PKEY_CTX_free, &side.generator)
	release(p.EVP_PKEY_free, &side.other)
}

func (p *freshGroup) GenerateKey() ([]byte, error) {
	search := p.library.holder(keyType{name: "DH", public: number("p", nil), publicBytes: p.group.Bits / 8})
	defer search.Close()
	err := search.prepare(&search.generator, p.EVP_PKEY_paramgen_init,
		text("type", "generator"), integer("pbits", p.group.Bits), integer("safeprime-generator", 2))
	if err != nil {
		return nil, err
	}
	prime, err := search.GenerateKey()
	if err != nil {
		return nil, err
	}
	p.enter(&p.deriver, prime)
	share, err := p.agreement.GenerateKey()
	return slices.Concat(prime, share), err
}

func (p *freshGroup) Encapsulate(public []byte) (shared, ciphertext []byte, err error) {
	size := p.group.Bits / 8
	if len(public) != 2*size {
		return nil, nil, errors.New("the public key has the wrong length")
	}
	p.enter(&p.ephemeral, public[:size])
	return p.agreement.Encapsulate(public[size:])
}
