// Package xwing implements X-Wing (draft-connolly-cfrg-xwing-kem). As in
// the draft, M marks what belongs to ML-KEM-768, and X what belongs to X25519.
//
// A key is one flat value, which can stay on its caller's stack.
package xwing

import (
	"errors"
	"fmt"

	"github.com/keyrace/keyrace/internal/crypto/scheme/mlkem"
	"github.com/keyrace/keyrace/internal/crypto/scheme/x25519"
	"github.com/keyrace/keyrace/internal/crypto/sizes"
	"github.com/keyrace/keyrace/internal/crypto/symmetric/keccak"
)

// Sizes, in bytes. Each message has ML-KEM's part first.
const (
	SeedSize       = 32
	SharedKeySize  = 32
	PublicKeySize  = publicSizeM + x25519.Size
	CiphertextSize = ciphertextSizeM + x25519.Size
	// CoinsSize is the randomness of an encapsulation: ML-KEM's m, then a scalar.
	CoinsSize = 32 + x25519.Size

	publicSizeM, ciphertextSizeM = 1184, 1088
	rankM                        = 3
)

const label = `\.//^\`

// A PublicKey is a parsed encapsulation key.
type PublicKey struct {
	a      [rankM * rankM]mlkem.Encoded
	t      [rankM]mlkem.Encoded
	fields mlkem.PublicFields
	x      x25519.Point
}

// A PrivateKey is an expanded decapsulation key.
type PrivateKey struct {
	Public PublicKey
	Seed   [SeedSize]byte
	s      [rankM]mlkem.Encoded
	z      [32]byte
	x      x25519.Scalar
}

func (ek *PublicKey) keyM() mlkem.PublicKey {
	return mlkem.PublicKey{Params: mlkem.MLKEM768, A: ek.a[:], T: ek.t[:], Fields: &ek.fields}
}

func (dk *PrivateKey) keyM() mlkem.PrivateKey {
	return mlkem.PrivateKey{PublicKey: dk.Public.keyM(), S: dk.s[:], Z: &dk.z}
}

var errUnset = errors.New("xwing: the key is a zero value: generate or parse it first")

// IsSet reports whether the key was derived, or parsed without an error.
func (ek *PublicKey) IsSet() bool { return ek.fields.IsSet() }

// Parse sets a new ek from its encoding, with the check of FIPS 203, section 7.2.
// The draft has no check of the X25519 point.
func (ek *PublicKey) Parse(encoded []byte) error {
	if len(encoded) != PublicKeySize {
		return sizes.Error("xwing", "encapsulation key", len(encoded), PublicKeySize)
	}
	if err := ek.keyM().Parse(encoded[:publicSizeM]); err != nil {
		return fmt.Errorf("xwing: %w", err)
	}
	ek.x = x25519.Point(encoded[publicSizeM:])
	return nil
}

// Encode writes ek to out and returns that, or nil if ek is not set.
func (ek *PublicKey) Encode(out *[PublicKeySize]byte) []byte {
	if !ek.IsSet() {
		return nil
	}
	encoded := ek.keyM().Append(out[:0])
	return append(encoded, ek.x[:]...)
}

// Expand returns the private keys of the two halves.
func Expand(seed *[SeedSize]byte) (seedM [mlkem.SeedSize]byte, x x25519.Scalar) {
	var expanded [mlkem.SeedSize + x25519.Size]byte
	defer clear(expanded[:])
	keccak.SHAKE256.Sum(expanded[:], seed[:])
	return [mlkem.SeedSize]byte(expanded[:]), x25519.Scalar(expanded[mlkem.SeedSize:])
}

// Derive sets a new dk from its seed. It is the draft's expandDecapsulationKey.
func (dk *PrivateKey) Derive(seed []byte) error {
	if len(seed) != SeedSize {
		return sizes.Error("xwing", "seed", len(seed), SeedSize)
	}
	dk.Seed = [SeedSize]byte(seed)
	var seedM [mlkem.SeedSize]byte
	defer clear(seedM[:])
	seedM, dk.x = Expand(&dk.Seed)
	dk.keyM().Derive(&seedM)
	dk.Public.x = dk.x.Public()
	return nil
}

// Encapsulate is the draft's EncapsulateDerand.
func (ek *PublicKey) Encapsulate(shared *[SharedKeySize]byte, ciphertext *[CiphertextSize]byte, coins *[CoinsSize]byte) error {
	if !ek.IsSet() {
		return errUnset
	}
	var sharedM [mlkem.SharedKeySize]byte
	if err := ek.keyM().Encapsulate(&sharedM, ciphertext[:ciphertextSizeM], (*[32]byte)(coins[:])); err != nil {
		return err
	}
	ciphertextX, sharedX := (*x25519.Scalar)(coins[32:]).PublicAndShared(&ek.x)
	copy(ciphertext[ciphertextSizeM:], ciphertextX[:])
	ek.combine(shared, &sharedM, &sharedX, &ciphertextX)
	return nil
}

// Decapsulate gives some key for any ciphertext of the right size.
func (dk *PrivateKey) Decapsulate(shared *[SharedKeySize]byte, ciphertext []byte) error {
	if !dk.Public.IsSet() {
		return errUnset
	}
	if len(ciphertext) != CiphertextSize {
		return sizes.Error("xwing", "ciphertext", len(ciphertext), CiphertextSize)
	}
	var sharedM [mlkem.SharedKeySize]byte
	if err := dk.keyM().Decapsulate(&sharedM, ciphertext[:ciphertextSizeM]); err != nil {
		return err
	}
	ciphertextX := (*x25519.Point)(ciphertext[ciphertextSizeM:])
	sharedX := dk.x.Shared(ciphertextX)
	dk.Public.combine(shared, &sharedM, &sharedX, ciphertextX)
	return nil
}

func (ek *PublicKey) combine(shared, sharedM *[SharedKeySize]byte, sharedX, ciphertextX *x25519.Point) {
	keccak.SHA3_256.Sum(shared[:], sharedM[:], sharedX[:], ciphertextX[:], ek.x[:], []byte(label))
}
