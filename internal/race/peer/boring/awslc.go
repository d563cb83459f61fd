package boring

import (
	"fmt"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/dynlib"
	"github.com/keyrace/keyrace/internal/race/peer/clib"
)

// AWS-LC's numbers for its two types of post-quantum key.
const nidKEM, nidPQDSA = 970, 993

type evpFunctions struct {
	EVP_PKEY_CTX_new_id, EVP_PKEY_CTX_new, EVP_PKEY_CTX_free, EVP_PKEY_free,
	EVP_PKEY_keygen_init, EVP_PKEY_keygen, EVP_PKEY_get_raw_public_key dynlib.Func
}

// An evpSet is one parameter set of a type of key.
type evpSet struct {
	evpFunctions
	keyType, nid int
	setParams    dynlib.Func
}

// newGenerator returns a context that makes keys, or null if the library lacks the set.
func (s *evpSet) newGenerator() dynlib.Pointer {
	context := s.EVP_PKEY_CTX_new_id.Call(s.keyType, nil)
	if context == 0 {
		return 0
	}
	if s.setParams.Int(context, s.nid) != 1 || s.EVP_PKEY_keygen_init.Int(context) != 1 {
		context.Release(s.EVP_PKEY_CTX_free)
	}
	return context
}

// evpSets returns those of the sets, given by name and number, that the library has.
func evpSets(library dynlib.Library, keyType int, setParams dynlib.Func, nids map[string]int) map[string]*evpSet {
	var c evpFunctions
	if library.Bind(&c) != nil {
		return nil
	}
	sets := map[string]*evpSet{}
	for name, nid := range nids {
		set := &evpSet{c, keyType, nid, setParams}
		if context := set.newGenerator(); context != 0 {
			c.EVP_PKEY_CTX_free.Call(context)
			sets[name] = set
		}
	}
	return sets
}

// An evpKey is a key pair, with the context that makes it.
type evpKey struct {
	*evpSet
	generator, key dynlib.Pointer
	lengths        [2]int
}

func (s *evpSet) newKey() evpKey { return evpKey{evpSet: s, generator: s.newGenerator()} }

// length returns the argument in which a function is told an output's size.
func (k *evpKey) length(i int, output []byte) []byte {
	k.lengths[i] = len(output)
	return dynlib.Ref(&k.lengths[i])
}

func (k *evpKey) generate(public []byte) ([]byte, error) {
	k.key.Release(k.EVP_PKEY_free)
	if err := clib.One("EVP_PKEY_keygen", k.EVP_PKEY_keygen.Int(k.generator, dynlib.Ref(&k.key))); err != nil {
		return nil, err
	}
	return public, clib.One("EVP_PKEY_get_raw_public_key", k.EVP_PKEY_get_raw_public_key.Int(k.key, public, k.length(0, public)))
}

// parse returns a key that the caller must free.
func (k *evpKey) parse(constructor dynlib.Func, raw []byte) (dynlib.Pointer, error) {
	key := constructor.Call(k.nid, raw, len(raw))
	if key == 0 {
		return 0, fmt.Errorf("it refuses a key of %d bytes", len(raw))
	}
	return key, nil
}

func (k *evpKey) Close() error {
	k.key.Release(k.EVP_PKEY_free)
	k.generator.Release(k.EVP_PKEY_CTX_free)
	return nil
}

type evpKEMFunctions struct {
	EVP_PKEY_CTX_kem_set_params, EVP_PKEY_kem_new_raw_public_key, EVP_PKEY_kem_new_raw_secret_key, EVP_PKEY_get_raw_private_key,
	EVP_PKEY_encapsulate, EVP_PKEY_decapsulate dynlib.Func
}

func addEVPKEMs(code clib.Code, library dynlib.Library) {
	var c evpKEMFunctions
	if library.Bind(&c) != nil {
		return
	}
	nids := map[string]int{"ml-kem-512": 988, "ml-kem-768": 989, "ml-kem-1024": 990}
	for name, set := range evpSets(library, nidKEM, c.EVP_PKEY_CTX_kem_set_params, nids) {
		code.AddKEM(name, func(scheme bench.Scheme) bench.KEM {
			return &evpKEM{evpKEMFunctions: c, evpKey: set.newKey(), KEMBuffers: clib.NewKEMBuffers(scheme), stored: clib.Buffer(clib.ExpandedMLKEM(scheme))}
		})
	}
}

// An evpKEM is AWS-LC's ML-KEM. The library keeps keys as bytes, and expands them for each use.
type evpKEM struct {
	evpKEMFunctions
	evpKey
	clib.KEMBuffers
	stored []byte
	// These contexts hold the party's own key, and another's.
	own, other dynlib.Pointer
}

func (p *evpKEM) GenerateKey() ([]byte, error) {
	p.own.Release(p.EVP_PKEY_CTX_free)
	return p.generate(p.Public)
}

// contextFor returns a context that holds a key given as bytes.
func (p *evpKEM) contextFor(constructor dynlib.Func, raw []byte) (dynlib.Pointer, error) {
	key, err := p.parse(constructor, raw)
	if err != nil {
		return 0, err
	}
	defer p.EVP_PKEY_free.Call(key)
	return p.EVP_PKEY_CTX_new.Call(key, nil), nil
}

