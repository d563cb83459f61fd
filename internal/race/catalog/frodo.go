package catalog

import (
	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/crypto/scheme/frodo"
)

func init() {
	register(exchangeEntry(bench.Scheme{
		Name: "frodo-recommended", Kind: bench.KindKEM, Family: "frodo", Status: bench.StatusSuperseded,
		// The private key has no encoding; this is its matrix, packed like the public one.
		PublicBytes: frodo.PublicKeySize, PrivateBytes: frodo.MatrixSize,
		CiphertextBytes: frodo.CiphertextSize, SharedBytes: frodo.SharedKeySize,
		ClassicalBits: 144, QuantumBits: 130,
		Source: "Bos, Costello, Ducas, Mironov, Naehrig, Nikolaenko, Raghunathan and Stebila, CCS 2016, ePrint 2016/659",
		Note:   "Secure against passive attackers only: a key pair serves one exchange.",
	}, frodo.Params{}))
}
