// Package tlshybrid has the hybrid key exchanges of TLS 1.3, each of which joins
// ML-KEM and an elliptic curve (RFC 10024). An encapsulation key
// is a client's key share, and a ciphertext is the server's.
//
// The shared key is the two secrets side by side, not hashed. That is safe only
// inside a protocol like TLS, which derives its keys from the whole shared key
// and from a transcript of both messages. For anything else, use package xwing.
//
// ML-KEM and X25519 are keyrace's own, constant-time and unaudited. The NIST curves
// come from crypto/ecdh. The RFC gives a private key no encoding, and neither
// does this package: make a new one for each connection.
//
// A key never changes, so any number of goroutines may use it at once. A key that
// was never generated or parsed is refused: Bytes returns nil, Decapsulate returns
// an error, and Encapsulate panics.
//
// Under GODEBUG=fips140=only, whatever makes or uses a key returns an error, and
// Encapsulate panics.
package tlshybrid

import (
	"crypto"
	"crypto/rand"
	"errors"
	"fmt"

	"github.com/keyrace/keyrace/internal/crypto/fips"
	"github.com/keyrace/keyrace/internal/crypto/hidden"
	"github.com/keyrace/keyrace/internal/crypto/scheme/mlkem"
	"github.com/keyrace/keyrace/internal/crypto/sizes"
)

var (
	errNoGroup = errors.New("tlshybrid: the group is a zero value")
	errUnset   = errors.New("tlshybrid: the key is a zero value: generate or parse it first")
)

// An EncapsulationKey is a public key.
type EncapsulationKey struct {
	group   *group
	point   point
	lattice latticeKey
}

// NewEncapsulationKey parses a client's key share. It returns an error if the size
// is wrong, a coefficient of the ML-KEM key is out of range, or the point is
// invalid: compressed or off a NIST curve, or of low order in X25519.
func NewEncapsulationKey(group Group, encapsulationKey []byte) (*EncapsulationKey, error) {
	// This is inlined, so that a server's key stays on its stack.
	return new(EncapsulationKey).parse(group, encapsulationKey)
}

//go:noinline
func (ek *EncapsulationKey) parse(group Group, encapsulationKey []byte) (*EncapsulationKey, error) {
	if err := fips.Check("tlshybrid"); err != nil {
		return nil, err
	}
	g := group.g
	if g == nil {
		return nil, errNoGroup
	}
	if size := group.EncapsulationKeySize(); len(encapsulationKey) != size {
		return nil, sizes.Error("tlshybrid", "encapsulation key", len(encapsulationKey), size)
	}
	latticePart, curvePart := g.split(encapsulationKey, g.pointSize)
	ek.lattice.reserve(g.lattice)
	if err := ek.lattice.view(g.lattice).Parse(latticePart); err != nil {
		return nil, fmt.Errorf("tlshybrid: %w", err)
	}
	point, err := g.curve.parse(curvePart)
	if err != nil {
		return nil, fmt.Errorf("tlshybrid: %w", err)
	}
	ek.group, ek.point = g, point
	return ek, nil
}

// Group returns the key's group.
func (ek *EncapsulationKey) Group() Group { return Group{ek.group} }

// Bytes returns the client's key share, or nil for a zero value.
func (ek *EncapsulationKey) Bytes() []byte {
	if ek.group == nil {
		return nil
	}
	encoded := make([]byte, ek.Group().EncapsulationKeySize())
	latticePart, curvePart := ek.group.split(encoded, ek.group.pointSize)
	ek.lattice.view(ek.group.lattice).Append(latticePart[:0])
	copy(curvePart, ek.point.bytes())
	return encoded
}

