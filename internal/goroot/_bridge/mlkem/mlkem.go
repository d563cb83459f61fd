// Package mlkem stands in for crypto/internal/fips140/mlkem, and runs keyrace's ML-KEM.
//
// In FIPS 140 mode, a key only holds a key of Go's. An input that keyrace refuses
// is passed to Go's code too, so that the error is Go's.
package mlkem

import (
	"bytes"
	"crypto/internal/fips140"
	"crypto/internal/fips140/drbg"
	std "crypto/internal/fips140/mlkem"

	"github.com/keyrace/keyrace/internal/crypto/scheme/mlkem"
)

// The parameter sets share their types, which crypto/mlkem keeps apart.
type (
	DecapsulationKey768  = decapsulationKey
	DecapsulationKey1024 = decapsulationKey
	EncapsulationKey768  = encapsulationKey
	EncapsulationKey1024 = encapsulationKey
)

// A key has one of the fields ours, std768 and std1024. An interface in place of the
// last two would move the callers' arguments to the heap.
type (
	encapsulationKey struct {
		ours    mlkem.PublicKey
		std768  *std.EncapsulationKey768
		std1024 *std.EncapsulationKey1024
	}
	decapsulationKey struct {
		ours    mlkem.PrivateKey
		seed    [mlkem.SeedSize]byte
		std768  *std.DecapsulationKey768
		std1024 *std.DecapsulationKey1024
	}
)

func GenerateKey768() (*decapsulationKey, error) {
	if fips140.Enabled {
		key, err := std.GenerateKey768()
		return &decapsulationKey{std768: key}, err
	}
	return generate(mlkem.MLKEM768), nil
}

func GenerateKey1024() (*decapsulationKey, error) {
	if fips140.Enabled {
		key, err := std.GenerateKey1024()
		return &decapsulationKey{std1024: key}, err
	}
	return generate(mlkem.MLKEM1024), nil
}

func NewDecapsulationKey768(seed []byte) (*decapsulationKey, error) {
	if fips140.Enabled || len(seed) != mlkem.SeedSize {
		key, err := std.NewDecapsulationKey768(seed)
		return &decapsulationKey{std768: key}, err
	}
	return derive(mlkem.MLKEM768, (*[mlkem.SeedSize]byte)(seed)), nil
}

func NewDecapsulationKey1024(seed []byte) (*decapsulationKey, error) {
	if fips140.Enabled || len(seed) != mlkem.SeedSize {
		key, err := std.NewDecapsulationKey1024(seed)
		return &decapsulationKey{std1024: key}, err
	}
	return derive(mlkem.MLKEM1024, (*[mlkem.SeedSize]byte)(seed)), nil
}

// generate reads d and z one by one, as Go does.
func generate(p *mlkem.Params) *decapsulationKey {
	var seed [mlkem.SeedSize]byte
	drbg.Read(seed[:32])
	drbg.Read(seed[32:])
	return derive(p, &seed)
}

func derive(p *mlkem.Params, seed *[mlkem.SeedSize]byte) *decapsulationKey {
	public := p.NewPublicKey()
	dk := &decapsulationKey{seed: *seed}
	dk.ours = mlkem.PrivateKey{PublicKey: public, S: make([]mlkem.Encoded, len(public.T)), Z: new([32]byte)}
	dk.ours.Derive(seed)
	return dk
}

func (dk *decapsulationKey) Bytes() []byte {
	switch {
	case dk.std768 != nil:
		return dk.std768.Bytes()
	case dk.std1024 != nil:
		return dk.std1024.Bytes()
	}
	return bytes.Clone(dk.seed[:])
}

// EncapsulationKey shares the public part of dk, which never changes and points to no secret.
func (dk *decapsulationKey) EncapsulationKey() *encapsulationKey {
	switch {
	case dk.std768 != nil:
		return &encapsulationKey{std768: dk.std768.EncapsulationKey()}
	case dk.std1024 != nil:
		return &encapsulationKey{std1024: dk.std1024.EncapsulationKey()}
	}
	return &encapsulationKey{ours: dk.ours.PublicKey}
}

func (dk *decapsulationKey) Decapsulate(ciphertext []byte) ([]byte, error) {
	switch {
	case dk.std768 != nil:
		return dk.std768.Decapsulate(ciphertext)
	case dk.std1024 != nil:
		return dk.std1024.Decapsulate(ciphertext)
	}
	sharedKey := new([mlkem.SharedKeySize]byte)
	if dk.ours.Decapsulate(sharedKey, ciphertext) != nil {
		return nil, ciphertextLengthError()
	}
	return sharedKey[:], nil
}

// ciphertextLengthError returns Go's error, which Go gives before it looks at the key.
func ciphertextLengthError() error {
	_, err := (*std.DecapsulationKey768)(nil).Decapsulate(nil)
	return err
}

func NewEncapsulationKey768(encoded []byte) (*encapsulationKey, error) {
	if ek := parse(mlkem.MLKEM768, encoded); ek != nil {
		return ek, nil
	}
	key, err := std.NewEncapsulationKey768(encoded)
	return &encapsulationKey{std768: key}, err
}

func NewEncapsulationKey1024(encoded []byte) (*encapsulationKey, error) {
	if ek := parse(mlkem.MLKEM1024, encoded); ek != nil {
		return ek, nil
	}
	key, err := std.NewEncapsulationKey1024(encoded)
	return &encapsulationKey{std1024: key}, err
}

// parse returns nil if the key is left to Go's code.
func parse(p *mlkem.Params, encoded []byte) *encapsulationKey {
	if fips140.Enabled {
		return nil
	}
	key := p.NewPublicKey()
	if key.Parse(encoded) != nil {
		return nil
	}
	return &encapsulationKey{ours: key}
}

func (ek *encapsulationKey) Bytes() []byte {
	switch {
	case ek.std768 != nil:
		return ek.std768.Bytes()
	case ek.std1024 != nil:
		return ek.std1024.Bytes()
	}
	return ek.ours.Append(nil)
}

func (ek *encapsulationKey) Encapsulate() (sharedKey, ciphertext []byte) {
	switch {
	case ek.std768 != nil:
		return ek.std768.Encapsulate()
	case ek.std1024 != nil:
		return ek.std1024.Encapsulate()
	}
	var m [32]byte
	drbg.Read(m[:])
	return ek.EncapsulateInternal(&m)
}

func (ek *encapsulationKey) EncapsulateInternal(m *[32]byte) (sharedKey, ciphertext []byte) {
	switch {
	case ek.std768 != nil:
		return ek.std768.EncapsulateInternal(m)
	case ek.std1024 != nil:
		return ek.std1024.EncapsulateInternal(m)
	}
	shared := new([mlkem.SharedKeySize]byte)
	ciphertext = make([]byte, ek.ours.Params.CiphertextSize())
	if err := ek.ours.Encapsulate(shared, ciphertext, m); err != nil {
		panic(err) // The key is set, and the ciphertext has its size.
	}
	return shared[:], ciphertext
}
