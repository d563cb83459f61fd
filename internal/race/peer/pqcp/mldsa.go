package pqcp

import (
	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/dynlib"
	"github.com/keyrace/keyrace/internal/race/peer/clib"
)

type signFunctions struct {
	Keypair   dynlib.Func `c:"keypair"`
	Signature dynlib.Func `c:"signature"`
	Verify    dynlib.Func `c:"verify"`
}

// LoadMLDSA returns the code of mldsa-native, for each parameter set that it has in full.
func LoadMLDSA(library dynlib.Library) (version string, impls []bench.Implementation, err error) {
	code := clib.Code{}
	for _, size := range []string{"44", "65", "87"} {
		var c signFunctions
		if library.BindPrefixed("PQCP_MLDSA_NATIVE_MLDSA"+size+"_", &c) == nil {
			code.AddSigner("ml-dsa-"+size, c.signer().New)
		}
	}
	return "", code.List(), nil
}

func (c signFunctions) generate(public, private []byte) error {
	return clib.Zero("keypair", c.Keypair.Int(public, private))
}

func (c signFunctions) signer() clib.Signer {
	if c.takesLength() {
		return clib.Signer{
			Generate: c.generate,
			Sign: func(signature, private, message []byte) error {
				var length int
				return clib.Zero("signature", c.Signature.Int(signature, dynlib.Ref(&length), message, len(message), nil, 0, private))
			},
			Verify: func(public, message, signature []byte) error {
				return clib.Zero("verify", c.Verify.Int(signature, len(signature), message, len(message), nil, 0, public))
			},
		}
	}
	return clib.Signer{
		Generate: c.generate,
		Sign: func(signature, private, message []byte) error {
			return clib.Zero("signature", c.Signature.Int(signature, message, len(message), nil, 0, private))
		},
		Verify: func(public, message, signature []byte) error {
			return clib.Zero("verify", c.Verify.Int(signature, message, len(message), nil, 0, public))
		},
	}
}

// takesLength reports whether the functions have a parameter for the signature's length,
// which later releases dropped under the same names. It makes a call that is safe with both:
//
//	earlier: signature, &length, message, 0,       context, context's length, key
//	later:   signature, message, 0,       context, 0,       key
//
// The earlier form takes the key's address for the context's length, and refuses it.
func (c signFunctions) takesLength() bool {
	const room = 8 << 10 // for any key or signature
	public, private, signature := clib.Buffer(room), clib.Buffer(room), clib.Buffer(room)
	_ = c.generate(public, private) // If it fails, so do the rows.
	var length int
	return c.Signature.Int(signature, dynlib.Ref(&length), nil, nil, nil, private, private) != 0
}
