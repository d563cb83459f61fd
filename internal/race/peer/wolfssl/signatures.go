package wolfssl

import (
	"cmp"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/dynlib"
	"github.com/keyrace/keyrace/internal/race/peer/clib"
)

type mldsaFunctions struct {
	Init, Free, SetParams, MakeKey, ExportPubRaw, ImportPubRaw, SignCtx, VerifyCtx dynlib.Func
}

func (c *library) addMLDSA(code clib.Code) {
	var f mldsaFunctions
	if c.BindPrefixed("wc_MlDsaKey_", &f) != nil {
		return
	}
	for name, level := range map[string]int{"ml-dsa-44": 2, "ml-dsa-65": 3, "ml-dsa-87": 5} {
		t := keyType{func(key []byte) int { return cmp.Or(f.Init.Int(key, nil, noDevice), f.SetParams.Int(key, level)) }, f.Free}
		if t.exists() {
			code.AddSigner(name, func(scheme bench.Scheme) bench.Signer { return &mldsa{f, c.holder(t), newSignerBuffers(scheme)} })
		}
	}
}

type mldsa struct {
	f mldsaFunctions
	holder
	signerBuffers
}

func (p *mldsa) GenerateKey() ([]byte, error) {
	if err := clib.Zero("wc_MlDsaKey_MakeKey", p.f.MakeKey.Int(p.key, p.rng)); err != nil {
		return nil, err
	}
	return p.public, clib.Zero("wc_MlDsaKey_ExportPubRaw", p.f.ExportPubRaw.Int(p.key, p.public, p.room(p.public)))
}

func (p *mldsa) Sign(message []byte) ([]byte, error) {
	result := p.f.SignCtx.Int(p.key, nil, 0, p.signature, p.room(p.signature), message, len(message), p.rng)
	return p.signature, clib.Zero("wc_MlDsaKey_SignCtx", result)
}

func (p *mldsa) Verify(public, message, signature []byte) error {
	if err := clib.Zero("wc_MlDsaKey_ImportPubRaw", p.f.ImportPubRaw.Int(p.other, public, len(public))); err != nil {
		return err
	}
	result := p.f.VerifyCtx.Int(p.other, signature, len(signature), nil, 0, message, len(message), p.verdict())
	return p.checkVerdict("wc_MlDsaKey_VerifyCtx", result)
}

type slhdsaFunctions struct {
	Init, Free, MakeKey, ExportPublic, ImportPublic, Sign, Verify dynlib.Func
}

func (c *library) addSLHDSA(code clib.Code) {
	var f slhdsaFunctions
	if c.BindPrefixed("wc_SlhDsaKey_", &f) != nil {
		return
	}
	for number, set := range clib.SLHDSASets {
		t := keyType{func(key []byte) int { return f.Init.Int(key, number, nil, noDevice) }, f.Free}
		if t.exists() {
			code.AddSigner("slh-dsa-"+set, func(scheme bench.Scheme) bench.Signer { return &slhdsa{f, c.holder(t), newSignerBuffers(scheme)} })
		}
	}
}

type slhdsa struct {
	f slhdsaFunctions
	holder
	signerBuffers
}

func (p *slhdsa) GenerateKey() ([]byte, error) {
	if err := clib.Zero("wc_SlhDsaKey_MakeKey", p.f.MakeKey.Int(p.key, p.rng)); err != nil {
		return nil, err
	}
	return p.public, clib.Zero("wc_SlhDsaKey_ExportPublic", p.f.ExportPublic.Int(p.key, p.public, p.room(p.public)))
}

func (p *slhdsa) Sign(message []byte) ([]byte, error) {
	result := p.f.Sign.Int(p.key, nil, 0, message, len(message), p.signature, p.room(p.signature), p.rng)
	return p.signature, clib.Zero("wc_SlhDsaKey_Sign", result)
}

func (p *slhdsa) Verify(public, message, signature []byte) error {
	if err := clib.Zero("wc_SlhDsaKey_ImportPublic", p.f.ImportPublic.Int(p.other, public, len(public))); err != nil {
		return err
	}
	return clib.Zero("wc_SlhDsaKey_Verify", p.f.Verify.Int(p.other, nil, 0, message, len(message), signature, len(signature)))
}
