package catalog

import (
	"github.com/keyrace/keyrace/bench"
	"github.com/keyrace/keyrace/internal/crypto/arith/ring12289"
	"github.com/keyrace/keyrace/internal/crypto/scheme/bcns15"
	"github.com/keyrace/keyrace/internal/crypto/scheme/ln16"
	"github.com/keyrace/keyrace/internal/crypto/scheme/newhope"
)

func init() {
	// None of these encodes its private key; the size is that of the secret
	// polynomial, packed like the public one.
	original := bench.Scheme{
		Name: "newhope", Kind: bench.KindKEM, Family: "ring-lwe", Status: bench.StatusSuperseded,
		PublicBytes: newhope.PublicKeySize, PrivateBytes: ring12289.PackedSize,
		CiphertextBytes: newhope.CiphertextSize, SharedBytes: newhope.SharedKeySize,
		ClassicalBits: 229, QuantumBits: 206,
		Source: "Alkim, Ducas, Pöppelmann and Schwabe, USENIX Security 2016, ePrint 2015/1092; bits: core-SVP, in its revision of March 2016",
		Note:   "Secure against passive attackers only: a key pair serves one exchange.",
	}

	aes := original
	aes.Name, aes.Source = "newhope-aes", "Gueron and Schlieker, NordSec 2016, ePrint 2016/467; bits: as newhope"

	longaNaehrig := original
	longaNaehrig.Name, longaNaehrig.ClassicalBits, longaNaehrig.QuantumBits = "ln16", 128, 128
	longaNaehrig.Source = "Longa and Naehrig, CANS 2016, ePrint 2016/504; bits: the least that LatticeCrypto's README claims"

	peikert := original
	peikert.Name, peikert.ClassicalBits, peikert.QuantumBits = "bcns15", 86, 78
	peikert.PublicBytes, peikert.PrivateBytes = bcns15.PublicKeySize, bcns15.PublicKeySize
	peikert.CiphertextBytes, peikert.SharedBytes = bcns15.CiphertextSize, bcns15.SharedKeySize
	peikert.Source = "Bos, Costello, Naehrig and Stebila, IEEE S&P 2015, ePrint 2014/599; bits: core-SVP, from the NewHope paper (its authors give 163 and 81)"

	register(
		exchangeEntry(original, newhope.NewHope).using(oneSponge),
		exchangeEntry(aes, newhope.AES).using(oneSponge),
		exchangeEntry(longaNaehrig, ln16.Params{}).using(oneSponge),
		exchangeEntry(peikert, bcns15.Params{}),
	)
}
