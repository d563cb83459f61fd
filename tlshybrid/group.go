package tlshybrid

import (
	"crypto/ecdh"

	"github.com/keyrace/keyrace/internal/crypto/scheme/mlkem"
	"github.com/keyrace/keyrace/internal/crypto/scheme/x25519"
)

// A Group is one of the key exchanges. Groups can be compared with ==. The zero
// value is no group: its name is empty and its sizes are 0.
type Group struct{ g *group }

type group struct {
	name    string
	lattice *mlkem.Params
	curve   curve
	// The sizes of the curve's part of a key share, and of the shared key.
	pointSize, secretSize int
	// latticeFirst is the order of the parts, in both key shares and the shared key.
	latticeFirst bool
}

var (
	x25519MLKEM768 = group{"X25519MLKEM768", mlkem.MLKEM768, curve25519{}, x25519.Size, x25519.Size, true}
	p256MLKEM768   = group{"SecP256r1MLKEM768", mlkem.MLKEM768, nistCurve{ecdh.P256()}, 1 + 2*32, 32, false}
	p384MLKEM1024  = group{"SecP384r1MLKEM1024", mlkem.MLKEM1024, nistCurve{ecdh.P384()}, 1 + 2*48, 48, false}
)

// X25519MLKEM768 returns the group of ML-KEM-768 and X25519, number 4588 in TLS.
// It is the one that most peers offer.
func X25519MLKEM768() Group { return Group{&x25519MLKEM768} }

// SecP256r1MLKEM768 returns the group of P-256 and ML-KEM-768, number 4587 in TLS.
func SecP256r1MLKEM768() Group { return Group{&p256MLKEM768} }

// SecP384r1MLKEM1024 returns the group of P-384 and ML-KEM-1024, number 4589 in TLS.
func SecP384r1MLKEM1024() Group { return Group{&p384MLKEM1024} }

// String returns the group's name in TLS, such as "X25519MLKEM768".
func (g Group) String() string {
	if g.g == nil {
		return ""
	}
	return g.g.name
}

// EncapsulationKeySize returns the size of a client's key share.
func (g Group) EncapsulationKeySize() int {
	if g.g == nil {
		return 0
	}
	return g.g.lattice.PublicKeySize() + g.g.pointSize
}

// CiphertextSize returns the size of a server's key share.
func (g Group) CiphertextSize() int {
	if g.g == nil {
		return 0
	}
	return g.g.lattice.CiphertextSize() + g.g.pointSize
}

// SharedKeySize returns the size of a shared key.
func (g Group) SharedKeySize() int {
	if g.g == nil {
		return 0
	}
	return mlkem.SharedKeySize + g.g.secretSize
}

// split returns the two parts of a key share or a shared key.
func (g *group) split(whole []byte, curveSize int) (lattice, curve []byte) {
	if g.latticeFirst {
		return whole[:len(whole)-curveSize], whole[len(whole)-curveSize:]
	}
	return whole[curveSize:], whole[:curveSize]
}