// Encapsulate returns a new shared key, which must be kept secret, and the
// server's key share. It draws on crypto/rand.
//
// It has no error to return, so it panics if ek is a zero value, and in FIPS
// 140-only mode.
func (ek *EncapsulationKey) Encapsulate() (sharedKey, ciphertext []byte) {
	if err := fips.Check("tlshybrid"); err != nil {
		panic(err)
	}
	g := ek.group
	if g == nil {
		panic(errUnset)
	}
	sharedKey = make([]byte, ek.Group().SharedKeySize())
	ciphertext = make([]byte, ek.Group().CiphertextSize())
	latticeSecret, curveSecret := g.split(sharedKey, g.secretSize)
	latticePart, curvePart := g.split(ciphertext, g.pointSize)
	var m [32]byte
	defer clear(m[:])
	readRandom(m[:])
	// Parsing has ruled out every cause of an error.
	if err := ek.lattice.view(g.lattice).Encapsulate((*[mlkem.SharedKeySize]byte)(latticeSecret), latticePart, &m); err != nil {
		panic(err)
	}
	if err := ek.point.encapsulate(curveSecret, curvePart); err != nil {
		panic(err)
	}
	return sharedKey, ciphertext
}

// A DecapsulationKey is a private key.
type DecapsulationKey struct{ key hidden.Pointer[privateKey] }

type privateKey struct {
	scalar scalar
	public EncapsulationKey
	s      [maxRank]mlkem.Encoded
	z      [32]byte
}

func (k *privateKey) lattice() mlkem.PrivateKey {
	public := k.public.lattice.view(k.public.group.lattice)
	return mlkem.PrivateKey{PublicKey: public, S: k.s[:len(public.T)], Z: &k.z}
}

var _ crypto.Decapsulator = (*DecapsulationKey)(nil)

// String names the type. However a key is held, fmt does not print its secret.
func (DecapsulationKey) String() string { return "tlshybrid.DecapsulationKey" }

// GoString is String for %#v.
func (dk DecapsulationKey) GoString() string { return dk.String() }

// GenerateKey returns a new private key, drawn from crypto/rand. It returns an
// error if the group is a zero value.
func GenerateKey(group Group) (*DecapsulationKey, error) {
	if err := fips.Check("tlshybrid"); err != nil {
		return nil, err
	}
	g := group.g
	if g == nil {
		return nil, errNoGroup
	}
	scalar, point, err := g.curve.generate()
	if err != nil {
		return nil, fmt.Errorf("tlshybrid: %w", err)
	}
	key := &privateKey{scalar: scalar}
	key.public.group, key.public.point = g, point
	key.public.lattice.reserve(g.lattice)
	var seed [mlkem.SeedSize]byte
	defer clear(seed[:])
	readRandom(seed[:])
	key.lattice().Derive(&seed)
	return &DecapsulationKey{hidden.New(key)}, nil
}

// EncapsulationKey returns a copy of the public key.
func (dk *DecapsulationKey) EncapsulationKey() *EncapsulationKey {
	var ek EncapsulationKey
	if key := dk.key.Get(); key != nil {
		ek = key.public
	}
	return &ek
}

// Encapsulator is [DecapsulationKey.EncapsulationKey] for [crypto.Decapsulator].
func (dk *DecapsulationKey) Encapsulator() crypto.Encapsulator { return dk.EncapsulationKey() }

// Decapsulate returns the shared key, which must be kept secret, for a server's
// key share. It returns an error if the size is wrong, the point is invalid, or dk
// is a zero value. A false ML-KEM part gives no error, but another key.
func (dk *DecapsulationKey) Decapsulate(ciphertext []byte) (sharedKey []byte, err error) {
	if err := fips.Check("tlshybrid"); err != nil {
		return nil, err
	}
	key := dk.key.Get()
	if key == nil {
		return nil, errUnset
	}
	g := key.public.group
	if size := (Group{g}).CiphertextSize(); len(ciphertext) != size {
		return nil, sizes.Error("tlshybrid", "ciphertext", len(ciphertext), size)
	}
	sharedKey = make([]byte, Group{g}.SharedKeySize())
	latticeSecret, curveSecret := g.split(sharedKey, g.secretSize)
	latticePart, curvePart := g.split(ciphertext, g.pointSize)
	if err := key.scalar.decapsulate(curveSecret, curvePart); err != nil {
		return nil, fmt.Errorf("tlshybrid: %w", err)
	}
	if err := key.lattice().Decapsulate((*[mlkem.SharedKeySize]byte)(latticeSecret), latticePart); err != nil {
		return nil, fmt.Errorf("tlshybrid: %w", err)
	}
	return sharedKey, nil
}

func readRandom(p []byte) {
	_, _ = rand.Read(p) // It ends the program rather than return an error.
}
