package openssl

import (
	"crypto/sha512"
	"encoding/binary"

	"github.com/keyrace/keyrace/bench"
)

func signatures(c *library) map[string]bench.Implementation {
	impls := map[string]bench.Implementation{}
	for scheme, curve := range map[string]string{
		"ecdsa-p160": "secp160r1", "ecdsa-p192": "P-192", "ecdsa-p224": "P-224", "ecdsa-p256": "P-256",
	} {
		if t := curveKeys(curve); c.has(t) {
			impls[scheme] = bench.Implementation{Signer: func() bench.Signer { return c.digestSigner(t, "SHA256") }}
		}
	}
	if t := curveKeys("P-384"); c.has(t) {
		impls["ecdsa-p384"] = bench.Implementation{Signer: func() bench.Signer { return c.digestSigner(t, "SHA384") }}
	}
	for _, scheme := range []string{"ed25519", "ml-dsa-44", "ml-dsa-65", "ml-dsa-87"} {
		if t := rawKeys(scheme); c.has(t) {
			impls[scheme] = bench.Implementation{Signer: func() bench.Signer { return &messageSigner{holder: c.holder(t)} }}
		}
	}
	return impls
}

// A digestSigner signs a message's digest.
type digestSigner struct {
	holder
	params    []param
	hashName  string
	hash      pointer
	buffer    [sha512.Size]byte
	length    [4]byte
	signature []byte
}

// digestSigner returns a party. params are those of signing and verifying.
func (c *library) digestSigner(t keyType, hashName string, params ...param) *digestSigner {
	return &digestSigner{holder: c.holder(t), hashName: hashName, params: list(params...)}
}

func (p *digestSigner) digest(message []byte) ([]byte, error) {
	if p.hash == 0 {
		p.hash = p.EVP_MD_fetch.Call(nil, p.hashName, nil)
	}
	err := p.check("EVP_Digest", p.EVP_Digest.Int(message, len(message), p.buffer[:], p.length[:], p.hash, nil))
	return p.buffer[:binary.NativeEndian.Uint32(p.length[:])], err
}

func (p *digestSigner) Sign(message []byte) ([]byte, error) {
	digest, err := p.digest(message)
	if err != nil {
		return nil, err
	}
	if err := p.prepareStep(&p.keyContext, p.key, p.EVP_PKEY_sign_init_ex, p.params); err != nil {
		return nil, err
	}
	return p.transform("EVP_PKEY_sign", p.EVP_PKEY_sign, p.keyContext, &p.signature, digest)
}

func (p *digestSigner) Verify(public, message, signature []byte) error {
	digest, err := p.digest(message)
	if err != nil {
		return err
	}
	if err := p.importPublic(public); err != nil {
		return err
	}
	if err := p.prepareStep(&p.otherContext, p.other, p.EVP_PKEY_verify_init_ex, p.params); err != nil {
		return err
	}
	return p.check("EVP_PKEY_verify", p.EVP_PKEY_verify.Int(p.otherContext, signature, len(signature), digest, len(digest)))
}

func (p *digestSigner) Close() error {
	release(p.EVP_MD_free, &p.hash)
	return p.holder.Close()
}

// A messageSigner is for a scheme that does its own hashing.
type messageSigner struct {
	holder
	signing   pointer
	signature []byte
}

func (p *messageSigner) GenerateKey() ([]byte, error) {
	release(p.EVP_MD_CTX_free, &p.signing)
	return p.holder.GenerateKey()
}

func (p *messageSigner) Sign(message []byte) ([]byte, error) {
	// Given no key, a context starts again with the one it has, and fetches
	// nothing. The first releases of 3.0 refuse that.
	restarted := false
	if p.signing != 0 {
		restarted = p.EVP_DigestSignInit_ex.Int(p.signing, nil, nil, nil, nil, nil, nil) == 1
	}
	if !restarted {
		release(p.EVP_MD_CTX_free, &p.signing)
		p.signing = p.EVP_MD_CTX_new.Call()
		if err := p.check("EVP_DigestSignInit", p.EVP_DigestSignInit_ex.Int(p.signing, nil, nil, nil, nil, p.key, nil)); err != nil {
			return nil, err
		}
	}
	return p.transform("EVP_DigestSign", p.EVP_DigestSign, p.signing, &p.signature, message)
}

func (p *messageSigner) Verify(public, message, signature []byte) error {
	if err := p.importPublic(public); err != nil {
		return err
	}
	context := p.EVP_MD_CTX_new.Call()
	defer p.EVP_MD_CTX_free.Call(context)
	if err := p.check("EVP_DigestVerifyInit", p.EVP_DigestVerifyInit_ex.Int(context, nil, nil, nil, nil, p.other, nil)); err != nil {
		return err
	}
	return p.check("EVP_DigestVerify", p.EVP_DigestVerify.Int(context, signature, len(signature), message, len(message)))
}

func (p *messageSigner) Close() error {
	release(p.EVP_MD_CTX_free, &p.signing)
	return p.holder.Close()
}
