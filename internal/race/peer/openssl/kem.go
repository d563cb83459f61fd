package openssl

import "github.com/keyrace/keyrace/bench"

// hybrids gives the TLS group of each scheme.
var hybrids = map[string]string{
	"x25519-ml-kem-768": "X25519MLKEM768", "p256-ml-kem-768": "SecP256r1MLKEM768", "p384-ml-kem-1024": "SecP384r1MLKEM1024",
}

// kems is ML-KEM and its hybrids, which need OpenSSL 3.5. Before that, oqs-provider may add the hybrids.
func kems(c *library) map[string]bench.Implementation {
	impls := map[string]bench.Implementation{}
	for _, size := range []string{"512", "768", "1024"} {
		if t := rawKeys("ML-KEM-" + size); c.has(t) {
			impls["ml-kem-"+size] = bench.Implementation{KEM: func() bench.KEM { return &mlkem{kem{holder: c.holder(t)}} }}
		}
	}
	for scheme, name := range hybrids {
		t := keyType{name: name, public: encodedPublic}
		if c.has(t) {
			t.setOnce = !c.canReplacePublic(t)
			impls[scheme] = bench.Implementation{KEM: func() bench.KEM { return &kem{holder: c.holder(t)} }}
		}
	}
	return impls
}

// canReplacePublic reports whether a key that has a public part takes another.
func (c *library) canReplacePublic(t keyType) bool {
	h := c.holder(t)
	defer h.Close()
	public, err := h.GenerateKey()
	if err != nil {
		return false
	}
	if err := h.importPublic(public); err != nil {
		return false
	}
	err = h.importPublic(public)
	return err == nil
}

type kem struct {
	holder
	ciphertext, sent, received []byte
}

func (p *kem) Encapsulate(public []byte) (shared, ciphertext []byte, err error) {
	if err := p.ParsePublicKey(public); err != nil {
		return nil, nil, err
	}
	return p.EncapsulateParsed()
}

func (p *kem) ParsePublicKey(public []byte) error {
	if err := p.importPublic(public); err != nil {
		return err
	}
	return p.prepareStep(&p.otherContext, p.other, p.EVP_PKEY_encapsulate_init, nil)
}

func (p *kem) EncapsulateParsed() (shared, ciphertext []byte, err error) {
	result := p.EVP_PKEY_encapsulate.Int(p.otherContext, lazyBuffer(&p.ciphertext), p.length(0), lazyBuffer(&p.sent), p.length(1))
	return p.sent[:p.lengths[1]], p.ciphertext[:p.lengths[0]], p.check("EVP_PKEY_encapsulate", result)
}

func (p *kem) Decapsulate(ciphertext []byte) ([]byte, error) {
	return p.decapsulate(&p.keyContext, p.key, ciphertext)
}

func (p *kem) decapsulate(context *pointer, key pointer, ciphertext []byte) ([]byte, error) {
	if err := p.prepareStep(context, key, p.EVP_PKEY_decapsulate_init, nil); err != nil {
		return nil, err
	}
	return p.transform("EVP_PKEY_decapsulate", p.EVP_PKEY_decapsulate, *context, &p.received, ciphertext)
}

// An mlkem can also store its key.
type mlkem struct{ kem }

var storedKey = newParam("priv", octetString, nil)

func (p *mlkem) StorePrivateKey() ([]byte, error) {
	return p.export(storedKey, make([]byte, maxOutput))
}

func (p *mlkem) DecapsulateStored(private, ciphertext []byte) ([]byte, error) {
	var key, context pointer
	defer release(p.EVP_PKEY_free, &key)
	defer release(p.EVP_PKEY_CTX_free, &context)
	part := storedKey
	part.set(private)
	if err := p.importKey(&key, selectKeyPair, part); err != nil {
		return nil, err
	}
	return p.decapsulate(&context, key, ciphertext)
}
