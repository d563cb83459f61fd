// Package mlkemtest encapsulates with the caller's randomness, for known-answer
// tests. It has the API of crypto/mlkem/mlkemtest.
//
// Whoever knows the randomness knows the shared key, so use nothing here to
// protect real data.
package mlkemtest

import (
	"errors"

	"github.com/keyrace/keyrace/internal/crypto/fips"
	scheme "github.com/keyrace/keyrace/internal/crypto/scheme/mlkem"
	"github.com/keyrace/keyrace/internal/crypto/sizes"
	"github.com/keyrace/keyrace/mlkem"
)

// Encapsulate512 is [Encapsulate768] for ML-KEM-512.
func Encapsulate512(ek *mlkem.EncapsulationKey512, random []byte) (sharedKey, ciphertext []byte, err error) {
	return encapsulate(scheme.MLKEM512, ek.Bytes(), random)
}

// Encapsulate768 is ML-KEM.Encaps_internal (FIPS 203, Algorithm 17) for
// ML-KEM-768. It returns an error if random is not 32 bytes or ek is a zero value.
func Encapsulate768(ek *mlkem.EncapsulationKey768, random []byte) (sharedKey, ciphertext []byte, err error) {
	return encapsulate(scheme.MLKEM768, ek.Bytes(), random)
}

// Encapsulate1024 is [Encapsulate768] for ML-KEM-1024.
func Encapsulate1024(ek *mlkem.EncapsulationKey1024, random []byte) (sharedKey, ciphertext []byte, err error) {
	return encapsulate(scheme.MLKEM1024, ek.Bytes(), random)
}

// encapsulate parses the key again, because package mlkem keeps its fields to itself.
func encapsulate(p *scheme.Params, encodedKey, random []byte) (sharedKey, ciphertext []byte, err error) {
	if err := fips.Check("mlkemtest"); err != nil {
		return nil, nil, err
	}
	if len(random) != 32 {
		return nil, nil, sizes.Error("mlkemtest", "randomness", len(random), 32)
	}
	if encodedKey == nil {
		return nil, nil, errors.New("mlkemtest: the key is a zero value")
	}
	ek := p.NewPublicKey()
	if err := ek.Parse(encodedKey); err != nil {
		return nil, nil, err
	}
	shared, ciphertext := new([mlkem.SharedKeySize]byte), make([]byte, p.CiphertextSize())
	if err := ek.Encapsulate(shared, ciphertext, (*[32]byte)(random)); err != nil {
		return nil, nil, err
	}
	return shared[:], ciphertext, nil
}
