package catalog

import (
	"crypto"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/race/party"
	"github.com/keyrace/keyrace/internal/race/vectors"
	"github.com/keyrace/keyrace/mlkem"
)

func init() {
	register(
		mlkem512.entry(bench.Scheme{
			Name: "ml-kem-512", NISTLevel: 1, ClassicalBits: 118, QuantumBits: 107,
			PublicBytes: mlkem.EncapsulationKeySize512, PrivateBytes: mlkem.ExpandedDecapsulationKeySize512,
			CiphertextBytes: mlkem.CiphertextSize512,
		}),
		mlkem768.entry(bench.Scheme{
			Name: "ml-kem-768", NISTLevel: 3, ClassicalBits: 182, QuantumBits: 165,
			PublicBytes: mlkem.EncapsulationKeySize768, PrivateBytes: mlkem.ExpandedDecapsulationKeySize768,
			CiphertextBytes: mlkem.CiphertextSize768,
		}),
		mlkem1024.entry(bench.Scheme{
			Name: "ml-kem-1024", NISTLevel: 5, ClassicalBits: 256, QuantumBits: 232,
			PublicBytes: mlkem.EncapsulationKeySize1024, PrivateBytes: mlkem.ExpandedDecapsulationKeySize1024,
			CiphertextBytes: mlkem.CiphertextSize1024,
		}))
}

// The three types of key in a parameter set.
type (
	mlkemPrivate[T any] interface {
		mlkemExpanded[T]
		Generate()
		ExpandedBytes() []byte
	}
	mlkemPublic[T any] interface {
		*T
		crypto.Encapsulator
		SetBytes([]byte) error
	}
	mlkemExpanded[T any] interface {
		*T
		crypto.Decapsulator
		SetBytes([]byte) error
		DecapsulateTo(shared *[mlkem.SharedKeySize]byte, ciphertext []byte) error
	}
)

// An mlkemSet is one parameter set, reached through the public API alone.
type mlkemSet[D, E, X any, DK mlkemPrivate[D], EK mlkemPublic[E], XK mlkemExpanded[X]] struct {
	generate          func() (DK, error)
	publicKey         func(DK) []byte
	appendPublicKey   func(DK, []byte) []byte
	encapsulate       func(public []byte) (shared, ciphertext []byte, err error)
	encapsulateTo     func(ek EK, shared *[mlkem.SharedKeySize]byte, ciphertext []byte) error
	encapsulateWith   func(ek EK, random []byte) (shared, ciphertext []byte, err error)
	decapsulateStored func(private, ciphertext []byte) ([]byte, error)
}

func (s *mlkemSet[D, E, X, DK, EK, XK]) entry(scheme bench.Scheme) Entry {
	scheme.Kind, scheme.Family, scheme.Status = bench.KindKEM, "ml-kem", bench.StatusStandard
	scheme.SharedBytes = mlkem.SharedKeySize
	scheme.Source = "FIPS 203; bits: core-SVP of the primal attack, by the Kyber team's estimator"
	scheme.Note = "The private key can also be kept as a 64-byte seed."
	inPlace := func() bench.KEM {
		return &mlkemInPlace[D, E, X, DK, EK, XK]{set: s, ciphertext: make([]byte, scheme.CiphertextBytes)}
	}
	return Entry{
		Scheme: scheme,
		Code:   []bench.Implementation{{KEM: s.dropIn().New}, {Variant: "no-alloc", KEM: inPlace}},
		Checks: Checks{vectors.Keyrace: s.checkSeeded, vectors.ACVP: s.checkACVP, vectors.NIST: s.checkKnownAnswer},
		keccak: fourLanes, examine: s.examine,
	}
}

// dropIn uses the calls that crypto/mlkem has too. A stored key is in the expanded
// form, as in the C libraries.
func (s *mlkemSet[D, E, X, DK, EK, XK]) dropIn() party.FullKEM[DK] {
	return party.FullKEM[DK]{
		KEM: party.KEM[DK]{
			GenerateKey: func() (DK, []byte, error) {
				dk, err := s.generate()
				if err != nil {
					return nil, nil, err
				}
				return dk, s.publicKey(dk), nil
			},
			Encapsulate: s.encapsulate,
			Decapsulate: DK.Decapsulate,
		},
		ParsePublicKey: func(public []byte) (crypto.Encapsulator, error) {
			ek := EK(new(E))
			return ek, ek.SetBytes(public)
		},
		StorePrivateKey:   func(dk DK) ([]byte, error) { return dk.ExpandedBytes(), nil },
		DecapsulateStored: s.decapsulateStored,
	}
}

// An mlkemInPlace is a party that uses the forms that allocate nothing.
type mlkemInPlace[D, E, X any, DK mlkemPrivate[D], EK mlkemPublic[E], XK mlkemExpanded[X]] struct {
	set    *mlkemSet[D, E, X, DK, EK, XK]
	key    D
	parsed E
	stored X

	public, ciphertext []byte
	sent, received     [mlkem.SharedKeySize]byte
}

func (p *mlkemInPlace[D, E, X, DK, EK, XK]) GenerateKey() ([]byte, error) {
	DK(&p.key).Generate()
	p.public = p.set.appendPublicKey(&p.key, p.public[:0])
	return p.public, nil
}

func (p *mlkemInPlace[D, E, X, DK, EK, XK]) ParsePublicKey(public []byte) error {
	return EK(&p.parsed).SetBytes(public)
}

func (p *mlkemInPlace[D, E, X, DK, EK, XK]) EncapsulateParsed() (shared, ciphertext []byte, err error) {
	return p.sent[:], p.ciphertext, p.set.encapsulateTo(&p.parsed, &p.sent, p.ciphertext)
}

func (p *mlkemInPlace[D, E, X, DK, EK, XK]) Encapsulate(public []byte) (shared, ciphertext []byte, err error) {
	if err := p.ParsePublicKey(public); err != nil {
		return nil, nil, err
	}
	return p.EncapsulateParsed()
}

func (p *mlkemInPlace[D, E, X, DK, EK, XK]) Decapsulate(ciphertext []byte) ([]byte, error) {
	return p.received[:], DK(&p.key).DecapsulateTo(&p.received, ciphertext)
}

func (p *mlkemInPlace[D, E, X, DK, EK, XK]) StorePrivateKey() ([]byte, error) {
	return DK(&p.key).ExpandedBytes(), nil
}

func (p *mlkemInPlace[D, E, X, DK, EK, XK]) DecapsulateStored(private, ciphertext []byte) ([]byte, error) {
	if err := XK(&p.stored).SetBytes(private); err != nil {
		return nil, err
	}
	return p.received[:], XK(&p.stored).DecapsulateTo(&p.received, ciphertext)
}
