package wolfssl

import (
	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/dynlib"
	"github.com/keyrace/keyrace/internal/race/peer/clib"
)

const (
	curve25519Bytes = 32
	littleEndian    = 0
)

type x25519Functions struct {
	Init   dynlib.Func `c:"init"`
	Free   dynlib.Func `c:"free"`
	Make   dynlib.Func `c:"make_key"`
	Export dynlib.Func `c:"export_public_ex"`
	Import dynlib.Func `c:"import_public_ex"`
	Agree  dynlib.Func `c:"shared_secret_ex"`
}

func (c *library) addX25519(code clib.Code) {
	var f x25519Functions
	if c.BindPrefixed("wc_curve25519_", &f) == nil {
		t := keyType{func(key []byte) int { return f.Init.Int(key) }, f.Free}
		code.AddAgreement("x25519", func(bench.Scheme) clib.Agreer { return &x25519{f: f, holder: c.holder(t)} })
	}
}

type x25519 struct {
	f x25519Functions
	holder
	public, shared [curve25519Bytes]byte
}

func (p *x25519) GenerateKey() ([]byte, error) {
	if err := clib.Zero("wc_curve25519_make_key", p.f.Make.Int(p.rng, curve25519Bytes, p.key)); err != nil {
		return nil, err
	}
	public := p.public[:]
	return public, clib.Zero("wc_curve25519_export_public_ex", p.f.Export.Int(p.key, public, p.room(public), littleEndian))
}

func (p *x25519) Agree(public []byte) ([]byte, error) {
	if err := clib.Zero("wc_curve25519_import_public_ex", p.f.Import.Int(public, len(public), p.other, littleEndian)); err != nil {
		return nil, err
	}
	shared := p.shared[:]
	return shared, clib.Zero("wc_curve25519_shared_secret_ex", p.f.Agree.Int(p.key, p.other, shared, p.room(shared), littleEndian))
}

type ed25519Functions struct {
	Init   dynlib.Func `c:"init"`
	Free   dynlib.Func `c:"free"`
	Make   dynlib.Func `c:"make_key"`
	Export dynlib.Func `c:"export_public"`
	Import dynlib.Func `c:"import_public_ex"`
	Sign   dynlib.Func `c:"sign_msg"`
	Verify dynlib.Func `c:"verify_msg"`
}

func (c *library) addEd25519(code clib.Code) {
	var f ed25519Functions
	if c.BindPrefixed("wc_ed25519_", &f) == nil {
		t := keyType{func(key []byte) int { return f.Init.Int(key) }, f.Free}
		code.AddSigner("ed25519", func(scheme bench.Scheme) bench.Signer { return &ed25519{f, c.holder(t), newSignerBuffers(scheme)} })
	}
}

type ed25519 struct {
	f ed25519Functions
	holder
	signerBuffers
}

func (p *ed25519) GenerateKey() ([]byte, error) {
	if err := clib.Zero("wc_ed25519_make_key", p.f.Make.Int(p.rng, curve25519Bytes, p.key)); err != nil {
		return nil, err
	}
	return p.public, clib.Zero("wc_ed25519_export_public", p.f.Export.Int(p.key, p.public, p.room(p.public)))
}

func (p *ed25519) Sign(message []byte) ([]byte, error) {
	return p.signature, clib.Zero("wc_ed25519_sign_msg", p.f.Sign.Int(message, len(message), p.signature, p.room(p.signature), p.key))
}

func (p *ed25519) Verify(public, message, signature []byte) error {
	// Verifying decodes the point, and so checks it. No other contestant does that twice.
	const trusted = 1
	if err := clib.Zero("wc_ed25519_import_public_ex", p.f.Import.Int(public, len(public), p.other, trusted)); err != nil {
		return err
	}
	return p.checkVerdict("wc_ed25519_verify_msg", p.f.Verify.Int(signature, len(signature), message, len(message), p.verdict(), p.other))
}
