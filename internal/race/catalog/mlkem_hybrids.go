package catalog

import (
	"crypto"

	"github.com/keyrace/keyrace/bench"
	body "github.com/keyrace/keyrace/internal/crypto/scheme/xwing"
	"github.com/keyrace/keyrace/internal/race/party"
	"github.com/keyrace/keyrace/internal/race/vectors"
	"github.com/keyrace/keyrace/tlshybrid"
	"github.com/keyrace/keyrace/xwing"
)

func init() {
	const source = "RFC 10024; bits and level: those of "
	level3 := bench.Scheme{ClassicalBits: 182, QuantumBits: 165, NISTLevel: 3, Source: source + "ml-kem-768"}
	level5 := bench.Scheme{ClassicalBits: 256, QuantumBits: 232, NISTLevel: 5, Source: source + "ml-kem-1024"}
	register(
		tlsHybridEntry("x25519-ml-kem-768", tlshybrid.X25519MLKEM768(), level3),
		tlsHybridEntry("p256-ml-kem-768", tlshybrid.SecP256r1MLKEM768(), level3),
		tlsHybridEntry("p384-ml-kem-1024", tlshybrid.SecP384r1MLKEM1024(), level5),
		Entry{
			Scheme: bench.Scheme{
				Name: "x-wing", Kind: bench.KindKEM, Family: "hybrid", Status: bench.StatusCandidate,
				PublicBytes: xwing.EncapsulationKeySize, PrivateBytes: xwing.SeedSize,
				CiphertextBytes: xwing.CiphertextSize, SharedBytes: xwing.SharedKeySize,
				ClassicalBits: 182, QuantumBits: 165, NISTLevel: 3,
				Source: "IETF draft-connolly-cfrg-xwing-kem; bits and level: those of ml-kem-768",
			},
			Code:   []bench.Implementation{{KEM: xwingKEM.New}},
			Checks: Checks{vectors.Keyrace: checkXWing},
			keccak: fourLanes,
		})
}

func tlsHybridEntry(name string, group tlshybrid.Group, scheme bench.Scheme) Entry {
	scheme.Name, scheme.Kind, scheme.Family, scheme.Status = name, bench.KindKEM, "hybrid", bench.StatusStandard
	scheme.Note = "The two secrets are joined, not hashed, which is safe only inside a protocol like TLS."
	scheme.PublicBytes, scheme.CiphertextBytes = bench.Count(group.EncapsulationKeySize()), bench.Count(group.CiphertextSize())
	scheme.SharedBytes = bench.Count(group.SharedKeySize())
	// A private key is ML-KEM's 64-byte seed, and a scalar as long as the curve's secret.
	scheme.PrivateBytes = 64 + scheme.SharedBytes - 32
	return Entry{Scheme: scheme, Code: []bench.Implementation{{KEM: tlsHybridKEM(group).New}}, keccak: fourLanes}
}

// tlsHybridKEM names the concrete types, as users do, so that public keys stay on the stack.
func tlsHybridKEM(group tlshybrid.Group) party.ParsedKEM[*tlshybrid.DecapsulationKey] {
	return party.ParsedKEM[*tlshybrid.DecapsulationKey]{
		KEM: party.KEM[*tlshybrid.DecapsulationKey]{
			GenerateKey: func() (*tlshybrid.DecapsulationKey, []byte, error) {
				dk, err := tlshybrid.GenerateKey(group)
				if err != nil {
					return nil, nil, err
				}
				return dk, dk.EncapsulationKey().Bytes(), nil
			},
			Encapsulate: func(public []byte) (shared, ciphertext []byte, err error) {
				ek, err := tlshybrid.NewEncapsulationKey(group, public)
				if err != nil {
					return nil, nil, err
				}
				shared, ciphertext = ek.Encapsulate()
				return shared, ciphertext, nil
			},
			Decapsulate: (*tlshybrid.DecapsulationKey).Decapsulate,
		},
		ParsePublicKey: func(public []byte) (crypto.Encapsulator, error) { return tlshybrid.NewEncapsulationKey(group, public) },
	}
}

// publicKEM races a public package through the standard library's interfaces.
func publicKEM[K crypto.Decapsulator](generate func() (K, error), parse func([]byte) (crypto.Encapsulator, error)) party.ParsedKEM[K] {
	return party.ParsedKEM[K]{
		KEM: party.KEM[K]{
			GenerateKey: func() (key K, public []byte, err error) {
				key, err = generate()
				if err != nil {
					return key, nil, err
				}
				return key, key.Encapsulator().Bytes(), nil
			},
			Encapsulate: func(public []byte) (shared, ciphertext []byte, err error) {
				key, err := parse(public)
				if err != nil {
					return nil, nil, err
				}
				shared, ciphertext = key.Encapsulate()
				return shared, ciphertext, nil
			},
			Decapsulate: K.Decapsulate,
		},
		ParsePublicKey: parse,
	}
}

// xwingKEM names the concrete types, as users do, so that its keys stay on the stack.
var xwingKEM = party.FullKEM[*xwing.DecapsulationKey]{
	KEM: party.KEM[*xwing.DecapsulationKey]{
		GenerateKey: func() (*xwing.DecapsulationKey, []byte, error) {
			dk, err := xwing.GenerateKey()
			if err != nil {
				return nil, nil, err
			}
			return dk, dk.EncapsulationKey().Bytes(), nil
		},
		Encapsulate: func(public []byte) (shared, ciphertext []byte, err error) {
			ek, err := xwing.NewEncapsulationKey(public)
			if err != nil {
				return nil, nil, err
			}
			shared, ciphertext = ek.Encapsulate()
			return shared, ciphertext, nil
		},
		Decapsulate: (*xwing.DecapsulationKey).Decapsulate,
	},
	ParsePublicKey:  func(public []byte) (crypto.Encapsulator, error) { return xwing.NewEncapsulationKey(public) },
	StorePrivateKey: func(dk *xwing.DecapsulationKey) ([]byte, error) { return dk.Bytes(), nil },
	DecapsulateStored: func(private, ciphertext []byte) ([]byte, error) {
		dk, err := xwing.NewDecapsulationKey(private)
		if err != nil {
			return nil, err
		}
		return dk.Decapsulate(ciphertext)
	},
}

// checkXWing checks a case with the fields of the draft's vectors.
func checkXWing(c *vectors.Case) {
	dk, err := xwing.NewDecapsulationKey(c.Bytes("seed"))
	if c.Failed(err) {
		return
	}
	c.Expect("sk", dk.Bytes())
	c.Expect("pk", dk.EncapsulationKey().Bytes())
	expectSecret(c, "ss", dk.Decapsulate, c.Bytes("ct"))

	var ek body.PublicKey
	var shared [body.SharedKeySize]byte
	var ciphertext [body.CiphertextSize]byte
	coins := c.SizedBytes("eseed", body.CoinsSize)
	err = ek.Parse(c.Bytes("pk"))
	if c.Failed(err) {
		return
	}
	err = ek.Encapsulate(&shared, &ciphertext, (*[body.CoinsSize]byte)(coins))
	if c.Failed(err) {
		return
	}
	c.Expect("ct", ciphertext[:])
	c.Expect("ss", shared[:])
}
