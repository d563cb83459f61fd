package openssl

import (
	"fmt"

	"github.com/keyrace/keyrace/bench"
)

// rsa is OAEP key transport of 32 bytes, and PKCS #1 v1.5 signatures, both with
// SHA-256. A public key is its modulus; the exponent is always 65537.
func rsa(c *library) map[string]bench.Implementation {
	impls := map[string]bench.Implementation{}
	for _, bits := range []int{1024, 2048, 3072, 4096} {
		t := keyType{
			name:       "RSA",
			generation: []param{integer("bits", bits)},
			domain:     []param{number("e", []byte{1, 0, 1})},
			public:     number("n", nil), publicBytes: bits / 8,
		}
		if c.has(t) {
			impls[fmt.Sprint("rsa-", bits)] = bench.Implementation{
				KEM:    func() bench.KEM { return &transport{holder: c.holder(t)} },
				Signer: func() bench.Signer { return c.digestSigner(t, "SHA256", text("digest", "SHA256")) },
			}
		}
	}
	return impls
}

var oaep = list(text("pad-mode", "oaep"), text("digest", "SHA256"))

type transport struct {
	holder
	sent                 [32]byte
	ciphertext, received []byte
}

func (p *transport) Encapsulate(public []byte) (shared, ciphertext []byte, err error) {
	if err := p.check("RAND_bytes", p.RAND_bytes.Int(p.sent[:], len(p.sent))); err != nil {
		return nil, nil, err
	}
	if err := p.importPublic(public); err != nil {
		return nil, nil, err
	}
	if err := p.prepareStep(&p.otherContext, p.other, p.EVP_PKEY_encrypt_init_ex, oaep); err != nil {
		return nil, nil, err
	}
	ciphertext, err = p.transform("EVP_PKEY_encrypt", p.EVP_PKEY_encrypt, p.otherContext, &p.ciphertext, p.sent[:])
	return p.sent[:], ciphertext, err
}

func (p *transport) Decapsulate(ciphertext []byte) ([]byte, error) {
	if err := p.prepareStep(&p.keyContext, p.key, p.EVP_PKEY_decrypt_init_ex, oaep); err != nil {
		return nil, err
	}
	return p.transform("EVP_PKEY_decrypt", p.EVP_PKEY_decrypt, p.keyContext, &p.received, ciphertext)
}
