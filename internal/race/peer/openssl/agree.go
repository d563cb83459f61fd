package openssl

import "github.com/keyrace/keyrace/bench"

func agreements(c *library) map[string]bench.Implementation {
	impls := map[string]bench.Implementation{}
	for scheme, t := range map[string]keyType{
		"x25519": rawKeys("X25519"), "ecdh-p256": curveKeys("P-256"), "ecdh-p384": curveKeys("P-384"), "ecdh-p521": curveKeys("P-521"),
	} {
		if c.has(t) {
			impls[scheme] = bench.Implementation{KEM: func() bench.KEM { return c.agreement(t) }}
		}
	}
	return impls
}

// An agreement is Diffie-Hellman as a KEM: the ciphertext is a second public key.
type agreement struct {
	deriver
	ephemeral deriver
}

// agreement returns a party. params are those of the derivation.
func (c *library) agreement(t keyType, params ...param) *agreement {
	d := deriver{holder: c.holder(t), params: list(params...)}
	return &agreement{d, d}
}

func (p *agreement) Encapsulate(public []byte) (shared, ciphertext []byte, err error) {
	ciphertext, err = p.ephemeral.GenerateKey()
	if err != nil {
		return nil, nil, err
	}
	shared, err = p.ephemeral.derive(public)
	return shared, ciphertext, err
}

func (p *agreement) Decapsulate(ciphertext []byte) ([]byte, error) { return p.derive(ciphertext) }

func (p *agreement) Close() error {
	_ = p.ephemeral.Close() // It cannot fail.
	return p.deriver.Close()
}

type deriver struct {
	holder
	params []param
	shared []byte
}

func (d *deriver) derive(public []byte) ([]byte, error) {
	if err := d.importPublic(public); err != nil {
		return nil, err
	}
	if err := d.prepareStep(&d.keyContext, d.key, d.EVP_PKEY_derive_init_ex, d.params); err != nil {
		return nil, err
	}
	// OpenSSL's further check multiplies the point by the group's order. That
	// tells nothing new on a curve of prime order, and no other contestant does it.
	const validate = 0
	if err := d.check("EVP_PKEY_derive_set_peer", d.EVP_PKEY_derive_set_peer_ex.Int(d.keyContext, d.other, validate)); err != nil {
		return nil, err
	}
	result := d.EVP_PKEY_derive.Int(d.keyContext, lazyBuffer(&d.shared), d.length(0))
	return d.shared[:d.lengths[0]], d.check("EVP_PKEY_derive", result)
}
