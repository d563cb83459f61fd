package gostd

import (
	"crypto"
	"crypto/mlkem"

	"github.com/keyrace/keyrace/internal/race/party"
)

// Each set is spelt out, because only a direct call lets the compiler keep a key
// on the stack, as it does in users' code. A stored key is the 64-byte seed, the
// only form that the library has.

var mlkem768 = party.FullKEM[*mlkem.DecapsulationKey768]{
	KEM: party.KEM[*mlkem.DecapsulationKey768]{
		GenerateKey: func() (*mlkem.DecapsulationKey768, []byte, error) {
			key, err := mlkem.GenerateKey768()
			if err != nil {
				return nil, nil, err
			}
			return key, key.EncapsulationKey().Bytes(), nil
		},
		Encapsulate: func(public []byte) (shared, ciphertext []byte, err error) {
			key, err := mlkem.NewEncapsulationKey768(public)
			if err != nil {
				return nil, nil, err
			}
			shared, ciphertext = key.Encapsulate()
			return shared, ciphertext, nil
		},
		Decapsulate: (*mlkem.DecapsulationKey768).Decapsulate,
	},
	ParsePublicKey:  func(public []byte) (crypto.Encapsulator, error) { return mlkem.NewEncapsulationKey768(public) },
	StorePrivateKey: func(key *mlkem.DecapsulationKey768) ([]byte, error) { return key.Bytes(), nil },
	DecapsulateStored: func(seed, ciphertext []byte) ([]byte, error) {
		key, err := mlkem.NewDecapsulationKey768(seed)
		if err != nil {
			return nil, err
		}
		return key.Decapsulate(ciphertext)
	},
}

var mlkem1024 = party.FullKEM[*mlkem.DecapsulationKey1024]{
	KEM: party.KEM[*mlkem.DecapsulationKey1024]{
		GenerateKey: func() (*mlkem.DecapsulationKey1024, []byte, error) {
			key, err := mlkem.GenerateKey1024()
			if err != nil {
				return nil, nil, err
			}
			return key, key.EncapsulationKey().Bytes(), nil
		},
		Encapsulate: func(public []byte) (shared, ciphertext []byte, err error) {
			key, err := mlkem.NewEncapsulationKey1024(public)
			if err != nil {
				return nil, nil, err
			}
			shared, ciphertext = key.Encapsulate()
			return shared, ciphertext, nil
		},
		Decapsulate: (*mlkem.DecapsulationKey1024).Decapsulate,
	},
	ParsePublicKey:  func(public []byte) (crypto.Encapsulator, error) { return mlkem.NewEncapsulationKey1024(public) },
	StorePrivateKey: func(key *mlkem.DecapsulationKey1024) ([]byte, error) { return key.Bytes(), nil },
	DecapsulateStored: func(seed, ciphertext []byte) ([]byte, error) {
		key, err := mlkem.NewDecapsulationKey1024(seed)
		if err != nil {
			return nil, err
		}
		return key.Decapsulate(ciphertext)
	},
}
