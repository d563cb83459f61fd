package catalog

import (
	"github.com/keyrace/keyrace/mlkem"
	"github.com/keyrace/keyrace/mlkem/mlkemtest"
)

// These calls are spelt out for each set, because only a direct call lets the
// compiler keep a key on the stack, as it does in users' code.

var mlkem512 = mlkemSet[mlkem.DecapsulationKey512, mlkem.EncapsulationKey512, mlkem.ExpandedDecapsulationKey512,
	*mlkem.DecapsulationKey512, *mlkem.EncapsulationKey512, *mlkem.ExpandedDecapsulationKey512]{
	generate:        mlkem.GenerateKey512,
	encapsulateWith: mlkemtest.Encapsulate512,
	publicKey:       func(dk *mlkem.DecapsulationKey512) []byte { return dk.EncapsulationKey().Bytes() },
	appendPublicKey: func(dk *mlkem.DecapsulationKey512, b []byte) []byte { return dk.EncapsulationKey().AppendBytes(b) },
	encapsulate: func(public []byte) (shared, ciphertext []byte, err error) {
		ek, err := mlkem.NewEncapsulationKey512(public)
		if err != nil {
			return nil, nil, err
		}
		shared, ciphertext = ek.Encapsulate()
		return shared, ciphertext, nil
	},
	encapsulateTo: func(ek *mlkem.EncapsulationKey512, shared *[mlkem.SharedKeySize]byte, ciphertext []byte) error {
		return ek.EncapsulateTo(shared, (*[mlkem.CiphertextSize512]byte)(ciphertext))
	},
	decapsulateStored: func(private, ciphertext []byte) ([]byte, error) {
		dk, err := mlkem.NewExpandedDecapsulationKey512(private)
		if err != nil {
			return nil, err
		}
		return dk.Decapsulate(ciphertext)
	},
}

var mlkem768 = mlkemSet[mlkem.DecapsulationKey768, mlkem.EncapsulationKey768, mlkem.ExpandedDecapsulationKey768,
	*mlkem.DecapsulationKey768, *mlkem.EncapsulationKey768, *mlkem.ExpandedDecapsulationKey768]{
	generate:        mlkem.GenerateKey768,
	encapsulateWith: mlkemtest.Encapsulate768,
	publicKey:       func(dk *mlkem.DecapsulationKey768) []byte { return dk.EncapsulationKey().Bytes() },
	appendPublicKey: func(dk *mlkem.DecapsulationKey768, b []byte) []byte { return dk.EncapsulationKey().AppendBytes(b) },
	encapsulate: func(public []byte) (shared, ciphertext []byte, err error) {
		ek, err := mlkem.NewEncapsulationKey768(public)
		if err != nil {
			return nil, nil, err
		}
		shared, ciphertext = ek.Encapsulate()
		return shared, ciphertext, nil
	},
	encapsulateTo: func(ek *mlkem.EncapsulationKey768, shared *[mlkem.SharedKeySize]byte, ciphertext []byte) error {
		return ek.EncapsulateTo(shared, (*[mlkem.CiphertextSize768]byte)(ciphertext))
	},
	decapsulateStored: func(private, ciphertext []byte) ([]byte, error) {
		dk, err := mlkem.NewExpandedDecapsulationKey768(private)
		if err != nil {
			return nil, err
		}
		return dk.Decapsulate(ciphertext)
	},
}

var mlkem1024 = mlkemSet[mlkem.DecapsulationKey1024, mlkem.EncapsulationKey1024, mlkem.ExpandedDecapsulationKey1024,
	*mlkem.DecapsulationKey1024, *mlkem.EncapsulationKey1024, *mlkem.ExpandedDecapsulationKey1024]{
	generate:        mlkem.GenerateKey1024,
	encapsulateWith: mlkemtest.Encapsulate1024,
	publicKey:       func(dk *mlkem.DecapsulationKey1024) []byte { return dk.EncapsulationKey().Bytes() },
	appendPublicKey: func(dk *mlkem.DecapsulationKey1024, b []byte) []byte { return dk.EncapsulationKey().AppendBytes(b) },
	encapsulate: func(public []byte) (shared, ciphertext []byte, err error) {
		ek, err := mlkem.NewEncapsulationKey1024(public)
		if err != nil {
			return nil, nil, err
		}
		shared, ciphertext = ek.Encapsulate()
		return shared, ciphertext, nil
	},
	encapsulateTo: func(ek *mlkem.EncapsulationKey1024, shared *[mlkem.SharedKeySize]byte, ciphertext []byte) error {
		return ek.EncapsulateTo(shared, (*[mlkem.CiphertextSize1024]byte)(ciphertext))
	},
	decapsulateStored: func(private, ciphertext []byte) ([]byte, error) {
		dk, err := mlkem.NewExpandedDecapsulationKey1024(private)
		if err != nil {
			return nil, err
		}
		return dk.Decapsulate(ciphertext)
	},
}