func (p *evpKEM) Encapsulate(public []byte) (shared, ciphertext []byte, err error) {
	if err := p.ParsePublicKey(public); err != nil {
		return nil, nil, err
	}
	return p.EncapsulateParsed()
}

func (p *evpKEM) ParsePublicKey(public []byte) (err error) {
	p.other.Release(p.EVP_PKEY_CTX_free)
	p.other, err = p.contextFor(p.EVP_PKEY_kem_new_raw_public_key, public)
	return err
}

func (p *evpKEM) EncapsulateParsed() (shared, ciphertext []byte, err error) {
	result := p.EVP_PKEY_encapsulate.Int(p.other, p.Ciphertext, p.length(0, p.Ciphertext), p.Sent, p.length(1, p.Sent))
	return p.Sent, p.Ciphertext, clib.One("EVP_PKEY_encapsulate", result)
}

func (p *evpKEM) Decapsulate(ciphertext []byte) ([]byte, error) {
	if p.own == 0 {
		p.own = p.EVP_PKEY_CTX_new.Call(p.key, nil)
	}
	return p.decapsulate(p.own, ciphertext)
}

func (p *evpKEM) decapsulate(context dynlib.Pointer, ciphertext []byte) ([]byte, error) {
	if len(ciphertext) != len(p.Ciphertext) {
		return nil, clib.ErrSize
	}
	result := p.EVP_PKEY_decapsulate.Int(context, p.Received, p.length(0, p.Received), ciphertext, len(ciphertext))
	return p.Received, clib.One("EVP_PKEY_decapsulate", result)
}

func (p *evpKEM) StorePrivateKey() ([]byte, error) {
	return p.stored, clib.One("EVP_PKEY_get_raw_private_key", p.EVP_PKEY_get_raw_private_key.Int(p.key, p.stored, p.length(0, p.stored)))
}

func (p *evpKEM) DecapsulateStored(private, ciphertext []byte) ([]byte, error) {
	context, err := p.contextFor(p.EVP_PKEY_kem_new_raw_secret_key, private)
	if err != nil {
		return nil, err
	}
	defer p.EVP_PKEY_CTX_free.Call(context)
	return p.decapsulate(context, ciphertext)
}

func (p *evpKEM) Close() error {
	p.own.Release(p.EVP_PKEY_CTX_free)
	p.other.Release(p.EVP_PKEY_CTX_free)
	return p.evpKey.Close()
}

type evpSignFunctions struct {
	EVP_PKEY_CTX_pqdsa_set_params, EVP_PKEY_pqdsa_new_raw_public_key, EVP_MD_CTX_new, EVP_MD_CTX_free,
	EVP_DigestSignInit, EVP_DigestSign, EVP_DigestVerifyInit, EVP_DigestVerify dynlib.Func
}

func addEVPSigners(code clib.Code, library dynlib.Library) {
	var c evpSignFunctions
	if library.Bind(&c) != nil {
		return
	}
	nids := map[string]int{"ml-dsa-44": 994, "ml-dsa-65": 995, "ml-dsa-87": 996}
	for name, set := range evpSets(library, nidPQDSA, c.EVP_PKEY_CTX_pqdsa_set_params, nids) {
		code.AddSigner(name, func(scheme bench.Scheme) bench.Signer {
			return &evpSigner{evpSignFunctions: c, evpKey: set.newKey(), public: clib.Buffer(scheme.PublicBytes), signature: clib.Buffer(scheme.SignatureBytes)}
		})
	}
}

// An evpSigner is AWS-LC's ML-DSA.
type evpSigner struct {
	evpSignFunctions
	evpKey
	public, signature []byte
	// signing serves every signature of one key.
	signing dynlib.Pointer
}

func (p *evpSigner) GenerateKey() ([]byte, error) {
	p.signing.Release(p.EVP_MD_CTX_free)
	return p.generate(p.public)
}

func (p *evpSigner) Sign(message []byte) ([]byte, error) {
	if p.signing == 0 {
		p.signing = p.EVP_MD_CTX_new.Call()
		if err := clib.One("EVP_DigestSignInit", p.EVP_DigestSignInit.Int(p.signing, nil, nil, nil, p.key)); err != nil {
			p.signing.Release(p.EVP_MD_CTX_free)
			return nil, err
		}
	}
	result := p.EVP_DigestSign.Int(p.signing, p.signature, p.length(0, p.signature), message, len(message))
	return p.signature, clib.One("EVP_DigestSign", result)
}

func (p *evpSigner) Verify(public, message, signature []byte) error {
	key, err := p.parse(p.EVP_PKEY_pqdsa_new_raw_public_key, public)
	if err != nil {
		return err
	}
	defer p.EVP_PKEY_free.Call(key)
	context := p.EVP_MD_CTX_new.Call()
	defer p.EVP_MD_CTX_free.Call(context)
	if err := clib.One("EVP_DigestVerifyInit", p.EVP_DigestVerifyInit.Int(context, nil, nil, nil, key)); err != nil {
		return err
	}
	return clib.One("EVP_DigestVerify", p.EVP_DigestVerify.Int(context, signature, len(signature), message, len(message)))
}

func (p *evpSigner) Close() error {
	p.signing.Release(p.EVP_MD_CTX_free)
	return p.evpKey.Close()
}
