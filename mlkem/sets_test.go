package mlkem_test

import (
	"crypto"
	stdmlkem "crypto/mlkem"
	stdmlkemtest "crypto/mlkem/mlkemtest"
	"testing"

	"github.com/keyrace/keyrace/internal/testenv"
	"github.com/keyrace/keyrace/mlkem"
	"github.com/keyrace/keyrace/mlkem/mlkemtest"
)

// A privateKey is either type of decapsulation key, of any parameter set.
type privateKey interface {
	crypto.Decapsulator
	Bytes() []byte
	SetBytes([]byte) error
	DecapsulateTo(*[mlkem.SharedKeySize]byte, []byte) error
}

type seededKey interface {
	privateKey
	Generate()
	ExpandedBytes() []byte
}

type publicKey interface {
	crypto.Encapsulator
	SetBytes([]byte) error
	AppendBytes([]byte) []byte
}

// A transcript is all that an implementation makes of a seed, 32 bytes of
// randomness and a change to the ciphertext.
type transcript struct{ public, ciphertext, sent, received, rejected []byte }

// A set lets one test run on the types of every parameter set.
type set struct {
	name                                     string
	publicSize, expandedSize, ciphertextSize int

	generate    func() (seededKey, error)
	fromSeed    func([]byte) (seededKey, error)
	fromBytes   func([]byte) (privateKey, error)
	parsePublic func([]byte) (publicKey, error)
	zero        func() (seededKey, privateKey, publicKey)
	encapsulate func(crypto.Encapsulator, []byte) (sharedKey, ciphertext []byte, err error)

	// other is crypto/mlkem. That lacks ML-KEM-512, for which the generic level is the
	// reference here, and internal/race/peer/interop compares with CIRCL.
	other func(seed, random []byte, spoil func([]byte) []byte) transcript
}

var sets = []set{
	{
		"512", mlkem.EncapsulationKeySize512, mlkem.ExpandedDecapsulationKeySize512, mlkem.CiphertextSize512,
		func() (seededKey, error) { return mlkem.GenerateKey512() },
		func(b []byte) (seededKey, error) { return mlkem.NewDecapsulationKey512(b) },
		func(b []byte) (privateKey, error) { return mlkem.NewExpandedDecapsulationKey512(b) },
		func(b []byte) (publicKey, error) { return mlkem.NewEncapsulationKey512(b) },
		func() (seededKey, privateKey, publicKey) {
			return new(mlkem.DecapsulationKey512), new(mlkem.ExpandedDecapsulationKey512), new(mlkem.EncapsulationKey512)
		},
		untyped(mlkemtest.Encapsulate512),
		transcriber(mlkem.NewDecapsulationKey512, untyped(mlkemtest.Encapsulate512)),
	},
	{
		"768", mlkem.EncapsulationKeySize768, mlkem.ExpandedDecapsulationKeySize768, mlkem.CiphertextSize768,
		func() (seededKey, error) { return mlkem.GenerateKey768() },
		func(b []byte) (seededKey, error) { return mlkem.NewDecapsulationKey768(b) },
		func(b []byte) (privateKey, error) { return mlkem.NewExpandedDecapsulationKey768(b) },
		func(b []byte) (publicKey, error) { return mlkem.NewEncapsulationKey768(b) },
		func() (seededKey, privateKey, publicKey) {
			return new(mlkem.DecapsulationKey768), new(mlkem.ExpandedDecapsulationKey768), new(mlkem.EncapsulationKey768)
		},
		untyped(mlkemtest.Encapsulate768),
		transcriber(stdmlkem.NewDecapsulationKey768, untyped(stdmlkemtest.Encapsulate768)),
	},
	{
		"1024", mlkem.EncapsulationKeySize1024, mlkem.ExpandedDecapsulationKeySize1024, mlkem.CiphertextSize1024,
		func() (seededKey, error) { return mlkem.GenerateKey1024() },
		func(b []byte) (seededKey, error) { return mlkem.NewDecapsulationKey1024(b) },
		func(b []byte) (privateKey, error) { return mlkem.NewExpandedDecapsulationKey1024(b) },
		func(b []byte) (publicKey, error) { return mlkem.NewEncapsulationKey1024(b) },
		func() (seededKey, privateKey, publicKey) {
			return new(mlkem.DecapsulationKey1024), new(mlkem.ExpandedDecapsulationKey1024), new(mlkem.EncapsulationKey1024)
		},
		untyped(mlkemtest.Encapsulate1024),
		transcriber(stdmlkem.NewDecapsulationKey1024, untyped(stdmlkemtest.Encapsulate1024)),
	},
}

// eachSet runs f for every parameter set on every level.
func eachSet(t *testing.T, f func(*testing.T, set)) {
	for _, s := range sets {
		t.Run(s.name, func(t *testing.T) {
			testenv.EachLevel(t, func(t *testing.T) { f(t, s) })
		})
	}
}

func untyped[K any](f func(K, []byte) ([]byte, []byte, error)) func(crypto.Encapsulator, []byte) ([]byte, []byte, error) {
	return func(ek crypto.Encapsulator, random []byte) ([]byte, []byte, error) { return f(ek.(K), random) }
}

// transcriber serves both this package and crypto/mlkem.
func transcriber[K crypto.Decapsulator](
	fromSeed func([]byte) (K, error),
	encapsulate func(crypto.Encapsulator, []byte) ([]byte, []byte, error),
) func(seed, random []byte, spoil func([]byte) []byte) transcript {
	return func(seed, random []byte, spoil func([]byte) []byte) transcript {
		dk := testenv.Must(fromSeed(seed))
		sent, ciphertext, err := encapsulate(dk.Encapsulator(), random)
		return transcript{
			dk.Encapsulator().Bytes(), ciphertext, testenv.Must(sent, err),
			testenv.Must(dk.Decapsulate(ciphertext)), testenv.Must(dk.Decapsulate(spoil(ciphertext))),
		}
	}
}
