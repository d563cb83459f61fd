package keyfile

import (
	"crypto"
	"crypto/subtle"
	"encoding/asn1"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/keyrace/keyrace/internal/crypto/fips"
	"github.com/keyrace/keyrace/mldsa"
	"github.com/keyrace/keyrace/mlkem"
	"github.com/keyrace/keyrace/xwing"
)

// An algorithm is one parameter set.
type algorithm struct {
	name                 string
	oid                  asn1.ObjectIdentifier
	size                 sizes
	fromPublic, fromSeed func([]byte) (any, error)
	// fromExpanded is nil if a private key has one form alone, which a file then holds
	// without a tag. That form counts as its seed.
	fromExpanded func([]byte) (any, error)
	// contents returns nil unless the key is of this set.
	contents func(key any) *encodings
}

// encodings has those that a key can give. A zero key gives none.
type encodings struct{ public, seed, expanded []byte }

func (e *encodings) isPrivate() bool { return e.seed != nil || e.expanded != nil }

// sizes has the lengths of the encodings.
type sizes struct{ public, seed, expanded int }

var algorithms = slices.Concat([]algorithm{
	kem("ML-KEM-512", 1, sizes{mlkem.EncapsulationKeySize512, mlkem.SeedSize, mlkem.ExpandedDecapsulationKeySize512},
		mlkem.NewEncapsulationKey512, mlkem.NewDecapsulationKey512, mlkem.NewExpandedDecapsulationKey512),
	kem("ML-KEM-768", 2, sizes{mlkem.EncapsulationKeySize768, mlkem.SeedSize, mlkem.ExpandedDecapsulationKeySize768},
		mlkem.NewEncapsulationKey768, mlkem.NewDecapsulationKey768, mlkem.NewExpandedDecapsulationKey768),
	kem("ML-KEM-1024", 3, sizes{mlkem.EncapsulationKeySize1024, mlkem.SeedSize, mlkem.ExpandedDecapsulationKeySize1024},
		mlkem.NewEncapsulationKey1024, mlkem.NewDecapsulationKey1024, mlkem.NewExpandedDecapsulationKey1024),
	signature(17, mldsa.MLDSA44(), 2560),
	signature(18, mldsa.MLDSA65(), 4032),
	signature(19, mldsa.MLDSA87(), 4896),
	signature(32, mldsa.MLDSA44().PreHashOnly(), 2560),
	signature(33, mldsa.MLDSA65().PreHashOnly(), 4032),
	signature(34, mldsa.MLDSA87().PreHashOnly(), 4896),
	xWing,
}, hashBasedSignatures())

// NIST registers its algorithms in groups.
const signatureGroup, kemGroup = 3, 4

func nistOID(group, number int) asn1.ObjectIdentifier {
	return asn1.ObjectIdentifier{2, 16, 840, 1, 101, 3, 4, group, number}
}

// find returns the algorithm that a file names.
func find(id identifier) (*algorithm, error) {
	for i := range algorithms {
		if a := &algorithms[i]; a.oid.Equal(id.Algorithm) {
			if id.Parameters.FullBytes != nil {
				return nil, errors.New("the algorithm identifier must have no parameters")
			}
			return a, nil
		}
	}
	if err := checkOldAlgorithm(id.Algorithm); err != nil {
		return nil, err
	}
	return nil, fmt.Errorf("%w: its algorithm is %.60s", ErrUnsupported, id.Algorithm)
}

// describe returns a key's algorithm and encodings.
func describe(key any) (*algorithm, *encodings, error) {
	if v := reflect.ValueOf(key); !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil() {
		return nil, nil, errors.New("the key is nil")
	}
	for i := range algorithms {
		if contents := algorithms[i].contents(key); contents != nil {
			if contents.public == nil {
				return nil, nil, errors.New("the key is a zero value")
			}
			return &algorithms[i], contents, fips.Check(algorithms[i].name)
		}
	}
	return nil, nil, fmt.Errorf("%w of packages mlkem, mldsa, slhdsa and xwing: its type is %T", ErrUnsupported, key)
}

