package wolfssl

import (
	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/dynlib"
	"github.com/keyrace/keyrace/internal/race/peer/clib"
)

type curveFunctions struct {
	Init   dynlib.Func `c:"init"`
	Free   dynlib.Func `c:"free"`
	Lookup dynlib.Func `c:"get_curve_id_from_name"`
	Make   dynlib.Func `c:"make_key_ex"`
	Export dynlib.Func `c:"export_x963"`
	Import dynlib.Func `c:"import_x963_ex"`
	Agree  dynlib.Func `c:"shared_secret"`
	Sign   dynlib.Func `c:"sign_hash"`
	Verify dynlib.Func `c:"verify_hash"`
}

func (c *library) addCurves(code clib.Code) {
	var f curveFunctions
	if c.BindPrefixed("wc_ecc_", &f) != nil {
		return
	}
	t := keyType{func(key []byte) int { return f.Init.Int(key) }, f.Free}
	setRNG := dynlib.Func(c.Symbol("wc_ecc_set_rng"))
	for _, curve := range []struct {
		bits, hash  string
		digestBytes int
	}{{"224", "wc_Sha256Hash", 32}, {"256", "wc_Sha256Hash", 32}, {"384", "wc_Sha384Hash", 48}, {bits: "521"}} {
		id := f.Lookup.Int("SECP" + curve.bits + "R1")
		newKey := func(scheme bench.Scheme) curveKey {
			return curveKey{f, c.holder(t), id, setRNG, clib.Buffer(scheme.PublicBytes)}
		}
		if id < 0 {
			continue
		}
		code.AddAgreement("ecdh-p"+curve.bits, func(scheme bench.Scheme) clib.Agreer {
			return &ecdh{newKey(scheme), clib.Buffer(scheme.SharedBytes)}
		})
		if hash := dynlib.Func(c.Symbol(curve.hash)); hash != 0 {
			code.AddSigner("ecdsa-p"+curve.bits, func(scheme bench.Scheme) bench.Signer {
				return &ecdsa{curveKey: newKey(scheme), hash: hash, digest: clib.Buffer(curve.digestBytes)}
			})
		}
	}
}

type curveKey struct {
	f curveFunctions
	holder
	curve int
	// setRNG is null unless the build blinds its keys, for which they need a generator.
	setRNG dynlib.Func
	public []byte
}

// reset readies a struct for another key. In some builds its numbers are on the heap, and would be lost.
func (k *curveKey) reset(key []byte) {
	k.free.Call(key)
	k.init(key)
}

func (k *curveKey) GenerateKey() ([]byte, error) {
	k.reset(k.key)
	const sizeOfCurve = 0
	if err := clib.Zero("wc_ecc_make_key_ex", k.f.Make.Int(k.rng, sizeOfCurve, k.key, k.curve)); err != nil {
		return nil, err
	}
	if k.setRNG != 0 {
		k.setRNG.Call(k.key, k.rng)
	}
	return k.public, clib.Zero("wc_ecc_export_x963", k.f.Export.Int(k.key, k.public, k.room(k.public)))
}

func (k *curveKey) parse(public []byte) error {
	k.reset(k.other)
	return clib.Zero("wc_ecc_import_x963_ex", k.f.Import.Int(public, len(public), k.other, k.curve))
}

type ecdh struct {
	curveKey
	shared []byte
}

func (p *ecdh) Agree(public []byte) ([]byte, error) {
	if err := p.parse(public); err != nil {
		return nil, err
	}
	return p.shared, clib.Zero("wc_ecc_shared_secret", p.f.Agree.Int(p.key, p.other, p.shared, p.room(p.shared)))
}

type ecdsa struct {
	curveKey
	hash      dynlib.Func
	digest    []byte
	signature [clib.MaxECDSA]byte
}

func (p *ecdsa) Sign(message []byte) ([]byte, error) {
	if err := clib.Zero("hashing", p.hash.Int(message, len(message), p.digest)); err != nil {
		return nil, err
	}
	result := p.f.Sign.Int(p.digest, len(p.digest), p.signature[:], p.room(p.signature[:]), p.rng, p.key)
	return p.signature[:p.length], clib.Zero("wc_ecc_sign_hash", result)
}

func (p *ecdsa) Verify(public, message, signature []byte) error {
	if err := p.parse(public); err != nil {
		return err
	}
	if err := clib.Zero("hashing", p.hash.Int(message, len(message), p.digest)); err != nil {
		return err
	}
	return p.checkVerdict("wc_ecc_verify_hash", p.f.Verify.Int(signature, len(signature), p.digest, len(p.digest), p.verdict(), p.other))
}
