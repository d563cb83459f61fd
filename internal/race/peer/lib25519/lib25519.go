// Package lib25519 races that library's X25519 and Ed25519. It tells no version.
package lib25519

import (
	"slices"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/dynlib"
	"github.com/keyrace/keyrace/internal/race/peer/clib"
)

type dhFunctions struct {
	Keypair dynlib.Func `c:"lib25519_dh_x25519_keypair"`
	Agree   dynlib.Func `c:"lib25519_dh_x25519"`
}

type signFunctions struct {
	Keypair dynlib.Func `c:"lib25519_sign_ed25519_keypair"`
	Seal    dynlib.Func `c:"lib25519_sign_ed25519"`
	Open    dynlib.Func `c:"lib25519_sign_ed25519_open"`
}

// Load returns the library's code.
func Load(library dynlib.Library) (version string, impls []bench.Implementation, err error) {
	code := clib.Code{}
	var dh dhFunctions
	if library.Bind(&dh) == nil {
		code.AddAgreement("x25519", clib.X25519{
			Generate: func(public, private []byte) { dh.Keypair.Call(public, private) },
			Agree: func(shared, private, public []byte) error {
				dh.Agree.Call(shared, public, private)
				return nil
			},
		}.New)
	}
	var sign signFunctions
	if library.Bind(&sign) == nil {
		code.AddSigner("ed25519", func(bench.Scheme) bench.Signer { return &signer{signFunctions: sign} })
	}
	return "", code.List(), nil
}

const signatureBytes = 64

// A signer works on signed messages, each a signature and then its message, as the
// library has no other form.
type signer struct {
	signFunctions
	public                   [32]byte
	private                  [64]byte
	signed, received, opened []byte
	length                   int64
}

func (p *signer) GenerateKey() ([]byte, error) {
	p.Keypair.Call(p.public[:], p.private[:])
	return p.public[:], nil
}

func (p *signer) Sign(message []byte) ([]byte, error) {
	p.signed = slices.Grow(p.signed[:0], signatureBytes+len(message))[:signatureBytes]
	p.Seal.Call(p.signed, dynlib.Ref(&p.length), message, len(message), p.private[:])
	return p.signed, nil
}

func (p *signer) Verify(public, message, signature []byte) error {
	if len(public) != len(p.public) || len(signature) != signatureBytes {
		return clib.ErrSize
	}
	p.received = append(append(p.received[:0], signature...), message...)
	p.opened = slices.Grow(p.opened, len(p.received))
	result := p.Open.Int(p.opened, dynlib.Ref(&p.length), p.received, len(p.received), public)
	return clib.Zero("lib25519_sign_ed25519_open", result)
}