type (
	expandedKEMKey interface {
		crypto.Decapsulator
		Bytes() []byte
	}
	seededKEMKey interface {
		expandedKEMKey
		ExpandedBytes() []byte
	}
)

func kem[Public crypto.Encapsulator, Seeded seededKEMKey, Seedless expandedKEMKey](
	name string,
	number int,
	size sizes,
	fromPublic func([]byte) (Public, error),
	fromSeed func([]byte) (Seeded, error),
	fromExpanded func([]byte) (Seedless, error),
) algorithm {
	return algorithm{
		name:       name,
		oid:        nistOID(kemGroup, number),
		size:       size,
		fromPublic: func(b []byte) (any, error) { return fromPublic(b) },
		fromSeed:   func(b []byte) (any, error) { return fromSeed(b) },
		fromExpanded: func(b []byte) (any, error) {
			key, err := fromExpanded(b)
			if err != nil {
				return nil, err
			}
			return key, checkPair(key)
		},
		contents: func(key any) *encodings {
			switch key := key.(type) {
			case Public:
				return &encodings{public: key.Bytes()}
			case Seeded:
				return &encodings{key.Encapsulator().Bytes(), key.Bytes(), key.ExpandedBytes()}
			case Seedless:
				return &encodings{public: key.Encapsulator().Bytes(), expanded: key.Bytes()}
			}
			return nil
		},
	}
}

// checkPair runs one exchange. The hash in an expanded ML-KEM key covers only its
// public part, and a damaged secret would give wrong shared keys without an error.
func checkPair(key crypto.Decapsulator) error {
	sent, ciphertext := key.Encapsulator().Encapsulate()
	received, err := key.Decapsulate(ciphertext)
	//assure:public The caller learns whether the key is valid.
	if err == nil && subtle.ConstantTimeCompare(sent, received) != 1 {
		return errors.New("the private key does not belong to the public key inside it")
	}
	return err
}

func signature(number int, params mldsa.Parameters, expandedSize int) algorithm {
	return algorithm{
		name:         params.String(),
		oid:          nistOID(signatureGroup, number),
		size:         sizes{params.PublicKeySize(), mldsa.PrivateKeySize, expandedSize},
		fromPublic:   func(b []byte) (any, error) { return mldsa.NewPublicKey(params, b) },
		fromSeed:     func(b []byte) (any, error) { return mldsa.NewPrivateKey(params, b) },
		fromExpanded: func(b []byte) (any, error) { return mldsa.NewExpandedPrivateKey(params, b) },
		contents: func(key any) *encodings {
			var public *mldsa.PublicKey
			var e encodings
			switch key := key.(type) {
			case *mldsa.PublicKey:
				public = key
			case *mldsa.PrivateKey:
				public, e.seed, e.expanded = key.PublicKey(), key.Bytes(), key.ExpandedBytes()
			case *mldsa.ExpandedPrivateKey:
				public, e.expanded = key.PublicKey(), key.Bytes()
			default:
				return nil
			}
			// A zero key has no parameters, so the first set that is asked takes it.
			e.public = public.Bytes()
			if e.public != nil && public.Parameters() != params {
				return nil
			}
			return &e
		},
	}
}

var xWing = algorithm{
	name:       "X-Wing",
	oid:        asn1.ObjectIdentifier{1, 3, 6, 1, 4, 1, 62253, 25722},
	fromPublic: func(b []byte) (any, error) { return xwing.NewEncapsulationKey(b) },
	fromSeed:   func(b []byte) (any, error) { return xwing.NewDecapsulationKey(b) },
	contents: func(key any) *encodings {
		switch key := key.(type) {
		case *xwing.EncapsulationKey:
			return &encodings{public: key.Bytes()}
		case *xwing.DecapsulationKey:
			return &encodings{public: key.EncapsulationKey().Bytes(), seed: key.Bytes()}
		}
		return nil
	},
}
