// Package frodokem is the one body of FrodoKEM with a salt, for its six parameter
// sets. Names follow draft-longa-cfrg-frodokem, which restates the proposal to ISO.
//
// kem.go is the transform that makes a KEM of the encryption in pke.go. The
// arithmetic is package lwe's.
package frodokem

import (
	"github.com/keyrace/keyrace/internal/crypto/arith/lwe"
	"github.com/keyrace/keyrace/internal/crypto/symmetric/keccak"
)

// Params is a parameter set.
type Params struct {
	// Name is the set's name in the proposal.
	Name   string
	source lwe.Source
	*level
}

// A level is what the AES and SHAKE sets of one size share.
type level struct {
	n, qBits int
	// secretSize is len_sec in bytes: the size of s, pkh, u, k and the shared key.
	// seedSE and the salt are twice that.
	secretSize int
	hash       keccak.Function
	// bounds is T_X without its last entry, which no draw exceeds.
	bounds []uint16
}

var (
	level640  = &level{640, 15, 16, keccak.SHAKE128, []uint16{4643, 13363, 20579, 25843, 29227, 31145, 32103, 32525, 32689, 32745, 32762, 32766}}
	level976  = &level{976, 16, 24, keccak.SHAKE256, []uint16{5638, 15915, 23689, 28571, 31116, 32217, 32613, 32731, 32760, 32766}}
	level1344 = &level{1344, 16, 32, keccak.SHAKE256, []uint16{9142, 23462, 30338, 32361, 32725, 32765}}
)

// The parameter sets.
var (
	AES640    = &Params{"FrodoKEM-640-AES", lwe.AES, level640}
	AES976    = &Params{"FrodoKEM-976-AES", lwe.AES, level976}
	AES1344   = &Params{"FrodoKEM-1344-AES", lwe.AES, level1344}
	SHAKE640  = &Params{"FrodoKEM-640-SHAKE", lwe.SHAKE, level640}
	SHAKE976  = &Params{"FrodoKEM-976-SHAKE", lwe.SHAKE, level976}
	SHAKE1344 = &Params{"FrodoKEM-1344-SHAKE", lwe.SHAKE, level1344}
)

const (
	// squareEntries is the number of entries in the 8×8 matrix that carries a message.
	squareEntries = lwe.Short * lwe.Short

	maxSecretSize = 32
	maxPackedSize = 2 * (lwe.Short*lwe.MaxN + squareEntries)
)

// entries returns the size of a narrow matrix.
func (p *level) entries() int { return lwe.Short * p.n }

// packedSize returns the bytes that so many entries take.
func (p *level) packedSize(entries int) int { return entries / 8 * p.qBits }

// SharedKeySize returns the size of a shared key.
func (p *level) SharedKeySize() int { return p.secretSize }

// PublicKeySize returns the size of seedA‖b.
func (p *level) PublicKeySize() int { return lwe.SeedSize + p.packedSize(p.entries()) }

// PrivateKeySize returns the size of s‖seedA‖b‖Sᵀ‖pkh.
func (p *level) PrivateKeySize() int {
	return 2*p.secretSize + p.PublicKeySize() + 2*p.entries()
}

// CiphertextSize returns the size of c1‖c2‖salt.
func (p *level) CiphertextSize() int {
	return p.packedSize(p.entries()+squareEntries) + 2*p.secretSize
}
