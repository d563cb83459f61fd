package catalog

import (
	"crypto"
	"strings"

	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/frodokem"
	body "github.com/keyrace/keyrace/internal/crypto/scheme/frodokem"
	"github.com/keyrace/keyrace/internal/race/party"
	"github.com/keyrace/keyrace/internal/race/vectors"
)

func init() {
	register(
		frodoKEMEntry(1, frodokem.FrodoKEM640AES(), body.AES640).using(oneSponge),
		frodoKEMEntry(1, frodokem.FrodoKEM640SHAKE(), body.SHAKE640).using(fourLanes),
		frodoKEMEntry(3, frodokem.FrodoKEM976AES(), body.AES976).using(oneSponge),
		frodoKEMEntry(3, frodokem.FrodoKEM976SHAKE(), body.SHAKE976).using(fourLanes),
		frodoKEMEntry(5, frodokem.FrodoKEM1344AES(), body.AES1344).using(oneSponge),
		frodoKEMEntry(5, frodokem.FrodoKEM1344SHAKE(), body.SHAKE1344).using(fourLanes))
}

// frodoKEMEntry races a set through the public package, and verifies its body,
// which takes a source of randomness.
func frodoKEMEntry(level bench.Count, params frodokem.Parameters, seeded *body.Params) Entry {
	parsed := publicKEM(
		func() (*frodokem.DecapsulationKey, error) { return frodokem.GenerateKey(params) },
		func(public []byte) (crypto.Encapsulator, error) { return frodokem.NewEncapsulationKey(params, public) })
	kem := party.FullKEM[*frodokem.DecapsulationKey]{
		KEM: parsed.KEM, ParsePublicKey: parsed.ParsePublicKey,
		StorePrivateKey: func(dk *frodokem.DecapsulationKey) ([]byte, error) { return dk.Bytes(), nil },
		DecapsulateStored: func(private, ciphertext []byte) ([]byte, error) {
			dk, err := frodokem.NewDecapsulationKey(params, private)
			if err != nil {
				return nil, err
			}
			return dk.Decapsulate(ciphertext)
		},
	}
	return Entry{
		Scheme: bench.Scheme{
			Name: strings.ToLower(params.String()), Kind: bench.KindKEM, Family: "frodokem", Status: bench.StatusCandidate,
			PublicBytes: bench.Count(params.EncapsulationKeySize()), PrivateBytes: bench.Count(params.DecapsulationKeySize()),
			CiphertextBytes: bench.Count(params.CiphertextSize()), SharedBytes: bench.Count(params.SharedKeySize()),
			NISTLevel: level, ClassicalBits: bench.Count(8 * params.SharedKeySize()),
			Source: "FrodoKEM with a salt, as proposed to ISO on 2023-03-14; bits: those of the AES key that its level stands for",
			Note:   "ISO standardised FrodoKEM in 2026. This code has not been compared with that text.",
		},
		Code:   []bench.Implementation{{KEM: kem.New}},
		Checks: Checks{vectors.NIST: knownAnswers(seeded, (*body.PrivateKey).Bytes)},
	}
}
