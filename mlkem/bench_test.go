package mlkem_test

import (
	"testing"

	"github.com/keyrace/keyrace/internal/testenv"
	"github.com/keyrace/keyrace/mlkem"
)

// BenchmarkExchange768 is for profiling. "keyrace run" gives figures to compare.
func BenchmarkExchange768(b *testing.B) {
	testenv.EachLevel(b, func(b *testing.B) {
		for b.Loop() {
			if !exchangeInPlace768() {
				b.Fatal("the keys differ")
			}
		}
	})
}

func exchangeInPlace768() bool {
	var dk mlkem.DecapsulationKey768
	var ek mlkem.EncapsulationKey768
	var public [mlkem.EncapsulationKeySize768]byte
	var ciphertext [mlkem.CiphertextSize768]byte
	var sent, received [mlkem.SharedKeySize]byte
	dk.Generate()
	return ek.SetBytes(dk.EncapsulationKey().AppendBytes(public[:0])) == nil &&
		ek.EncapsulateTo(&sent, &ciphertext) == nil &&
		dk.DecapsulateTo(&received, ciphertext[:]) == nil && sent == received
}

// Stores to these make the drop-in API's results escape, as they do in a race.
var (
	keptKey   *mlkem.DecapsulationKey768
	keptBytes [4][]byte
)

// BenchmarkDropIn768 is for profiling the allocator's and the collector's share.
func BenchmarkDropIn768(b *testing.B) {
	for b.Loop() {
		dropInExchange768()
	}
}

func dropInExchange768() {
	keptKey, _ = mlkem.GenerateKey768()
	keptBytes[0] = keptKey.EncapsulationKey().Bytes()
	ek, _ := mlkem.NewEncapsulationKey768(keptBytes[0])
	keptBytes[1], keptBytes[2] = ek.Encapsulate()
	keptBytes[3], _ = keptKey.Decapsulate(keptBytes[2])
}
