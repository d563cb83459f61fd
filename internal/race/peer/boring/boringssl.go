package boring

import (
	"strings"
	"structs"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/dynlib"
	"github.com/keyrace/keyrace/internal/race/peer/clib"
)

// A byteString is a CBS, from which BoringSSL parses.
type byteString struct {
	_      structs.HostLayout
	data   dynlib.Pointer
	length int
}

// A publicKey is the struct in which BoringSSL keeps another party's key expanded.
type publicKey struct {
	parse    dynlib.Func
	expanded []byte
	// bytes keeps what input points to alive, and on the heap.
	bytes []byte
	input byteString
}

func (k *publicKey) ParsePublicKey(public []byte) error {
	k.bytes = public
	k.input = byteString{data: dynlib.AddressOf(public), length: len(public)}
	return clib.One("parse_public_key", k.parse.Int(k.expanded, dynlib.Ref(&k.input)))
}

type structKEMFunctions struct {
	Generate dynlib.Func `c:"generate_key"`
	FromSeed dynlib.Func `c:"private_key_from_seed"`
	Parse    dynlib.Func `c:"parse_public_key"`
	Encap    dynlib.Func `c:"encap"`
	Decap    dynlib.Func `c:"decap"`
}

func addStructKEMs(code clib.Code, library dynlib.Library) {
	for _, size := range []string{"512", "768", "1024"} {
		var c structKEMFunctions
		if library.BindPrefixed("MLKEM"+size+"_", &c) != nil {
			continue
		}
		code.AddKEM("ml-kem-"+size, func(scheme bench.Scheme) bench.KEM {
			return &structKEM{
				structKEMFunctions: c, KEMBuffers: clib.NewKEMBuffers(scheme),
				publicKey: publicKey{parse: c.Parse, expanded: clib.Struct()}, private: clib.Struct(), stored: clib.Struct(),
			}
		})
	}
}

// A structKEM is BoringSSL's ML-KEM. Its stored key is the seed, the only form that the library reads.
type structKEM struct {
	structKEMFunctions
	clib.KEMBuffers
	publicKey
	private, stored []byte
	seed            [64]byte
}

func (p *structKEM) GenerateKey() ([]byte, error) {
	p.Generate.Call(p.Public, p.seed[:], p.private)
	return p.Public, nil
}

func (p *structKEM) Encapsulate(public []byte) (shared, ciphertext []byte, err error) {
	if err := p.ParsePublicKey(public); err != nil {
		return nil, nil, err
	}
	return p.EncapsulateParsed()
}

func (p *structKEM) EncapsulateParsed() (shared, ciphertext []byte, err error) {
	p.Encap.Call(p.Ciphertext, p.Sent, p.expanded)
	return p.Sent, p.Ciphertext, nil
}

func (p *structKEM) Decapsulate(ciphertext []byte) ([]byte, error) {
	return p.decapsulate(p.private, ciphertext)
}

func (p *structKEM) decapsulate(key, ciphertext []byte) ([]byte, error) {
	return p.Received, clib.One("decap", p.Decap.Int(p.Received, ciphertext, len(ciphertext), key))
}

func (p *structKEM) StorePrivateKey() ([]byte, error) { return p.seed[:], nil }

func (p *structKEM) DecapsulateStored(seed, ciphertext []byte) ([]byte, error) {
	if err := clib.One("private_key_from_seed", p.FromSeed.Int(p.stored, seed, len(seed))); err != nil {
		return nil, err
	}
	return p.decapsulate(p.stored, ciphertext)
}

type xwingFunctions struct{ XWING_generate_key, XWING_encap, XWING_decap dynlib.Func }

func addXWing(code clib.Code, library dynlib.Library) {
	var c xwingFunctions
	if library.Bind(&c) == nil {
		code.AddKEM("x-wing", func(scheme bench.Scheme) bench.KEM { return &xwing{c, clib.NewKEMBuffers(scheme), clib.Struct()} })
	}
}

type xwing struct {
	xwingFunctions
	clib.KEMBuffers
	private []byte
}

func (p *xwing) GenerateKey() ([]byte, error) {
	return p.Public, clib.One("XWING_generate_key", p.XWING_generate_key.Int(p.Public, p.private))
}

func (p *xwing) Encapsulate(public []byte) (shared, ciphertext []byte, err error) {
	if len(public) != len(p.Public) {
		return nil, nil, clib.ErrSize
	}
	return p.Sent, p.Ciphertext, clib.One("XWING_encap", p.XWING_encap.Int(p.Ciphertext, p.Sent, public))
}

func (p *xwing) Decapsulate(ciphertext []byte) ([]byte, error) {
	if len(ciphertext) != len(p.Ciphertext) {
		return nil, clib.ErrSize
	}
	return p.Received, clib.One("XWING_decap", p.XWING_decap.Int(p.Received, ciphertext, p.private))
}

type signFunctions struct {
	Generate dynlib.Func `c:"generate_key"`
	Sign     dynlib.Func `c:"sign"`
	Verify   dynlib.Func `c:"verify"`
}

func addStructSigners(code clib.Code, library dynlib.Library) {
	for _, size := range []string{"44", "65", "87"} {
		var c signFunctions
		prefix := "MLDSA" + size + "_"
		parse := dynlib.Func(library.Symbol(prefix + "parse_public_key"))
		if library.BindPrefixed(prefix, &c) != nil || parse == 0 {
			continue
		}
		code.AddSigner("ml-dsa-"+size, func(scheme bench.Scheme) bench.Signer {
			return &structSigner{
				c: c, other: publicKey{parse: parse, expanded: clib.Struct()},
				private: clib.Struct(), public: clib.Buffer(scheme.PublicBytes), signature: clib.Buffer(scheme.SignatureBytes),
			}
		})
	}
}

// A structSigner is BoringSSL's ML-DSA.
type structSigner struct {
	c                          signFunctions
	other                      publicKey
	private, public, signature []byte
	seed                       [32]byte
}

func (p *structSigner) GenerateKey() ([]byte, error) {
	return p.public, clib.One("generate_key", p.c.Generate.Int(p.public, p.seed[:], p.private))
}

func (p *structSigner) Sign(message []byte) ([]byte, error) {
	return p.signature, clib.One("sign", p.c.Sign.Int(p.signature, p.private, message, len(message), nil, 0))
}

func (p *structSigner) Verify(public, message, signature []byte) error {
	if err := p.other.ParsePublicKey(public); err != nil {
		return err
	}
	return clib.One("verify", p.c.Verify.Int(p.other.expanded, signature, len(signature), message, len(message), nil, 0))
}

func addSLHDSA(code clib.Code, library dynlib.Library) {
	for _, set := range clib.SLHDSASets {
		var c signFunctions
		if library.BindPrefixed("SLHDSA_"+strings.ToUpper(strings.ReplaceAll(set, "-", "_"))+"_", &c) != nil {
			continue
		}
		code.AddSigner("slh-dsa-"+set, clib.Signer{
			Generate: func(public, private []byte) error {
				c.Generate.Call(public, private)
				return nil
			},
			Sign: func(signature, private, message []byte) error {
				return clib.One("sign", c.Sign.Int(signature, private, message, len(message), nil, 0))
			},
			Verify: func(public, message, signature []byte) error {
				return clib.One("verify", c.Verify.Int(signature, len(signature), public, message, len(message), nil, 0))
			},
		}.New)
	}
}
