// Package pqcp races mlkem-native and mldsa-native, of the Post-Quantum Code Package,
// under their default namespaces. Their keys are plain bytes, and they tell no version.
package pqcp

import (
	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/dynlib"
	"github.com/keyrace/keyrace/internal/race/peer/clib"
)

type kemFunctions struct {
	Keypair dynlib.Func `c:"keypair"`
	Enc     dynlib.Func `c:"enc"`
	Dec     dynlib.Func `c:"dec"`
}

// LoadMLKEM returns the code of mlkem-native, for each parameter set that it has in full.
func LoadMLKEM(library dynlib.Library) (version string, impls []bench.Implementation, err error) {
	code := clib.Code{}
	for _, size := range []string{"512", "768", "1024"} {
		var c kemFunctions
		if library.BindPrefixed("PQCP_MLKEM_NATIVE_MLKEM"+size+"_", &c) != nil {
			continue
		}
		code.AddKEM("ml-kem-"+size, func(scheme bench.Scheme) bench.KEM {
			return &kem{c, clib.NewKEMBuffers(scheme), clib.Buffer(clib.ExpandedMLKEM(scheme))}
		})
	}
	return "", code.List(), nil
}

// A kem keeps its private key as bytes, so "decaps" and "decaps-stored" are the same work.
type kem struct {
	kemFunctions
	clib.KEMBuffers
	private []byte
}

func (p *kem) GenerateKey() ([]byte, error) {
	return p.Public, clib.Zero("keypair", p.Keypair.Int(p.Public, p.private))
}

func (p *kem) Encapsulate(public []byte) (shared, ciphertext []byte, err error) {
	if len(public) != len(p.Public) {
		return nil, nil, clib.ErrSize
	}
	return p.Sent, p.Ciphertext, clib.Zero("enc", p.Enc.Int(p.Ciphertext, p.Sent, public))
}

func (p *kem) Decapsulate(ciphertext []byte) ([]byte, error) {
	return p.DecapsulateStored(p.private, ciphertext)
}

func (p *kem) StorePrivateKey() ([]byte, error) { return p.private, nil }

func (p *kem) DecapsulateStored(private, ciphertext []byte) ([]byte, error) {
	if len(private) != len(p.private) || len(ciphertext) != len(p.Ciphertext) {
		return nil, clib.ErrSize
	}
	return p.Received, clib.Zero("dec", p.Dec.Int(p.Received, ciphertext, private))
}
