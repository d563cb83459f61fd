package wolfssl

import (
	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/dynlib"
	"github.com/keyrace/keyrace/internal/race/peer/clib"
)

type mlkemFunctions struct {
	Init, Free, MakeKey, Encapsulate, Decapsulate, EncodePublicKey, DecodePublicKey, EncodePrivateKey, DecodePrivateKey dynlib.Func
}

func (c *library) addMLKEM(code clib.Code) {
	var f mlkemFunctions
	if c.BindPrefixed("wc_MlKemKey_", &f) != nil {
		return
	}
	for set, name := range []string{"ml-kem-512", "ml-kem-768", "ml-kem-1024"} {
		t := keyType{func(key []byte) int { return f.Init.Int(key, set, nil, noDevice) }, f.Free}
		if t.exists() {
			code.AddKEM(name, func(scheme bench.Scheme) bench.KEM {
				p := &mlkem{f: f, holder: c.holder(t), KEMBuffers: clib.NewKEMBuffers(scheme), stored: clib.Buffer(clib.ExpandedMLKEM(scheme))}
				p.loaded = p.newKey()
				return p
			})
		}
	}
}

type mlkem struct {
	f mlkemFunctions
	holder
	clib.KEMBuffers
	stored []byte
	// loaded is the struct for a stored key, which must leave a parsed one as it is.
	loaded []byte
}

func (p *mlkem) GenerateKey() ([]byte, error) {
	if err := clib.Zero("wc_MlKemKey_MakeKey", p.f.MakeKey.Int(p.key, p.rng)); err != nil {
		return nil, err
	}
	return p.Public, clib.Zero("wc_MlKemKey_EncodePublicKey", p.f.EncodePublicKey.Int(p.key, p.Public, len(p.Public)))
}

func (p *mlkem) Encapsulate(public []byte) (shared, ciphertext []byte, err error) {
	if err := p.ParsePublicKey(public); err != nil {
		return nil, nil, err
	}
	return p.EncapsulateParsed()
}

func (p *mlkem) ParsePublicKey(public []byte) error {
	return clib.Zero("wc_MlKemKey_DecodePublicKey", p.f.DecodePublicKey.Int(p.other, public, len(public)))
}

func (p *mlkem) EncapsulateParsed() (shared, ciphertext []byte, err error) {
	return p.Sent, p.Ciphertext, clib.Zero("wc_MlKemKey_Encapsulate", p.f.Encapsulate.Int(p.other, p.Ciphertext, p.Sent, p.rng))
}

func (p *mlkem) Decapsulate(ciphertext []byte) ([]byte, error) {
	return p.decapsulate(p.key, ciphertext)
}

func (p *mlkem) decapsulate(key, ciphertext []byte) ([]byte, error) {
	return p.Received, clib.Zero("wc_MlKemKey_Decapsulate", p.f.Decapsulate.Int(key, p.Received, ciphertext, len(ciphertext)))
}

func (p *mlkem) StorePrivateKey() ([]byte, error) {
	return p.stored, clib.Zero("wc_MlKemKey_EncodePrivateKey", p.f.EncodePrivateKey.Int(p.key, p.stored, len(p.stored)))
}

func (p *mlkem) DecapsulateStored(private, ciphertext []byte) ([]byte, error) {
	if err := clib.Zero("wc_MlKemKey_DecodePrivateKey", p.f.DecodePrivateKey.Int(p.loaded, private, len(private))); err != nil {
		return nil, err
	}
	return p.decapsulate(p.loaded, ciphertext)
}
