package frodokem

import "github.com/keyrace/keyrace/internal/crypto/scheme/frodokem"

// Parameters is a parameter set. Sets can be compared with ==. The zero value is
// no set: its name is empty and its sizes are 0.
type Parameters struct{ p *frodokem.Params }

// FrodoKEM640AES returns the set for NIST's level 1 whose matrix comes from AES.
func FrodoKEM640AES() Parameters { return Parameters{frodokem.AES640} }

// FrodoKEM976AES returns the set for NIST's level 3 whose matrix comes from AES.
func FrodoKEM976AES() Parameters { return Parameters{frodokem.AES976} }

// FrodoKEM1344AES returns the set for NIST's level 5 whose matrix comes from AES.
func FrodoKEM1344AES() Parameters { return Parameters{frodokem.AES1344} }

// FrodoKEM640SHAKE returns the set for NIST's level 1 whose matrix comes from SHAKE.
func FrodoKEM640SHAKE() Parameters { return Parameters{frodokem.SHAKE640} }

// FrodoKEM976SHAKE returns the set for NIST's level 3 whose matrix comes from SHAKE.
func FrodoKEM976SHAKE() Parameters { return Parameters{frodokem.SHAKE976} }

// FrodoKEM1344SHAKE returns the set for NIST's level 5 whose matrix comes from SHAKE.
func FrodoKEM1344SHAKE() Parameters { return Parameters{frodokem.SHAKE1344} }

// String returns the set's name, such as "FrodoKEM-976-AES".
func (params Parameters) String() string {
	if params.p == nil {
		return ""
	}
	return params.p.Name
}

// EncapsulationKeySize returns the size of a public key.
func (params Parameters) EncapsulationKeySize() int {
	return params.size((*frodokem.Params).PublicKeySize)
}

// DecapsulationKeySize returns the size of a private key.
func (params Parameters) DecapsulationKeySize() int {
	return params.size((*frodokem.Params).PrivateKeySize)
}

// CiphertextSize returns the size of a ciphertext.
func (params Parameters) CiphertextSize() int { return params.size((*frodokem.Params).CiphertextSize) }

// SharedKeySize returns the size of a shared key: 16, 24 or 32 bytes.
func (params Parameters) SharedKeySize() int { return params.size((*frodokem.Params).SharedKeySize) }

func (params Parameters) size(of func(*frodokem.Params) int) int {
	if params.p == nil {
		return 0
	}
	return of(params.p)
}
